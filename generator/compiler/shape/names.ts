import type { Rule } from "../../grammar/model.js";

/** `URI-reference` gives `UriReference`: a word in capitals is title-cased, and any other keeps its letters. */
export function typeName(name: string): string {
  return name
    .split(/[-_]/)
    .map((word) => upperFirst(/[a-z]/.test(word) ? word : word.toLowerCase()))
    .join("");
}

export function upperFirst(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** `UriReference` gives `uriReference`, and `IPv4address` stays as it is. */
export function lowerFirst(name: string): string {
  return /^[A-Z]{2}/.test(name) ? name : name.charAt(0).toLowerCase() + name.slice(1);
}

/** `URI-reference` gives `uriReference`, and `q-value` gives `qValue`. */
export function fieldName(name: string): string {
  const [first = "", ...rest] = name.split(/[-_]/);
  return lowerFirst(typeName(first)) + typeName(rest.join("-"));
}

/** `.SILENT` gives `silent`, and `Max-Age=` gives `maxAge`. Undefined for text without a letter. */
export function keywordKey(keyword: string): string | undefined {
  const words = keyword.match(/[A-Za-z][A-Za-z0-9]*/g);
  return words ? fieldName(words.join("-")) : undefined;
}

/** What a rule's field and its converter are called, given the names from the setting. */
export function ruleKey(rule: Rule, names: ReadonlyMap<Rule, string>): string {
  return names.has(rule) ? lowerFirst(names.get(rule)!) : fieldName(rule.name);
}

/** Takes the name, or else the first of `name_2`, `name_3`... that is free. */
export function claimName(taken: Set<string>, name: string): string {
  let free = name;
  for (let count = 2; taken.has(free); count++) free = `${name}_${count}`;
  taken.add(free);
  return free;
}
