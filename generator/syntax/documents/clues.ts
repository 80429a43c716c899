/** What a glance at some text tells. These never say that text is valid ABNF: only the reader does. */

const coreRules = "ALPHA BIT CHAR CR CRLF CTL DIGIT DQUOTE HEXDIG HTAB LF LWSP OCTET SP VCHAR WSP".split(" ");

export const coreNames: ReadonlySet<string> = new Set(coreRules.map((name) => name.toLowerCase()));

const functionWords = new Set(
  `a an and any are as be but by can each for from has have if in is it its may must not of on or see should that the
  then these this to was when where which will with`.split(/\s+/),
);

/** The start of a rule, also as other notations and slips of the pen spell it. */
const head = /^([A-Za-z][\w-]*)(\s*)(=\/|=(?![=>])|::?=)(\s?)/;

export interface Head {
  /** In lower case. */
  readonly name: string;
  readonly operator: string;
  /** Authors of ABNF leave a blank beside the `=`. Examples of parameters, such as `q=0.5`, do not. */
  readonly spaced: boolean;
  readonly body: string;
}

export function readHead(text: string): Head | undefined {
  const match = head.exec(text);
  if (!match) return undefined;
  const [whole, name = "", before, operator = "", after] = match;
  return { name: name.toLowerCase(), operator, spaced: Boolean(before || after), body: text.slice(whole.length) };
}

export interface Outline {
  /** The text without its comment, with each string reduced to `""`, prose to `<>` and number to `%`. */
  readonly code: string;
  readonly hasComment: boolean;
}

export function outline(line: string): Outline {
  let hasComment = false;
  const code = line.replace(/(?:%[si])?"[^"]*"?|<[^>]*>?|%[xdb][\da-f][\da-f.-]*|;.*/gis, (token) => {
    if (token.startsWith(";")) {
      hasComment = true;
      return "";
    }
    if (token.startsWith("<")) return token.endsWith(">") ? "<>" : "<";
    return token.includes('"') ? '""' : "%";
  });
  return { code: code.trim(), hasComment };
}

const wordsIn = (code: string): string[] => code.match(/[A-Za-z][\w-]*/g) ?? [];

/** In lower case. */
export const namesIn = (code: string): string[] => wordsIn(code.toLowerCase());

/** Whether it has what hardly any other notation has: `%x20`, `1*name`, `DIGIT`, or a choice of strings. */
export function hasAbnfMarks(code: string): boolean {
  return (
    /%|(^|[\s(/[])(\d{0,9}[*#]\d{0,9}[("<[]|\d{1,9}[*#]\d{0,9}[A-Za-z]{2}|[*#]\d{0,9}[A-Za-z]{2})|"" ?[/|] ?""/.test(
      code,
    ) || wordsIn(code).some((word) => coreRules.includes(word))
  );
}

/** Whether it has nothing but what ABNF, or a near miss of it, is written in. */
export const hasAbnfAlphabet = (code: string): boolean => /^[\w\s"<>%*#/|()[\]-]*$/.test(code);

/** Whether it reads as part of a sentence or caption, given the names that are known to be rules. */
export function isProse(code: string, isRule: (name: string) => boolean): boolean {
  if (/^[/|]|[/|]$|%|[*#][("[]/.test(code)) return false;
  const names = namesIn(code);
  const others = names.filter((name) => !isRule(name));
  if (others.length === 0) return false;
  return /\w[.,:](\s|$)/.test(code) || (names.length > 1 && others.some((name) => functionWords.has(name)));
}
