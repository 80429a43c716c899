import { createRequire } from "node:module";
import { LIMITS } from "./limits.js";
import { META_GRAMMAR } from "./meta-grammar.js";

const KINDS = [
  "definition",
  "head",
  "operator",
  "alternation",
  "bar",
  "concatenation",
  "repetition",
  "repeat",
  "name",
  "string",
  "number",
  "group",
  "closer",
  "prose",
  "junk",
] as const;

/** A match of one rule of meta-grammar.abnf. */
export interface Phrase {
  readonly kind: (typeof KINDS)[number];
  readonly start: number;
  readonly end: number;
  readonly children: Phrase[];
}

/** Gives the `definition` phrase for the text from `start` to `end`, or the index of a bracket nested too deeply. */
export function parseDefinition(text: string, start: number, end: number): Phrase | number {
  parser ??= createParser();
  const codeUnits: number[] = [];
  for (let index = start; index < end; index++) codeUnits.push(text.charCodeAt(index));
  const run: Run = { start, open: [{ kind: "definition", start, end, children: [] }], depth: 0 };
  try {
    parser.parse(META_GRAMMAR, "definition", codeUnits, run);
  } catch (error) {
    if (error instanceof TooDeep) return start + error.index;
    throw error;
  }
  parser.ast.translate(run);
  return run.open[0]!.children[0]!;
}

interface Run {
  readonly start: number;
  readonly open: Phrase[];
  depth: number;
}

/** A callback has no other way to stop the parser. */
class TooDeep {
  constructor(readonly index: number) {}
}

/** The little that is used of apg-js, which has no types of its own. */
interface Parser {
  callbacks: Record<string, (system: { state: number }, input: number[], index: number, run: Run) => void>;
  ast: {
    callbacks: Record<string, (state: number, input: number[], index: number, length: number, run: Run) => void>;
    translate(run: Run): void;
  };
  parse(grammar: unknown, rule: string, input: number[], run: Run): void;
}

let parser: Parser | undefined;

function createParser(): Parser {
  // The package's entry point would also load its compiler, command line and regular expression engine.
  const require = createRequire(import.meta.url);
  const { ACTIVE, SEM_PRE } = require("apg-js/src/apg-lib/identifiers.js");
  const parser: Parser = new (require("apg-js/src/apg-lib/parser.js"))();
  parser.callbacks.alternation = ({ state }, _input, index, run) => {
    if (state !== ACTIVE) run.depth--;
    else if (run.depth++ > LIMITS.nesting) throw new TooDeep(index - 1);
  };
  parser.ast = new (require("apg-js/src/apg-lib/ast.js"))();
  for (const kind of KINDS) {
    parser.ast.callbacks[kind] = (state, _input, index, length, { start, open }) => {
      if (state === SEM_PRE) open.push({ kind, start: start + index, end: start + index + length, children: [] });
      else open.at(-2)!.children.push(open.pop()!);
    };
  }
  return parser;
}
