import { difference, intersection } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import type { Regular } from "../../grammar/regular.js";
import { obtain } from "../../support/maps.js";
import type { Syntax } from "./flavors.js";

/** Gives the source of some expressions in a row. */
export type Writer = (items: readonly Regular[]) => string;

const SPECIAL = /[$()*+./?[\\\]^{|}]/;

const LATIN_1: CharSet = [[0, 0xff]];

const CONTROLS: Readonly<Record<number, string>> = { 9: "\\t", 10: "\\n", 13: "\\r" };

export function createWriter(syntax: Syntax, writeTag: (tag: number) => string): Writer {
  const known = new Map<Regular, string>();

  const options = (expr: Regular): string =>
    expr.kind === "choice" && expr.items.length ? expr.items.map(write).join("|") : write(expr);

  const write = (expr: Regular): string =>
    obtain(known, expr, () => {
      switch (expr.kind) {
        case "tag":
          return writeTag(expr.tag);
        case "literal":
          return expr.chars.map((set) => writeSet(syntax, set)).join("");
        case "sequence":
          return inRow(expr.items);
        case "choice":
          return expr.items.length ? `(?:${options(expr)})` : writeSet(syntax, []);
        case "repeat": {
          const { min, max, item } = expr;
          if (item.kind === "literal") return write(item) + quantifier(min, max);
          return `(?:${options(item)}${max === 1 ? syntax.optionalEnd : `)${quantifier(min, max)}`}`;
        }
      }
    });

  // A choice that fills a group needs no parentheses of its own.
  const inRow: Writer = (items) =>
    items
      .map((item, index) => {
        const [before, after] = [items[index - 1], items[index + 1]];
        const fillsGroup = before?.kind === "tag" && before.tag > 0 && after?.kind === "tag" && after.tag <= 0;
        return fillsGroup ? options(item) : write(item);
      })
      .join("");
  return inRow;
}

function quantifier(min: number, max: number): string {
  if (max === Infinity) return min > 1 ? `{${min},}` : min ? "+" : "*";
  if (max === 1) return "?";
  return min === max ? `{${min}}` : `{${min},${max}}`;
}

/** There is no `\d` or `\w`, since some engines that read JSON Schema take those to go beyond ASCII. */
function writeSet(syntax: Syntax, wanted: CharSet): string {
  const set = intersection(wanted, syntax.characters);
  const [only] = set;
  if (!only) return "[^\\s\\S]";
  if (set.length === 1 && only[0] === only[1]) return writeCharacter(syntax, only[0], SPECIAL);
  const lacking = difference(syntax.characters, set);
  if (!lacking.length) return "[\\s\\S]";
  const [plain, negated] = [`[${writeRanges(syntax, set)}]`, `[^${writeRanges(syntax, lacking)}]`];
  const isNegated = syntax.negates && negated.length < plain.length && set.at(-1)![1] > 0xffff;
  if (!syntax.misreads?.(isNegated ? lacking : set)) return isNegated ? negated : plain;
  const halves = [intersection(set, LATIN_1), difference(set, LATIN_1)].filter((half) => half.length > 0);
  return `(?:${halves.map((half) => `[${writeRanges(syntax, half)}]`).join("|")})`;
}

function writeRanges(syntax: Syntax, set: CharSet): string {
  const write = (code: number): string => writeCharacter(syntax, code, syntax.specialInClass);
  return set
    .map(([first, last]) =>
      first === last ? write(first) : `${write(first)}${last > first + 1 ? "-" : ""}${write(last)}`,
    )
    .join("");
}

function writeCharacter(syntax: Syntax, code: number, special: RegExp): string {
  if (code > 0xff) return syntax.escapeWide(code);
  if (code < 0x20 || code > 0x7e) return CONTROLS[code] ?? `\\x${code.toString(16).padStart(2, "0")}`;
  const character = String.fromCharCode(code);
  return special.test(character) ? `\\${character}` : character;
}
