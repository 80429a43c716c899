/**
 * Finds the examples that a document prints of its own rules. This file cuts figures into texts: a message of several
 * lines if there is one, or else each line, or else parts of a line. `recognize.ts` tells which rule a text is meant for.
 */
import type { EncodingSettings } from "../../compiler/compile/encoding.js";
import type { Figure } from "../../documents/finding/figures.js";
import { figuresOf } from "../../documents/finding/index.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import { emptyLineAfter, type Statement, turnsOf } from "./layout.js";
import { type Example, Recognizer } from "./recognize.js";

export type { Example };

/** A figure so brought in is not meant to match as it stands. */
const SAYS_NO_MATCH =
  /\b(?:invalid|illegal|malformed|incorrect|wrong|bad|not (?:valid|legal|allowed|permitted)|syntax|template|form:)/i;

/** A line is not printed on more, nor a message in more paragraphs. Trying each length takes quadratic time. */
const MOST_PIECES = 20;

/** Those of the start rules and of the own rules that they use, each once, in the document's order. */
export async function findExamples(
  grammar: Grammar,
  starts: readonly Rule[],
  settings: EncodingSettings = {},
): Promise<Example[]> {
  const figures = await figuresOf(grammar.source);
  if (figures.length === 0 || starts.length === 0) return [];
  const recognizer = new Recognizer(grammar, starts, settings);
  const distinct = new Map<string, Example>();
  for (const example of figures.flatMap((figure) => examplesIn(figure, recognizer))) {
    obtain(distinct, `${example.rule.id} ${example.input}`, () => example);
  }
  return [...distinct.values()];
}

function examplesIn(figure: Figure, recognizer: Recognizer): Example[] {
  const turns = figure.paragraphs.flatMap(turnsOf);
  const found: Example[] = [];
  for (let at = 0; at < turns.length; ) {
    const message = readMessage(turns.slice(at, at + MOST_PIECES), figure, recognizer);
    found.push(...(message ? [message.example] : examplesInLines(turns[at]!, figure, recognizer)));
    at += message?.count ?? 1;
  }
  return SAYS_NO_MATCH.test(figure.leadIn) ? found.filter(({ mismatch }) => !mismatch) : found;
}

/** An example, and how many pieces of the figure it takes up. */
interface Taken {
  readonly example: Example;
  readonly count: number;
}

const endsTooSoon = ({ input, mismatch }: Example): boolean =>
  mismatch !== undefined && mismatch.error.offset >= input.trimEnd().length;

/** The first paragraph as one text, with as many more as it needs to be whole. */
function readMessage(paragraphs: readonly Statement[][], figure: Figure, recognizer: Recognizer): Taken | undefined {
  let statements = paragraphs[0]!;
  if (statements.length < 2) return undefined;
  for (let count = 1; ; count++) {
    const example = recognizer.ofMessage(statements, figure);
    const next = paragraphs[count];
    if (!example || !next || !endsTooSoon(example)) return example && { example, count };
    statements = [...statements, emptyLineAfter(statements.at(-1)!), ...next];
  }
}

function examplesInLines(statements: readonly Statement[], figure: Figure, recognizer: Recognizer): Example[] {
  const found: Example[] = [];
  for (let at = 0; at < statements.length; ) {
    const line = readLine(statements.slice(at, at + MOST_PIECES), figure, recognizer);
    const parts = line && !line.example.mismatch ? [] : recognizer.within(statements[at]!);
    const isWhole = line && !parts.some((part) => isFirstOfList(part, line.example));
    found.push(...(isWhole ? [line.example] : parts));
    at += isWhole ? line.count : 1;
  }
  return found;
}

/** Whether a line fails only because it is a list of parameters, and its rule is for one of them. */
const isFirstOfList = (part: Example, { input, mismatch }: Example): boolean =>
  input.startsWith(`${part.input};`) && mismatch!.error.offset <= part.input.length + 2;

/** A line that is cut short, or ends in a separator, may go on in the next, though that is no further in. */
function readLine([first, ...rest]: readonly Statement[], figure: Figure, recognizer: Recognizer): Taken | undefined {
  let statement = first!;
  let example = recognizer.ofLine(statement, figure);
  let best = example && { example, count: 1 };
  for (const [index, next] of rest.entries()) {
    if (!example || !(endsTooSoon(example) || /[,;]$/.test(example.input))) break;
    if (recognizer.ofLine(next, figure)?.rule === example.rule) break;
    statement = { ...statement, lines: [...statement.lines, ...next.lines] };
    example = recognizer.ofLine(statement, figure);
    const isListGoingOn = best!.example.mismatch && /[,;]$/.test(best!.example.input);
    if (example && (!example.mismatch || isListGoingOn)) best = { example, count: index + 2 };
  }
  // In a transcript, the rest may come after the other side's reply.
  return best && statement.speaker && endsTooSoon(best.example) ? undefined : best;
}
