import { type FieldFault, type FieldPath, type FormatTable, type FormatVariant, presentMembers } from "./table.js";

/** The first field that was given one way and read back another. `variants` tells which members of an object are fields. */
export function firstDifference(
  { positions, asText }: FormatTable,
  variants: ReadonlyMap<unknown, FormatVariant>,
  fields: unknown,
  result: unknown,
): FieldFault | undefined {
  const pending: [given: unknown, read: unknown, path: FieldPath][] = [[fields, result, undefined]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [given, read, path] = pair;
    const text = asText(read);
    if (given === read || (text !== undefined && text === asText(given))) continue;
    const isLeftOut = given === undefined && Array.isArray(read);
    if (typeof read !== "object" || text !== undefined || (typeof given !== "object" && !isLeftOut)) {
      return { path, problem: "would not read back as it was given" };
    }
    const [ours, theirs] = [presentMembers(given ?? []), presentMembers(read!)];
    const variant = variants.get(given);
    const filledIn = [...(variant?.emptiable ?? []), ...(variant?.counts ?? []).map(({ key }) => key)];
    const isCompared = (key: string): boolean => {
      if (positions && (key === "start" || key === "end")) return false;
      if (key !== "text") return ours.has(key) || !filledIn.includes(key);
      if (variant) return variant.fields.includes(key) || (variant.covered?.includes(key) ?? false);
      // Either text with its position, or an object within another field's text.
      return theirs.size <= (positions ? 3 : 1);
    };
    for (const key of [...new Set([...theirs.keys(), ...ours.keys()])].filter(isCompared).reverse()) {
      const inner = { outer: path, key: Array.isArray(read) ? Number(key) : key };
      // Text with a position is one field, and not an object.
      pending.push([ours.get(key), theirs.get(key), key === "text" && !variant ? path : inner]);
    }
  }
  return undefined;
}
