/** The name under which a generated module has a rule's `is`, `parse` or `tryParse`. */
export function exportName(module: object, verb: string, rule: string) {
  const squash = (name: string) => name.replaceAll("-", "").toLowerCase();
  return Object.keys(module).find((key) => squash(key) === squash(verb + rule));
}

/** The recognizer and the parser that a generated module has for a rule. */
export const functionsOf = (module: Record<string, (input: string) => unknown>, rule: string) => ({
  is: module[exportName(module, "is", rule)],
  parse: module[exportName(module, "parse", rule)],
});
