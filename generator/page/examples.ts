import { readableSpeller } from "../analysis/sample/characters.js";
import { seededRandom } from "../analysis/sample/random.js";
import type { Shortest } from "../analysis/sample/shortest.js";
import { randomMatch } from "../analysis/sample/write.js";
import type { Rule } from "../grammar/model.js";

const TRIES = 12;
const KEPT = 4;

/** The characters by which an example may be longer than the rule's shortest match. */
const SLACK = 30;

const LONGEST = 500;

/** A few matches of a rule, longest first since those show most. */
export function findExamples(shortest: Shortest, rule: Rule): string[] {
  if (shortest.length(rule.body) > LONGEST) return [];
  const random = seededRandom(0);
  const spell = readableSpeller(random);
  const texts = new Set(Array.from({ length: TRIES }, () => randomMatch(shortest, rule, random, SLACK, spell)));
  return [...texts]
    .filter(canBeTyped)
    .sort((a, b) => b.length - a.length)
    .slice(0, KEPT);
}

/** A text box has one kind of line end, and shows no other control character but the tab. */
function canBeTyped(text: string): boolean {
  return !/[^\P{C}\t]/u.test(text.replaceAll(text.includes("\r") ? "\r\n" : "\n", ""));
}
