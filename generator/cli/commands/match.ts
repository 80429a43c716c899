import { once } from "node:events";
import { createOpenRuleFinder, type OpenRuleFinder } from "../../analysis/explain.js";
import { compile } from "../../compile/compile.js";
import type { EncodingSettings } from "../../compile/encoding.js";
import type { Settings } from "../../compile/program.js";
import { compileParser, createParsers } from "../../emit/in-memory.js";
import { budget } from "../../runtime/budget.js";
import { ParseError } from "../../runtime/error.js";
import { folding, unfolded } from "../../runtime/folding.js";
import { octetString, toOctets } from "../../runtime/octets.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { readBytes } from "../files.js";
import { chooseStartRule, type GrammarFlags, readGrammar } from "../grammar.js";
import { drawComponents } from "../match/drawing.js";
import { dropCoveredText, resultAsJson } from "../match/json.js";
import { decoder, readLines } from "../match/lines.js";
import { describeMismatch, isRefusal } from "../match/mismatch.js";
import { print, toJson, warn } from "../terminal.js";

interface Flags extends GrammarFlags, EncodingSettings, Pick<Settings, "unfold" | "values"> {
  readonly input?: string;
  readonly file?: string;
  readonly positions?: boolean;
  readonly budget?: number;
}

type Input = string | Uint8Array;

/** Finding the open rules costs far more than matching, so a flood of mismatches goes without. */
const MOST_EXPLAINED = 1000;

export async function run(path: string, flags: Flags): Promise<ExitCode> {
  const loaded = await readGrammar(path, flags);
  const rule = chooseStartRule(loaded, flags);
  const { octets, encoding, positions, unfold, values } = flags;
  const draws = process.stdout.isTTY && !(flags.json || octets || positions || unfold || values);
  const program = compile(loaded, { rules: [rule], octets, encoding, positions, unfold, values });
  const drawer = draws ? compileParser(loaded, rule, { encoding, positions: true }) : undefined;
  const compiled = program.rules[0]!;
  const parser = createParsers(program)[0]!;
  if (flags.budget !== undefined) budget.steps = flags.budget;
  const name = flags.file ?? (flags.input === undefined ? "<stdin>" : "<input>");

  let findOpenRules: OpenRuleFinder | undefined;
  let [line, mismatches] = [0, 0];
  /** Gives what to print for one input. A mismatch is told at once, after what `flush` has waiting. */
  const match = (input: Input, flush: () => void): string | undefined => {
    line++;
    try {
      const drawing = drawer && drawComponents(input as string, drawer.parse);
      return drawing ?? resultAsJson(dropCoveredText(parser.parse(input)), Boolean(octets || values));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      // Set now, since a closed pipe can end the process before this returns.
      process.exitCode = EXIT.no;
      const text = flags.octets ? octetString(toOctets(input)) : (input as string);
      findOpenRules ??= createOpenRuleFinder(program.grammar, compiled.rule, program.settings);
      const before = text.slice(0, error.offset);
      const isExplained = ++mismatches <= MOST_EXPLAINED && !isRefusal(error);
      const open = isExplained ? findOpenRules(unfold ? unfolded(before) : before) : [];
      if (flags.json) return toJson({ error: error.message, offset: error.offset, expected: error.expected, open });
      flush();
      warn(describeMismatch({ name, text, firstLine: line }, error, open));
      return undefined;
    }
  };

  for await (const inputs of batchesOf(flags)) {
    const waiting: string[] = [];
    const flush = (): void => {
      if (waiting.length) print(waiting.splice(0).join("\n"));
    };
    try {
      for (const input of inputs) {
        const output = match(input, flush);
        if (output !== undefined) waiting.push(output);
      }
    } finally {
      flush();
    }
    for (const stream of [process.stdout, process.stderr]) if (stream.writableNeedDrain) await once(stream, "drain");
  }
  return mismatches ? EXIT.no : EXIT.yes;
}

/** One whole text, or else the lines of standard input as they arrive. */
function batchesOf({ file, input, octets = false, unfold }: Flags): AsyncIterable<Input[]> | Iterable<Input[]> {
  if (file !== undefined) {
    const bytes = readBytes(file);
    return [[octets ? bytes : decoder(file)(unfold ? folding.withWholeCharacters(bytes)[0] : bytes)]];
  }
  return input === undefined ? readLines(process.stdin, octets) : [[input]];
}
