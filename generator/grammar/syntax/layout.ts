/**
 * Splits ABNF text into rules by its lines. `=` never occurs bare in a body, so a line that starts `name =` starts
 * a rule however it is indented, and an error in one rule cannot spill into the next.
 */

import { contentOf, type Line, linesOf } from "./lines.js";

export interface RuleLines {
  /** From the line with the name to the last line of the body or of the comments indented under it. */
  readonly lines: Line[];
  /** The comment lines directly above. */
  readonly preamble: readonly Line[];
  /** The first line of any text that follows the rule and neither continues it nor starts another. */
  stray?: Line;
}

export interface Layout {
  readonly rules: readonly RuleLines[];
  /** The first line of any text before the first rule. */
  readonly stray: Line | undefined;
}

// Wider than a rule name and `=`, so that `my.rule =` and `<rule> ::=` get an error of their own.
const NAME = String.raw`(?:<[^<>;]*>|[^\s"<;=:/|()[\]]+)`;
const OPERATOR = ":*=";
const HEAD = new RegExp(String.raw`^${NAME}\s*${OPERATOR}`);
const LONE_NAME = new RegExp(String.raw`^${NAME}\s*(?:;|$)`);
const LONE_OPERATOR = new RegExp(`^${OPERATOR}`);

export function findRules(text: string): Layout {
  const lines = [...linesOf(text)];
  const code = lines.filter((line) => line.text !== "" && !isComment(line));
  let codeSeen = 0;
  const rules: RuleLines[] = [];
  let stray: Line | undefined;
  let between: Line[] = [];
  for (const line of lines) {
    const rule = rules.at(-1);
    const open = rule?.stray ? undefined : rule;
    if (line.text === "") between.push(line);
    else if (isComment(line)) {
      (open && between.length === 0 && isUnder(open, line) ? open.lines : between).push(line);
    } else {
      const isInside = open !== undefined && (isUnder(open, line) || mustContinue(code[codeSeen - 1]!, line));
      const next = code[++codeSeen];
      if (HEAD.test(contentOf(line)) || (!isInside && isSplitHead(line, next))) {
        rules.push({ lines: [line], preamble: between.slice(between.findLastIndex(isBlank) + 1) });
      } else if (isInside) {
        for (const inner of between) if (!isBlank(inner)) open.lines.push(inner);
        open.lines.push(line);
      } else if (rule) rule.stray ??= line;
      else stray ??= line;
      between = [];
    }
  }
  return { rules, stray };
}

/** The lines as text, moved left so that the first starts at the margin. */
export function unindent(lines: readonly Line[]): string {
  const left = lines[0]?.column ?? 0;
  // A later line keeps one blank at least, or it would not read back as part of its rule.
  const indent = (line: Line, index: number) => " ".repeat(Math.max(line.column - left, index === 0 ? 0 : 1));
  return lines.map((line, index) => indent(line, index) + contentOf(line)).join("\n");
}

const isBlank = (line: Line): boolean => line.text === "";
const isComment = (line: Line): boolean => line.text[line.margin] === ";";
const isUnder = (rule: RuleLines, line: Line): boolean => line.column > rule.lines[0]!.column;

/** A name alone on its line, with the `=` on the next. */
function isSplitHead(line: Line, next: Line | undefined): boolean {
  return next !== undefined && LONE_OPERATOR.test(contentOf(next)) && LONE_NAME.test(contentOf(line));
}

/** A line that is not indented still continues a rule where an operator or bracket leaves no other reading. */
function mustContinue(previous: Line, line: Line): boolean {
  const before = previous.text.replace(/"[^"]*"?|<[^>]*>?|;.*/gs, (token) => (token.startsWith(";") ? "" : "x"));
  return /^([/|)\]]|:*=)/.test(contentOf(line)) || /[/|([=]$/.test(before.trimEnd());
}
