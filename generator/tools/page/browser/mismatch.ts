import type { ParseError } from "../../../runtime/error.js";
import { element, joined } from "./dom.js";
import type { Highlight } from "./editor.js";
import { drawChain, type PageRule } from "./rules.js";
import { describeExpected, nameCharacter, separatorAt } from "./wording.js";

export interface Explanation {
  readonly summary: string;
  readonly highlight: Highlight;
  readonly body: readonly HTMLElement[];
}

const LONGEST_CHAIN = 7;

/** What is wrong and where, what could come there, and the rules that are open. */
export function explainMismatch(rule: PageRule, input: string, { offset, expectedWords }: ParseError): Explanation {
  const [found = ""] = input.slice(offset, offset + 2);
  const lines = input.slice(0, offset).split("\n");
  const place = `${input.includes("\n") ? `line ${lines.length}, ` : ""}column ${[...lines.at(-1)!].length + 1}`;
  const hasWidth = /[^\p{C}\p{M}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|\t/u.test(found);
  return {
    summary: found ? `Unexpected ${nameCharacter(found.codePointAt(0)!)} at ${place}` : `Ends too early, at ${place}`,
    highlight: { start: offset, end: offset + found.length, className: hasWidth ? "wrong" : "wrong thin" },
    body: [drawExpected(expectedWords), ...drawOpenRules(rule, input.slice(0, offset))],
  };
}

function drawExpected(expected: readonly string[]): HTMLElement {
  const phrases = describeExpected(expected);
  if (phrases.length === 0) return element("p", "expected", "This rule matches nothing.");
  const parts = phrases.flatMap(({ words, characters }, index) => [
    separatorAt(index, phrases.length),
    ...joined([...(words ? [words] : []), ...characters.map((character) => element("code", "", character))], " "),
  ]);
  return element("p", "expected", "Expected ", ...parts);
}

function drawOpenRules({ anchor }: PageRule, prefix: string): HTMLElement[] {
  return findOpenRules(anchor, prefix).map((open, index) => {
    const rules = open.map(({ rule }) => pageRules[rule]!);
    return element("p", "open", index > 0 ? "Or in " : "In ", ...drawChain(rules, LONGEST_CHAIN));
  });
}
