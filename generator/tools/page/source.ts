import { printableLines } from "../../grammar/syntax/report.js";
import type { Link } from "./diagram.js";

/** A span of ABNF in one colour. Between such spans there is plain text, which has no kind. */
export interface Token {
  readonly text: string;
  readonly kind?: string | undefined;
  readonly anchor?: string | undefined;
}

const TOKEN =
  /(?<comment>;.*)|(?<literal>(?:%[is])?"[^"\n]*"|%[bdx][\da-f.-]+)|(?<prose><[^<>]*>)|(?<name>[a-z][\w-]*)|[^a-z;%"<]+|./gi;

/** Colours a rule's ABNF, and links the names of the rules that it uses. */
export function highlight(abnf: string, uses: readonly Link[]): Token[] {
  const anchors = new Map(uses.map(({ name, anchor }) => [name.toLowerCase(), anchor]));
  // Some documents tell names apart by case.
  for (const { name, anchor } of uses) anchors.set(name, anchor);
  return Array.from(printableLines(abnf).matchAll(TOKEN), ({ 0: text, groups = {} }) => ({
    text,
    kind: Object.keys(groups).find((kind) => groups[kind]),
    anchor: groups.name && (anchors.get(text) ?? anchors.get(text.toLowerCase())),
  }));
}
