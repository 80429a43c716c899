import { once } from "node:events";
import { compile } from "../../compiler/compile/compile.js";
import type { EncodingSettings } from "../../compiler/compile/encoding.js";
import type { Settings } from "../../compiler/compile/program.js";
import { compileParser, createParsers } from "../../compiler/emit/in-memory.js";
import type { Grammar } from "../../grammar/model.js";
import { budget } from "../../runtime/budget.js";
import { ParseError } from "../../runtime/error.js";
import { folding } from "../../runtime/folding.js";
import { obtain } from "../../support/maps.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { readBytes } from "../files.js";
import { chooseStartRule, type GrammarFlags, readGrammar } from "../grammar.js";
import { drawComponents } from "../match/drawing.js";
import { dropCoveredText, resultAsJson } from "../match/json.js";
import { decoder, readLines } from "../match/lines.js";
import { createExplainer } from "../match/mismatch.js";
import { print, toJson, warn } from "../terminal.js";

interface Flags extends GrammarFlags, EncodingSettings, Pick<Settings, "unfold" | "values"> {
  readonly input?: string;
  readonly file?: string;
  readonly cases?: boolean;
  readonly positions?: boolean;
  readonly budget?: number;
}

type Input = string | Uint8Array;

/** Gives what to print for one input. A mismatch is told at once, after what `flush` has waiting. */
type Matcher = (input: Input, line: number, flush: () => void) => string | undefined;

export async function run(path: string, flags: Flags): Promise<ExitCode> {
  const grammar = await readGrammar(path, flags);
  if (flags.budget !== undefined) budget.steps = flags.budget;
  const match = flags.cases ? await createCaseMatcher(grammar, flags) : createMatcher(grammar, flags);

  let line = 0;
  for await (const inputs of batchesOf(flags)) {
    const waiting: string[] = [];
    const flush = (): void => {
      if (waiting.length) print(waiting.splice(0).join("\n"));
    };
    try {
      for (const input of inputs) {
        const output = match(input, ++line, flush);
        if (output !== undefined) waiting.push(output);
      }
    } finally {
      flush();
    }
    for (const stream of [process.stdout, process.stderr]) if (stream.writableNeedDrain) await once(stream, "drain");
  }
  return process.exitCode === EXIT.no ? EXIT.no : EXIT.yes;
}

function createMatcher(grammar: Grammar, flags: Flags): Matcher {
  const rule = chooseStartRule(grammar, flags);
  const { octets, encoding, positions, unfold, values } = flags;
  const draws = process.stdout.isTTY && !(flags.json || octets || positions || unfold || values);
  const program = compile(grammar, { rules: [rule], octets, encoding, positions, unfold, values });
  const drawer = draws ? compileParser(grammar, rule, { encoding, positions: true }) : undefined;
  const parser = createParsers(program)[0]!;
  const explain = createExplainer(program);
  const name = flags.file ?? (flags.input === undefined ? "<stdin>" : "<input>");

  return (input, line, flush) => {
    try {
      const drawing = drawer && drawComponents(input as string, drawer.parse);
      return drawing ?? resultAsJson(dropCoveredText(parser.parse(input)), Boolean(octets || values));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      // Set now, since a closed pipe can end the process before `run` returns.
      process.exitCode = EXIT.no;
      const place = flags.cases ? { name: `${name}:${line}: input` } : { name, firstLine: line };
      const { open, describe } = explain(rule, { ...place, text: input }, error);
      if (flags.json)
        return toJson({
          error: error.message,
          offset: error.offset,
          expected: error.expected,
          expectedWords: error.expectedWords,
          open,
        });
      flush();
      warn(describe());
      return undefined;
    }
  };
}

/** Each line is a case, or a JSON string as `sample` prints them. Only its input and its rule are heeded. */
async function createCaseMatcher(grammar: Grammar, flags: Flags): Promise<Matcher> {
  const { readCases } = await import("../../tools/cases/file.js");
  const matchers = new Map<string | undefined, Matcher>();
  return (text, line, flush) => {
    const json = (text as string).replace(/^\s*".*/s, '{"input":$&}');
    const [one] = readCases({ name: "<stdin>", text: json, firstLine: line });
    if (!one) return undefined;
    const { rule, input } = one;
    const match = obtain(matchers, rule, () => createMatcher(grammar, rule ? { ...flags, rule: [rule] } : flags));
    return match(input, line, flush);
  };
}

/** One whole text, or else the lines of standard input as they arrive. */
function batchesOf({ file, input, octets = false, unfold, cases }: Flags): AsyncIterable<Input[]> | Iterable<Input[]> {
  if (file !== undefined) {
    const bytes = readBytes(file);
    return [[octets ? bytes : decoder(file)(unfold ? folding.withWholeCharacters(bytes)[0] : bytes)]];
  }
  return input === undefined ? readLines(process.stdin, octets && !cases) : [[input]];
}
