// A cases file is JSON Lines: each line is an input, with what a parser must say of it.

import { findNodeAtLocation, type ParseError, parseTree } from "jsonc-parser";
import { z } from "zod";
import { type Diagnostic, DiagnosticError } from "../../grammar/syntax/diagnostic.js";
import { type Source, type Span, textAt } from "../../grammar/syntax/source.js";

/** Other members are ignored, so that a suite can keep its own. */
const caseSchema = z
  .object(
    {
      input: z.string('"input" must be a string'),
      rule: z.string('"rule" must be the name of a rule').optional(),
      matches: z.boolean('"matches" must be true or false').default(true),
      failsAt: z.int('"failsAt" must be a whole number').min(0, '"failsAt" must not be negative').optional(),
      gives: z.unknown().optional(),
    },
    'a case is an object, such as {"input": "text"}',
  )
  .refine(({ matches, failsAt }) => !matches || failsAt === undefined, {
    path: ["failsAt"],
    message: '"failsAt" needs "matches": false',
  })
  .refine(({ matches, gives }) => matches || gives === undefined, {
    path: ["gives"],
    message: 'an input that must be refused has no "gives"',
  });

export type Case = z.infer<typeof caseSchema> & {
  /** Its line, without the blanks around it. */
  readonly span: Span;
};

/** Throws an error for each damaged line. */
export function readCases(source: Source): Case[] {
  const read = Array.from(source.text.matchAll(/\S[^\r\n]*/g), ({ 0: line, index }) =>
    readLine({ source, start: index, end: index + line.trimEnd().length }),
  );
  const errors = read.filter((one) => "severity" in one);
  if (errors.length > 0) throw new DiagnosticError(errors);
  return read as Case[];
}

function readLine(span: Span): Case | Diagnostic {
  const damaged = (message: string, at: Span): Diagnostic => ({
    severity: "error",
    code: "bad-case",
    message,
    span: at,
  });
  let value: unknown;
  try {
    value = JSON.parse(textAt(span));
  } catch {
    return { ...damaged("this line is not valid JSON", faultIn(span)), hint: "each case is one object, on one line" };
  }
  const { data, error } = caseSchema.safeParse(value);
  return data ? { ...data, span } : damaged(error.issues[0]!.message, spanOfMember(span, error.issues[0]!.path[0]));
}

/** The parser that knows places recurses, so a line that nests too deep for it is pointed at as a whole. */
function unlessTooDeep(line: Span, find: () => { offset: number; length: number } | undefined): Span {
  try {
    const found = find();
    return found ? { ...line, start: line.start + found.offset, end: line.start + found.offset + found.length } : line;
  } catch (error) {
    if (error instanceof RangeError) return line;
    throw error;
  }
}

function faultIn(line: Span): Span {
  return unlessTooDeep(line, () => {
    const errors: ParseError[] = [];
    parseTree(textAt(line), errors, { disallowComments: true });
    return errors[0];
  });
}

/** The member's value, or the whole line if it has none. */
export function spanOfMember(line: Span, key: PropertyKey | undefined): Span {
  return unlessTooDeep(line, () => findNodeAtLocation(parseTree(textAt(line))!, [String(key)]));
}

export interface Update {
  readonly span: Span;
  readonly key: "gives" | "failsAt";
  readonly json: string;
}

/** The file's text with these members set, and all else as it was. The updates are in the order of their lines. */
export function withUpdates(text: string, updates: readonly Update[]): string {
  const pieces = updates.map(({ span, key, json }, index) => {
    const old = spanOfMember(span, key);
    const [comma, colon] = /^\{\s*"[^"]*": /.test(textAt(span)) ? [", ", ": "] : [",", ":"];
    const members = text.slice(span.start, span.end - 1).trimEnd();
    const line =
      old === span
        ? `${members}${comma}"${key}"${colon}${json}${text.slice(span.start + members.length, span.end)}`
        : text.slice(span.start, old.start) + json + text.slice(old.end, span.end);
    return text.slice(updates[index - 1]?.span.end ?? 0, span.start) + line;
  });
  return pieces.join("") + text.slice(updates.at(-1)?.span.end ?? 0);
}
