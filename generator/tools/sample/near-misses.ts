import type { Expr } from "../../grammar/model.js";
import { edgeCharacters } from "./characters.js";
import { pick, type Random } from "./random.js";
import { MAX_LENGTH } from "./write.js";

/** How many random edits may be tried for each near miss. */
const ATTEMPTS = 200;

/** Changes the characters at one place; `other` is a character to bring in. */
type Edit = (text: string[], at: number, other: string) => void;

const EDITS: readonly Edit[] = [
  (text, at) => text.splice(at, 1),
  (text, at, other) => text.splice(at, 0, other),
  (text, at, other) => text.splice(at, 1, other),
  (text, at) => text.splice(at, 0, ...text.slice(at, at + 1)),
  (text, at) => text.splice(at, 2, ...text.slice(at, at + 2).reverse()),
  (text, at) => text.splice(at),
];

/**
 * Makes a source of strings that fail to match, each one edit away from the next of the valid ones.
 * There is none if neither edits nor any of the grammar's edge characters nor sheer length make a string fail.
 */
export function nearMisses(
  valid: readonly string[],
  used: readonly Expr[],
  matches: (text: string) => boolean,
  random: Random,
): (() => string) | undefined {
  const edges = [
    ...new Set(["a", " ", ...used.flatMap((expr) => (expr.kind === "literal" ? edgeCharacters(expr) : []))]),
  ];
  const printable = edges.filter((character) => character >= " " && character <= "~");
  let turn = 0;

  function byEditing(): string | undefined {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const text = [...valid[(turn + (attempt >> 3)) % valid.length]!];
      pick(EDITS, random)(text, random(text.length + 1), pick(attempt < ATTEMPTS / 2 ? printable : edges, random));
      const edited = text.join("");
      if (!matches(edited)) return edited;
    }
    return undefined;
  }

  function byLength(): string | undefined {
    for (let text = valid.find(Boolean) ?? "a"; text.length <= 2 * MAX_LENGTH; text += text) {
      if (!matches(text)) return text;
    }
    return undefined;
  }

  const edited = byEditing();
  const first = edited ?? ["", ...edges].find((text) => !matches(text)) ?? byLength();
  if (first === undefined) return undefined;
  return () => (turn++ === 0 || edited === undefined ? first : (byEditing() ?? first));
}
