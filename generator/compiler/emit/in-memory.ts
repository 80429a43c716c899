import type { Grammar, Rule } from "../../grammar/model.js";
import * as runtime from "../../runtime/index.js";
import type { Prefix } from "../../runtime/prefix.js";
import type { Schema } from "../../runtime/schema.js";
import type { Reader, ReaderOptions } from "../../runtime/stream.js";
import type { Completion } from "../../runtime/words/completion.js";
import { compile } from "../compile/compile.js";
import { convertedRules } from "../compile/converters.js";
import type { Program, Settings } from "../compile/program.js";
import { describeModule } from "./module.js";
import { renderScript } from "./render.js";

type Input = string | Uint8Array;

/** The functions of a generated module, for a rule that was compiled in memory. */
export interface Parser<Value = unknown, Output = string> {
  /** The rule, as the grammar names it. */
  readonly rule: string;
  is(input: Input): boolean;
  /** @throws ParseError */
  parse(input: Input): Value;
  tryParse(input: Input): Value | undefined;
  /**
   * With `format`. With `octets`, its `Output` is a `Uint8Array`.
   *
   * @throws FormatError
   */
  format(fields: unknown): Output;
  /** With `prefix`. */
  parsePrefix(input: Input, start?: number): Prefix<Value> | undefined;
  /** With `complete`. */
  complete(prefix: string): Completion | undefined;
  /** With `schema`. */
  readonly schema?: Schema<Value>;
  /** With `stream`. */
  createReader(options?: ReaderOptions): Reader<Value>;
  /** With `stream`. */
  stream(
    chunks: AsyncIterable<Input> | Iterable<Input>,
    options?: ReaderOptions,
  ): AsyncGenerator<Value, void, undefined>;
}

/** By the name of its rule's field, a function from what the rule would give to what it should, or `{ decode, encode }`. */
export type Converters = Readonly<Record<string, unknown>>;

export interface ParserSettings extends Omit<Settings, "rules" | "recognizers" | "convert" | "converted" | "twoWay"> {
  readonly convert?: Converters | undefined;
}

/** Compiles one rule in memory, to match with at once. By default it is the one rule that no other uses. */
export function compileParser<Value = unknown, Output = string>(
  grammar: Grammar,
  rule?: string | Rule,
  { convert = {}, ...settings }: ParserSettings = {},
): Parser<Value, Output> {
  const isTwoWay = (converter: unknown): boolean =>
    ["decode", "encode"].every((key) => typeof (converter as Converters | null | undefined)?.[key] === "function");
  const converters = Object.entries(convert).flatMap(([name, converter]) => {
    if (typeof converter === "function") return { name, isTwoWay: false };
    return isTwoWay(converter) ? { name, isTwoWay: true } : [];
  });
  const converted = convertedRules(grammar, converters, settings);
  const program = compile(grammar, { ...settings, ...converted, rules: rule === undefined ? [] : [rule] });
  return createParsers<Value, Output>(program, convert)[0]!;
}

/** Runs the very code that a module would have, and gives a parser for each of the program's rules. */
export function createParsers<Value = unknown, Output = string>(
  program: Program,
  converters: Converters = {},
): Parser<Value, Output>[] {
  const { view, helpers } = describeModule(program, false);
  const script = renderScript("script", { ...view, runtime: Object.keys(runtime) }, helpers);
  const parsers: Parser<Value, Output>[] = new Function("runtime", "converters", script)(runtime, converters);
  const missing = (extra: string) => (): never => {
    throw new TypeError(`This parser was compiled without "${extra}" in its "with" setting`);
  };
  const extras = {
    format: missing("format"),
    parsePrefix: missing("prefix"),
    complete: missing("complete"),
    createReader: missing("stream"),
    stream: missing("stream"),
  };
  return parsers.map((parser) => ({ ...extras, ...parser }));
}
