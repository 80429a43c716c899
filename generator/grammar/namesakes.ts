import type { Definition, Term } from "../syntax/tree.js";

/**
 * Some documents tell names apart by case, as in `Host = "Host" ":" host`. A rule that always holds itself would match
 * nothing, so there the other spelling means a rule from elsewhere, just as `<host>` does.
 */
export function withNamesakesApart(definitions: readonly Definition[]): Definition[] {
  const extended = new Set(definitions.flatMap(({ name, incremental }) => (incremental ? name.toLowerCase() : [])));
  return definitions.map((definition) => {
    const { name, body } = definition;
    const key = name.toLowerCase();
    if (body.kind !== "sequence" || extended.has(key)) return definition;
    const items = body.items.map((item): Term => {
      const isNamesake = item.kind === "name" && item.name !== name && item.name.toLowerCase() === key;
      return isNamesake ? { kind: "prose", text: item.name, span: item.span } : item;
    });
    return { ...definition, body: { ...body, items } };
  });
}
