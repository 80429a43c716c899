import { createRequire } from "node:module";
import { limits } from "./limits.js";

/** JavaScript's `\s`, by which layout.ts finds the rules. */
const blank = "%x20 / %x09-0D / %xA0 / %x1680 / %x2000-200A / %x2028-2029 / %x202F / %x205F / %x3000 / %xFEFF";

/**
 * One rule of ABNF (RFC 5234 section 4, RFC 7405, RFC 9110 section 5.6.1), for apg-js: `/` is ordered choice, and `!`
 * and `&` look ahead. It takes any text: what is missing is optional and what is foreign is junk. So the parser
 * never backtracks or stops early, and each mistake is a node of the tree that can be given its own message.
 */
const metaGrammar = `
definition    = head gap operator alternation *( closer alternation )
head          = "<" *( %x00-3D / %x3F-FFFF ) ">" / 1*( %x3E-7E / %x21-39 / !( ${blank} ) ( %x00-1F / %x7F-FFFF ) )
operator      = *":" "=" [ "/" ]
alternation   = concatenation *( bar concatenation )
bar           = "/" / "|"
concatenation = gap *( !( "/" / "|" / ")" / "]" ) ( repetition / element / junk ) [ gap ] )
repetition    = &( %x30-39 / "*" / "#" ) repeat [ element ]
repeat        = *%x30-39 [ ( "*" / "#" ) *%x30-39 ]
element       = name / string / number / group / prose
name          = ( %x61-7A / %x41-5A ) *( %x61-7A / %x41-5A / "-" / %x30-39 / "_" )
string        = [ "%s" / "%i" ] %x22 *( %x23-FFFF / %x0E-21 / %x00-09 / %x0B-0C ) [ %x22 ]
number        = "%" *( %x30-39 / %x41-5A / %x61-7A / "." / "-" [ "%" ] )
group         = ( "(" / "[" ) inner [ closer ]
inner         = alternation
closer        = ")" / "]"
prose         = "<" *( %x3F-FFFF / %x00-3D ) [ ">" ]
junk          = "'" *( %x20-26 / %x28-7E ) [ "'" ] / 1*%x80-FFFF / 1*":" [ "=" ] / %x00-7F
gap           = *( 1*( ${blank} ) / ";" *( %x0E-FFFF / %x00-09 / %x0B-0C ) )
`;

const kinds = [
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

/** A match of one rule of the meta-grammar. */
export interface Phrase {
  readonly kind: (typeof kinds)[number];
  readonly start: number;
  readonly end: number;
  readonly children: Phrase[];
}

/** Gives the `definition` phrase for the text from `start` to `end`, or the index of a bracket nested too deeply. */
export function parseDefinition(text: string, start: number, end: number): Phrase | number {
  apg ??= startApg();
  const codeUnits: number[] = [];
  for (let index = start; index < end; index++) codeUnits.push(text.charCodeAt(index));
  const run: Run = { start, open: [{ kind: "definition", start, end, children: [] }], depth: 0 };
  apg.parser.parse(apg.grammar, "definition", codeUnits, run);
  if (run.tooDeep !== undefined) return run.tooDeep;
  apg.parser.ast.translate(run);
  return run.open[0]!.children[0]!;
}

interface Run {
  readonly start: number;
  readonly open: Phrase[];
  depth: number;
  tooDeep?: number;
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

let apg: { readonly parser: Parser; readonly grammar: unknown } | undefined;

function startApg(): NonNullable<typeof apg> {
  // The package's entry point would also load its command line and its regular expression engine.
  const require = createRequire(import.meta.url);
  const { ACTIVE, NOMATCH, SEM_PRE } = require("apg-js/src/apg-lib/identifiers.js");
  const compiler = new (require("apg-js/src/apg-api/api.js"))(metaGrammar);
  compiler.generate();

  const parser: Parser = new (require("apg-js/src/apg-lib/parser.js"))();
  parser.callbacks.inner = (system, _input, index, run) => {
    if (system.state !== ACTIVE) run.depth--;
    else if (run.depth < limits.nesting && run.tooDeep === undefined) run.depth++;
    else {
      run.tooDeep ??= run.start + index - 1;
      system.state = NOMATCH;
    }
  };
  parser.ast = new (require("apg-js/src/apg-lib/ast.js"))();
  for (const kind of kinds) {
    parser.ast.callbacks[kind] = (state, _input, index, length, { start, open }) => {
      if (state === SEM_PRE) open.push({ kind, start: start + index, end: start + index + length, children: [] });
      else open.at(-2)!.children.push(open.pop()!);
    };
  }
  return { parser, grammar: compiler.toObject() };
}
