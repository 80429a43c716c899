/** How a rule writes text between one kind of quotation mark. */
export interface Quotes {
  readonly mark: string;
  /** What begins an escape: a backslash, the mark itself where it is doubled, or "" if there are none. */
  readonly escape: string;
  /** Matches an escape, with the character that it stands for as its group, or the line end of a fold. */
  readonly encoded?: RegExp;
  /** Matches the characters that only an escape can give. */
  readonly special?: RegExp;
  /** The rule's next kind, if it has several. */
  readonly other?: Quotes;
}

export const unquotedAt = (input: string, start: number, end: number, quotes: Quotes): string => {
  if (start === end || input.charCodeAt(start) !== quotes.mark.charCodeAt(0)) {
    return quotes.other ? unquotedAt(input, start, end, quotes.other) : input.slice(start, end);
  }
  const text = input.slice(start + 1, end - 1);
  return quotes.encoded && text.includes(quotes.escape) ? text.replace(quotes.encoded, "$1") : text;
};

/** For a rule that allows blanks and comments around its text, and folds within it, as those of mail do. */
export function unpaddedAt(input: string, start: number, end: number, quotes: Quotes): string {
  const first = afterPadding(input, start, end);
  let kind: Quotes | undefined = quotes;
  while (kind && (first === end || input[first] !== kind.mark)) kind = kind.other;
  let last = first;
  if (!kind) {
    while (last < end && !beginsPadding(input.charCodeAt(last))) last++;
    return input.slice(first, last);
  }
  const [mark, escaper] = [kind.mark.charCodeAt(0), kind.escape.charCodeAt(0)];
  let isPlain = true;
  for (last++; last < end; last++) {
    const code = input.charCodeAt(last);
    const isEscape = code === escaper && (code !== mark || (last + 1 < end && input.charCodeAt(last + 1) === mark));
    if (isEscape) last++;
    else if (code === mark) break;
    if (isEscape || code === 0x0a) isPlain = false;
  }
  const text = input.slice(first + 1, last);
  return isPlain || !kind.encoded ? text : text.replace(kind.encoded, "$1");
}

const beginsPadding = (code: number): boolean =>
  code === 0x20 || code === 0x28 || code === 0x09 || code === 0x0d || code === 0x0a;

/** Comments nest, and a backslash in one takes the next character as it is. */
function afterPadding(input: string, start: number, end: number): number {
  let at = start;
  for (let depth = 0; at < end && (depth > 0 || beginsPadding(input.charCodeAt(at))); at++) {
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
    const { mark, escape: escaper, special } = kind;
    const form = mark + (special ? text.replace(special, (char) => escaper + char) : text) + mark;
    if (read(form, 0, form.length, quotes) === text) yield form;
  }
  if (isCautious) yield* bare;
}
