import { nameModule } from "../../compiler/emit/naming.js";
import { describeTypes, type MemberView } from "../../compiler/emit/types.js";
import { inferShapes } from "../../compiler/shape/infer.js";
import type { Grammar, Rule } from "../../grammar/model.js";

/** How one generated type changes. Each line is a member, a member of a union, or what an alias stands for. */
export interface TypeChange {
  readonly type: string;
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

function typeLines(grammar: Grammar, rules: readonly Rule[]): Map<string, string[]> {
  const module = { grammar, settings: {}, shapes: inferShapes(grammar, rules) };
  const line = ({ key, type }: MemberView): string => `${key}: ${type}`;
  return new Map(
    describeTypes(module, nameModule(module, rules)).map(({ name, alias, members, variants }) => [
      name,
      members?.map(line) ?? variants?.map((variant) => `{ ${variant.map(line).join("; ")} }`) ?? [alias!],
    ]),
  );
}

/** The changes to the types that these rules generate with no settings. */
export function diffTypes(
  before: Grammar,
  oldRules: readonly Rule[],
  after: Grammar,
  newRules: readonly Rule[],
): TypeChange[] {
  const [old, current] = [typeLines(before, oldRules), typeLines(after, newRules)];
  return [...new Set([...current.keys(), ...old.keys()])].flatMap((type) => {
    const [was, is] = [old.get(type) ?? [], current.get(type) ?? []];
    const change = {
      type,
      added: is.filter((line) => !was.includes(line)),
      removed: was.filter((line) => !is.includes(line)),
    };
    return change.added.length || change.removed.length ? change : [];
  });
}
