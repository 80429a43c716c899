import { type Alphabet, END, rangesWhere } from "./alphabet.js";
import { runTable } from "./automaton.js";
import { type Automaton, loadTable } from "./table.js";

/** The input does not match the rule. */
export class ParseError extends Error {
  override readonly name = "ParseError";
  /** The rule, as the grammar names it. */
  readonly rule: string;
  /** The length of the longest prefix that could still begin a match. */
  readonly offset: number;
  /** What could come at `offset`: characters (`"/"`, `U+000A`), ranges (`"0"-"9"`) or `end of input`. */
  readonly expected: readonly string[];

  constructor(message: string, rule: string, offset: number, expected: readonly string[]) {
    super(message);
    this.rule = rule;
    this.offset = offset;
    this.expected = expected;
  }
}

/** Where an input stops matching, and what could come there. */
export interface Mismatch {
  readonly offset: number;
  readonly expected: readonly string[];
}

function describeCharacter(code: number): string {
  if (code >= 0x20 && code < 0x7f) return JSON.stringify(String.fromCharCode(code));
  return `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
}

export function describeColumns(alphabet: Alphabet, allowed: (column: number) => unknown): readonly string[] {
  const expected = rangesWhere(alphabet, 0x10ffff, allowed).flatMap((range) => {
    const ends = [...new Set(range)].map(describeCharacter);
    return range[1]! - range[0]! > 1 ? ends.join("-") : ends;
  });
  return allowed(END) ? [...expected, "end of input"] : expected;
}

export function automatonMismatch(automaton: Automaton, input: string): Mismatch {
  const table = automaton.table ?? loadTable(automaton);
  const offset = runTable(table, input);
  const { alphabet, cells, expected, stopped } = table;
  expected[stopped] ??= describeColumns(alphabet, (column) => cells[stopped + column]);
  return { offset, expected: [...expected[stopped]] };
}

/** The message quotes a few characters before the offset, with those that could disturb a terminal escaped. */
export function throwMismatch(rule: string, input: string, { offset, expected }: Mismatch): never {
  const excerpt = JSON.stringify(input.slice(Math.max(0, offset - 20), offset)).replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (unseen) => `\\u{${unseen.codePointAt(0)!.toString(16)}}`,
  );
  const found = offset < input.length ? describeCharacter(input.codePointAt(offset)!) : "end of input";
  const place = offset ? `, after ${offset > 20 ? "..." : ""}${excerpt}` : "";
  const options = expected.length > 16 ? `${expected.slice(0, 16).join(", ")}, ...` : expected.join(", ");
  const advice = options ? `expected ${options}` : "the rule matches nothing";
  throw new ParseError(
    `Invalid ${rule}: unexpected ${found} at offset ${offset}${place}; ${advice}`,
    rule,
    offset,
    expected,
  );
}

export function requireString(input: string): string {
  if (typeof input !== "string") throw new TypeError(`Expected a string, not ${input === null ? null : typeof input}`);
  return input;
}
