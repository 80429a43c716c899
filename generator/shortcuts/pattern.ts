import { Unsuited } from "../automata/nfa.js";
import { intersection } from "../grammar/charset.js";
import type { CharSet } from "../grammar/model.js";
import { CLOSE } from "../shape/model.js";
import { escapeUnit } from "../support/text.js";

/** A regular expression as a sequence of atoms. Tags stand in it as `<12>` until they become groups. */
export type Pattern = readonly string[];

/** No shortcut is worth a longer expression: it costs more to ship and to compile than it saves. */
const LONGEST = 1600;

/** The characters that are one code unit and no surrogate. */
const SINGLE_UNITS: CharSet = [
  [0, 0xd7ff],
  [0xe000, 0xffff],
];

export const tagAtom = (tag: number): string => `<${tag}>`;

const TAG = /^<(\d+)>$/;

function escapeCode(code: number, special: RegExp): string {
  const char = String.fromCharCode(code);
  if (code > 0xff) return escapeUnit(char);
  if (code <= 0x20 || code > 0x7e || char === "<") return `\\x${code.toString(16).padStart(2, "0")}`;
  return special.test(char) ? `\\${char}` : char;
}

/** Only the single units of a set. Undefined if it has none. */
export function setAtom(set: CharSet): string | undefined {
  const ranges = intersection(set, SINGLE_UNITS);
  const [only] = ranges;
  if (!only) return undefined;
  if (ranges.length === 1 && only[0] === only[1]) return escapeCode(only[0], /[$()*+./?[\\\]^{|}]/);
  const inClass = (code: number): string => escapeCode(code, /[-/[\\\]^]/);
  const members = ranges.map(([first, last]) =>
    first === last ? inClass(first) : `${inClass(first)}${last > first + 1 ? "-" : ""}${inClass(last)}`,
  );
  return `[${members.join("")}]`;
}

/** A group can only hold whole captures. */
function isBalanced(pattern: Pattern): boolean {
  let depth = 0;
  for (const atom of pattern) {
    if (TAG.test(atom)) depth += atom === tagAtom(CLOSE) ? -1 : 1;
    if (depth < 0) return false;
  }
  return depth === 0;
}

/** Joins the atoms, with `x+` for `xx*`. */
function write(pattern: Pattern): string {
  const spell = (atom: string, index: number): string => {
    if (pattern[index + 1] === `${atom}*`) return "";
    return atom === `${pattern[index - 1]}*` ? `${pattern[index - 1]}+` : atom;
  };
  const source = pattern.map(spell).join("");
  if (source.length > LONGEST) throw new Unsuited("no short pattern says it");
  return source;
}

/** Either pattern, with what they share at both ends written once. */
export function either(a: Pattern, b: Pattern): Pattern {
  const shortest = Math.min(a.length, b.length);
  let [heads, tails] = [0, 0];
  while (heads < shortest && a[heads] === b[heads]) heads++;
  while (tails < shortest && a.at(-1 - tails) === b.at(-1 - tails)) tails++;
  for (let shared = Math.min(heads + tails, shortest); shared >= 0; shared--) {
    for (let head = Math.min(heads, shared); head >= 0 && shared - head <= tails; head--) {
      const [first, second] = [a, b].map((pattern) => pattern.slice(head, pattern.length - (shared - head)));
      if (isBalanced(first!) && isBalanced(second!)) {
        return a.toSpliced(head, first!.length, alternation(first!, second!));
      }
    }
  }
  throw new Unsuited("its captures do not nest");
}

/** The order is free, since no input matches two options. V8 runs `(?:x|)` a little faster than `(?:x)?`. */
function alternation(...patterns: Pattern[]): string {
  const options = patterns.map(
    (pattern) => (pattern.length === 1 && /^\(\?:(.*)\)$/.exec(pattern[0]!)?.[1]) || write(pattern),
  );
  return `(?:${(options[0] ? options : options.reverse()).join("|")})`;
}

/** Any number of turns. One of a single character is hoisted, since a loop over a class needs no stack. */
export function loop(turns: readonly Pattern[]): Pattern {
  if (turns.some((turn) => turn.join("").includes("<"))) throw new Unsuited("a capture repeats");
  const single = turns.find((turn) => turn.length === 1);
  const run = single ? [`${single[0]}*`] : [];
  const others = turns.filter((turn) => turn !== single);
  return others.length ? [...run, `(?:${write([...others.reduce(either), ...run])})*`] : run;
}

/** The source without anchors, and the captures of each group. Captures of the same text share a group. */
export function finishPattern(pattern: Pattern): { source: string; groups: number[][] } {
  const pieces = write(pattern)
    .split(/(<\d+>)/)
    .filter(Boolean);
  const closes = new Map<number, number>();
  const open: number[] = [];
  for (const [index, piece] of pieces.entries()) {
    if (piece === tagAtom(CLOSE)) closes.set(open.pop()!, index);
    else if (TAG.test(piece)) open.push(index);
  }
  const groups: number[][] = [];
  for (const [start, end] of [...closes].sort(([a], [b]) => a - b)) {
    const shares = closes.get(start - 1) === end + 1;
    if (!shares) groups.push([]);
    groups.at(-1)!.push(Number(TAG.exec(pieces[start]!)![1]));
    [pieces[start], pieces[end]] = shares ? ["", ""] : ["(", ")"];
  }
  return { source: pieces.join(""), groups };
}
