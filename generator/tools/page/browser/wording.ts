// A mismatch in a reader's words, for the page and for `match`. The range `"#"-";"` in a `ParseError` hides the very
// characters that the reader is looking for. Here it becomes: a digit, or one of # $ % & ' ( ) * + , - . / : ;

/** Some words, then characters that stand for themselves. Either may be empty. */
export interface Phrase {
  readonly words: string;
  readonly characters: readonly string[];
}

type Range = readonly [first: number, last: number];

const NAMES: Readonly<Record<number, string>> = {
  0: "null character",
  9: "tab",
  10: "line feed",
  13: "carriage return",
  32: "space",
  160: "no-break space",
  173: "soft hyphen",
  8203: "zero-width space",
  8204: "zero-width non-joiner",
  8205: "zero-width joiner",
  8206: "left-to-right mark",
  8207: "right-to-left mark",
  8232: "line separator",
  8233: "paragraph separator",
  8237: "left-to-right override",
  8238: "right-to-left override",
  8239: "narrow no-break space",
  8288: "word joiner",
  12288: "ideographic space",
  65279: "byte order mark",
};

/** What to call any other character that shows as nothing, or as a blank. */
const UNSEEN_KINDS: readonly (readonly [RegExp, string])[] = [
  [/\p{Cc}/u, "control character"],
  [/\p{Z}/u, "special space"],
  [/[\p{Cf}\p{Default_Ignorable_Code_Point}]/u, "invisible character"],
  [/\p{M}/u, "combining mark"],
  [/\p{C}/u, "character"],
];

const END = "end of input";

const BLANKS = [0x20, 0x09, 0x0d, 0x0a];
const VISIBLE: Range = [0x21, 0x7e];
const LAST_ASCII = 0x7f;
const LAST_CODE_POINT = 0x10ffff;

/** With no more than this many visible characters missing, it is shorter to list those. */
const MOST_EXCEPTIONS = 8;
const MOST_RANGES = 3;

const numberOf = (code: number): string => `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
const inWords = (words: string): Phrase => ({ words, characters: [] });
const codesIn = ([first, last]: Range): number[] => Array.from({ length: last - first + 1 }, (_, step) => first + step);
const toCharacter = (code: number): string => String.fromCodePoint(code);

/** `"x"`, `"é" (U+00E9)` or `zero-width space (U+200B)`. The number tells look-alikes apart. */
export function nameCharacter(code: number): string {
  const character = toCharacter(code);
  if (code === 0x20) return "space";
  if (code >= VISIBLE[0] && code <= VISIBLE[1]) return quoted(character);
  const name = NAMES[code] ?? UNSEEN_KINDS.find(([kind]) => kind.test(character))?.[1];
  return `${name ?? quoted(character)} (${numberOf(code)})`;
}

export const quoted = (character: string): string => (character === '"' ? `'"'` : `"${character}"`);

/** The choices in a `ParseError`'s `expectedWords`. A list of characters comes last, where nothing can be taken for one. */
export function describeExpected(expected: readonly string[]): Phrase[] {
  const ranges = expected.flatMap(readRange);
  const has = (code: number): boolean => ranges.some(([first, last]) => first <= code && code <= last);
  const { classes, listed } = describeVisible(has);
  const controls = [...codesIn([0, 0x1f]), LAST_ASCII].filter((code) => has(code) && !BLANKS.includes(code));
  const others = expected.filter((item) => readRange(item).length === 0);
  const words = [
    ...others.filter((item) => item !== END),
    ...classes,
    ...BLANKS.filter(has).map((code) => `a ${NAMES[code]}`),
    ...describeRanges(toRanges(controls), "certain control characters"),
    ...describeBeyondAscii(ranges),
    ...others.filter((item) => item === END),
  ];
  return [...words.map(inWords), ...listed];
}

/** What stands before a phrase in "a, b or c". */
export const separatorAt = (index: number, count: number): string =>
  index === 0 ? "" : index < count - 1 ? ", " : " or ";

/** Of `"a"`, `U+000A` or `"0"-"9"`. Keywords, names of rules and `end of input` have none. */
function readRange(item: string): Range[] {
  const codes = Array.from(item.matchAll(/(?:^|-)(?:U\+([\dA-F]+)|"\\?(.)")(?=$|-[U"])/gy), ([, hex, character]) =>
    hex ? Number.parseInt(hex, 16) : character!.charCodeAt(0),
  );
  return codes.length > 0 ? [[codes[0]!, codes.at(-1)!]] : [];
}

function toRanges(codes: readonly number[]): Range[] {
  const firsts = codes.filter((code) => !codes.includes(code - 1));
  const lasts = codes.filter((code) => !codes.includes(code + 1));
  return firsts.map((first, index) => [first, lasts[index]!]);
}

function describeVisible(has: (code: number) => boolean): { classes: string[]; listed: Phrase[] } {
  const missing = codesIn(VISIBLE).filter((code) => !has(code));
  if (missing.length === 0) return { classes: ["any visible ASCII character"], listed: [] };
  if (missing.length <= MOST_EXCEPTIONS) {
    return {
      classes: [],
      listed: [{ words: "any visible ASCII character except", characters: missing.map(toCharacter) }],
    };
  }
  const allowed = codesIn(VISIBLE).filter(has);
  const runs = toRanges(allowed.filter((code) => /[A-Za-z\d]/.test(toCharacter(code)))).filter(
    ([first, last]) => last - first > 1,
  );
  const spans = runs.map((run) => run.map(toCharacter).join(" to "));
  const hasLetters = spans.includes("A to Z") && spans.includes("a to z");
  const classes = [
    ...(hasLetters ? ["a letter"] : []),
    ...spans.flatMap((span) => {
      if (/^\d/.test(span)) return span === "0 to 9" ? "a digit" : `a digit from ${span}`;
      return hasLetters ? [] : `a letter from ${span}`;
    }),
  ];
  const inRuns = runs.flatMap(codesIn);
  const characters = allowed.filter((code) => !inRuns.includes(code)).map(toCharacter);
  const listed = characters.length > 0 ? [{ words: characters.length > 1 ? "one of" : "", characters }] : [];
  return { classes, listed };
}

function describeBeyondAscii(all: readonly Range[]): string[] {
  const ranges = all.flatMap(([first, last]): Range[] =>
    last > LAST_ASCII ? [[Math.max(first, LAST_ASCII + 1), last]] : [],
  );
  const count = ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  // Many grammars leave out the surrogates, which are not characters.
  const skipsSurrogates = ranges.length === 2 && ranges[0]![1] === 0xd7ff && ranges[1]![0] === 0xe000;
  const isAll = count + (skipsSurrogates ? 0x800 : 0) === LAST_CODE_POINT - LAST_ASCII;
  return isAll ? ["any non-ASCII character"] : describeRanges(ranges, "certain non-ASCII characters");
}

function describeRanges(ranges: readonly Range[], summary: string): string[] {
  const single = ([first, last]: Range): string =>
    first === last ? nameCharacter(first) : `${numberOf(first)} to ${numberOf(last)}`;
  return ranges.length > MOST_RANGES ? [summary] : ranges.map(single);
}

/** Of a longer chain of rules, each inside the one before, only both ends are shown. The inner end says more. */
export function shortChain<Name>(names: readonly Name[], most: number): (Name | string)[] {
  const outer = Math.floor(most / 3);
  return names.length > most ? [...names.slice(0, outer), "...", ...names.slice(outer + 1 - most)] : [...names];
}
