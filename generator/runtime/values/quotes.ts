import { codeAt, textAt } from "../strings.js";

/** How a rule writes text between one kind of quotation mark. */
export interface Quotes {
  readonly delimiter: string;
  /** What begins an escape: a backslash, the delimiter itself where it is doubled, or "" if there are none. */
  readonly escape: string;
  /** Where a backslash can also stand for itself, matches the characters before which it does. */
  readonly unescapable?: RegExp;
  readonly hasFolds?: boolean;
  /** Matches the characters that only an escape can give. */
  readonly special?: RegExp;
  /** The rule's next kind, if it has several. */
  readonly other?: Quotes;
}

export const unquotedAt = (input: string, start: number, end: number, quotes: Quotes): string => {
  const isBare = start === end || codeAt(input, start) !== codeAt(quotes.delimiter, 0);
  if (!isBare) return unescaped(textAt(input, start + 1, end - 1), quotes);
  return quotes.other ? unquotedAt(input, start, end, quotes.other) : textAt(input, start, end);
};

function unescaped(inner: string, { escape: escaper, unescapable }: Quotes): string {
  let text = "";
  let from = 0;
  for (let at = escaper ? inner.indexOf(escaper) : -1; at >= 0; at = inner.indexOf(escaper, at + 1)) {
    if (at + 1 === inner.length || unescapable?.test(inner[at + 1]!)) continue;
    text += textAt(inner, from, at);
    from = ++at;
  }
  return from === 0 ? inner : text + textAt(inner, from, inner.length);
}

/** For a rule that allows blanks and comments around its text, and folds within it, as those of mail do. */
export function unpaddedAt(input: string, start: number, end: number, quotes: Quotes): string {
  const first = afterPadding(input, start, end);
  let kind: Quotes | undefined = quotes;
  while (kind && (first === end || input[first] !== kind.delimiter)) kind = kind.other;
  let last = first;
  if (!kind) {
    while (last < end && !beginsPadding(codeAt(input, last))) last++;
    return textAt(input, first, last);
  }
  const [delimiter, escaper] = [kind.delimiter.charCodeAt(0), kind.escape.charCodeAt(0)];
  let text = "";
  let from = first + 1;
  for (last++; last < end; last++) {
    const code = codeAt(input, last);
    const isEscape =
      code === escaper && (code !== delimiter || (last + 1 < end && codeAt(input, last + 1) === delimiter));
    if (isEscape && !kind.unescapable?.test(input[last + 1]!)) {
      text += textAt(input, from, last);
      from = ++last;
    } else if (code === delimiter) break;
    else if (kind.hasFolds && (code === 0x0d || code === 0x0a)) {
      text += textAt(input, from, last);
      from = last + 1;
    }
  }
  return text + textAt(input, from, last);
}

const beginsPadding = (code: number): boolean =>
  code === 0x20 || code === 0x28 || code === 0x09 || code === 0x0d || code === 0x0a;

/** Comments nest, and a backslash in one takes the next character as it is. */
function afterPadding(input: string, start: number, end: number): number {
  let at = start;
  for (let depth = 0; at < end && (depth > 0 || beginsPadding(codeAt(input, at))); at++) {
    const char = input[at];
    if (char === "(") depth++;
    else if (char === ")") depth--;
    else if (char === "\\") at++;
  }
  return at;
}

/** `read` is the rule's own way to unquote. Bare text that it would change, such as text in quotes, is no form. */
export function* quotedForms(
  text: string,
  quotes: Quotes,
  read: typeof unquotedAt,
  isCautious: boolean,
): Iterable<string> {
  const bare = read(text, 0, text.length, quotes) === text ? [text] : [];
  if (!isCautious) yield* bare;
  for (let kind: Quotes | undefined = quotes; kind; kind = kind.other) {
    const { delimiter, escape: escaper, special } = kind;
    const form = delimiter + (special ? text.replace(special, (char) => escaper + char) : text) + delimiter;
    if (read(form, 0, form.length, quotes) === text) yield form;
  }
  if (isCautious) yield* bare;
}
