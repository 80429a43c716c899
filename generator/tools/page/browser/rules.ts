// What the page's scripts know of the grammar.

import type { OpenRule } from "../../../runtime/general/open-rules.js";
import { element, joined } from "./dom.js";
import { shortChain } from "./wording.js";

/** A value of a parser that gives positions. Its other members are its fields. */
export interface Value {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export interface PageRule {
  readonly anchor: string;
  readonly name: string;
  /** What its field is called in a result. */
  readonly key: string;
  /** The anchors of the rules that it names. */
  readonly uses: readonly string[];
  /** With LF line ends, as the box has them. */
  readonly examples: readonly string[];
  /** Whether it matches text of several lines, but none without a CR. */
  readonly needsCrlf: boolean;
  parse(input: string): Value;
}

declare global {
  /** The rules that can be tried, by anchor. The scripts before this one set these. */
  var pageRules: Record<string, PageRule>;
  /** As `match` shows them, but with each rule's anchor for its name. */
  var findOpenRules: (anchor: string, prefix: string) => OpenRule[][];
  /** The parsers give positions, so they cannot unfold lines themselves. Unless the module unfolds, these change nothing. */
  var pageFolding: { unfolded(given: string): string; offsetAsGiven(given: string, offset: number): number };
}

/** The nearest rule that passes the test, among all that one rule leads to. That tells apart rules of the same name. */
export function findUsed(user: PageRule, test: (rule: PageRule) => boolean): PageRule | undefined {
  const anchors = new Set(user.uses);
  for (const anchor of anchors) {
    const rule = pageRules[anchor];
    if (rule && test(rule)) return rule;
    for (const used of rule?.uses ?? []) anchors.add(used);
  }
  return undefined;
}

/** The keyboard passes over it, or a long result would stand between the box and the index, which has the same link. */
const linkTo = ({ anchor, name }: PageRule): HTMLElement =>
  Object.assign(element("a", "", name), { href: `#${anchor}`, tabIndex: -1 });

/** Such as `URI › hier-part › host`, with a link for each rule. */
export function drawChain(names: readonly (PageRule | string)[], most: number): (Node | string)[] {
  const shown = shortChain(names, most).map((name) => (typeof name === "string" ? name : linkTo(name)));
  return joined(shown, "\u00A0› ");
}
