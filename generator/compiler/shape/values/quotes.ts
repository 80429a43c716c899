// Reads quotes and escapes off a rule. Each of its alternatives is bare or quoted, and may have padding around it:
//
//   word = [CFWS] 1*atext [CFWS] / [CFWS] DQUOTE *( [FWS] qtext / "\" VCHAR ) DQUOTE [CFWS]

import { charsOf, has, intersection, isWithin, overlaps, union } from "../../../grammar/charset.js";
import type { CharSet, Expr } from "../../../grammar/model.js";
import { append } from "../../../support/maps.js";
import { children } from "../../terms/terms.js";
import { BLANKS, DIGITS, LETTERS, type Traits } from "../traits.js";
import type { Conversion, Misfit, Quoting } from "./model.js";
import { optionsOf, piecesOf, punctuationOf } from "./pieces.js";

const LINE_FEED = 0x0a;
const PADDING_STARTS = union([BLANKS, charsOf("(")]);
const PADDING_ENDS = union([BLANKS, charsOf(")")]);

export function readQuotes(traits: Traits, body: Expr, misfit: Misfit): Conversion {
  const { alphabet, firsts, lasts } = traits;
  const isPadding = (piece: Expr): boolean =>
    overlaps(firsts(piece), BLANKS) && isWithin(firsts(piece), PADDING_STARTS) && isWithin(lasts(piece), PADDING_ENDS);

  const contents = new Map<string, Expr[]>();
  const bare: Expr[] = [];
  let isPadded = false;
  for (const option of optionsOf(traits, body)) {
    const all = piecesOf(traits, option);
    const pieces = all.slice(
      all.findIndex((piece) => !isPadding(piece)),
      all.findLastIndex((piece) => !isPadding(piece)) + 1,
    );
    const delimiter = punctuationOf(traits, pieces[0]);
    const isQuoted = /["'`]/.test(delimiter) && pieces.length > 2 && delimiter === punctuationOf(traits, pieces.at(-1));
    if (isQuoted) for (const piece of pieces.slice(1, -1)) append(contents, delimiter, piece);
    else bare.push({ kind: "sequence", items: pieces.length ? pieces : all, span: option.span });
    isPadded ||= isQuoted && pieces.length < all.length;
  }
  if (!contents.size) {
    misfit(
      "none of its alternatives is text between two quotes",
      "give the conversion to the rule that has the quotes",
    );
  }
  const quotings = [...contents].map(([delimiter, content]) => readQuoting(traits, delimiter, content, misfit));
  isPadded ||= quotings.some(({ hasFolds }) => hasFolds);
  const delimiters = charsOf([...contents.keys()].join(""));
  if (bare.some((one) => overlaps(firsts(one), delimiters) || (isPadded && overlaps(alphabet(one), PADDING_STARTS)))) {
    misfit(
      "an alternative that is not one quoted text could be taken for one, or for the blanks around one",
      "give the conversion to the quoted rule within it",
    );
  }
  // IMAP's `"{" number "}" CRLF *CHAR8` is a third way to write a string, and its reader would not take it as it stands.
  const isFramed = traits.measures.anywhere((term) => {
    if (term.kind === "literal") return term.chars.some((set) => String(set) === String(charsOf("\n")));
    return term.kind === "repeat" && term.times !== undefined;
  });
  if (bare.some(isFramed)) {
    misfit(
      "an alternative has a count or a line end of its own, so it is no bare word",
      "give the conversion to the quoted rule within it",
    );
  }
  return { name: "unquoted", quotings, isPadded };
}

function readQuoting(traits: Traits, delimiter: string, content: readonly Expr[], misfit: Misfit): Quoting {
  const { alphabet, firsts, grammar, lasts, measures, spelling } = traits;
  const escapes = new Set<string>();
  const escapable: CharSet[] = [];
  const plain: CharSet[] = [];
  let hasFolds = false;

  const parts = new Set(content);
  for (const part of parts) {
    const [first, ...rest] = piecesOf(traits, part);
    if (measures.shortest(part) === Infinity) continue;
    if (spelling(part) === delimiter + delimiter && measures.longest(part) === 2) {
      escapes.add(delimiter);
      escapable.push(charsOf(delimiter));
    } else if (rest.length && punctuationOf(traits, first) === "\\") {
      escapes.add("\\");
      escapable.push(firsts({ kind: "sequence", items: rest }));
    } else if (isWithin(alphabet(part), BLANKS) && has(alphabet(part), LINE_FEED) && !has(lasts(part), LINE_FEED)) {
      hasFolds = true;
      plain.push(lasts(part));
    } else if (part.kind === "literal") plain.push(...part.chars);
    else
      for (const inner of part.kind === "reference" ? [grammar.rules[part.rule]!.body] : children(part))
        parts.add(inner as Expr);
  }

  // Where only some letters can follow a backslash, they name other characters, as in JSON's \n.
  const words = intersection(union(escapable), union([DIGITS, LETTERS]));
  if (escapes.size > 1 || (words.length && !isWithin(union([DIGITS, LETTERS]), words))) {
    misfit(
      "it has escapes other than a backslash before the character itself, or a doubled quote",
      "write a converter for it",
    );
  }
  return { delimiter, escape: [...escapes][0] ?? "", escapable: union(escapable), plain: union(plain), hasFolds };
}
