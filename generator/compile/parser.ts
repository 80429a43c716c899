import type { Grammar, Rule } from "../grammar/model.js";
import { automatonAccepts } from "../runtime/automaton.js";
import { automatonDerives } from "../runtime/backtrace.js";
import { automatonMismatch, type Mismatch, requireString, throwMismatch } from "../runtime/error.js";
import { networkAccepts, networkDerives, networkMismatch } from "../runtime/general.js";
import { holdsOctets, octetString, toOctets } from "../runtime/octets.js";
import { type Builder, buildResult, type Results } from "../runtime/tree.js";
import type { ObjectShape } from "../shape/model.js";
import type { Construction } from "../tables/results.js";
import { compile } from "./compile.js";
import { type CompiledRule, type Engine, type Program, recognizesFirst, type Settings } from "./program.js";

/** The three functions of a generated module, for a rule that was compiled in memory. */
export interface Parser<Value = unknown> {
  /** The rule, as the grammar names it. */
  readonly rule: string;
  is(input: string | Uint8Array): boolean;
  /** @throws ParseError */
  parse(input: string | Uint8Array): Value;
  tryParse(input: string | Uint8Array): Value | undefined;
}

export type ParserSettings = Omit<Settings, "rules" | "recognizers">;

/** Compiles one rule in memory, to match with at once. By default it is the one rule that no other uses. */
export function compileParser<Value = unknown>(
  grammar: Grammar,
  rule?: string | Rule,
  settings: ParserSettings = {},
): Parser<Value> {
  const program = compile(grammar, { ...settings, rules: rule === undefined ? [] : [rule] });
  return createParser(program, program.rules[0]!);
}

/** May change each object of a result as it is made. */
export type Refiner = (value: Record<string, unknown>, shape: ObjectShape) => void;

/** Runs a compiled rule on the engines that generated code carries. */
export function createParser<Value>(program: Program, compiled: CompiledRule, refine?: Refiner): Parser<Value> {
  const { rule, recognizer, extractor, result } = compiled;
  const { octets, positions = false } = program.settings;
  const results: Results = {
    captures: program.results.captures,
    builders: program.results.constructions.map((made) => builderOf(made, positions, refine)),
  };
  const isInput = (input: unknown): boolean => (octets ? holdsOctets(input) : typeof input === "string");
  const sourceOf = (input: string | Uint8Array): string | Uint8Array =>
    octets ? toOctets(input) : requireString(input as string);
  const textOf = (source: string | Uint8Array): string => (typeof source === "string" ? source : octetString(source));
  const accepts = acceptorOf(recognizer);
  const checks = recognizesFirst(compiled);

  const tryParse = (input: string | Uint8Array): Value | undefined => {
    if (!isInput(input)) return undefined;
    const source = sourceOf(input);
    const text = textOf(source);
    if ((checks && !accepts(text)) || (extractor && !derives(extractor, text))) return undefined;
    return buildResult(results, result?.capture ?? 0, source) as Value;
  };
  const refuse = (text: string): never => throwMismatch(rule.name, text, mismatchOf(recognizer, text));
  return {
    rule: rule.name,
    is: (input) => isInput(input) && accepts(textOf(sourceOf(input))),
    parse: (input) => tryParse(input) ?? refuse(textOf(sourceOf(input))),
    tryParse,
  };
}

function acceptorOf(engine: Engine): (text: string) => boolean {
  if (engine.kind === "network") return (text) => networkAccepts(engine.tables, engine.entry, text);
  const [shortcut] = engine.shortcuts.map(({ source }) => new RegExp(source));
  return (text) => shortcut?.test(text) || automatonAccepts(engine.tables, text);
}

function derives(engine: Engine, text: string): boolean {
  return engine.kind === "network"
    ? networkDerives(engine.tables, engine.entry, text)
    : automatonDerives(engine.tables, text);
}

function mismatchOf(engine: Engine, text: string): Mismatch {
  return engine.kind === "network"
    ? networkMismatch(engine.tables, engine.entry, text)
    : automatonMismatch(engine.tables, text);
}

function builderOf(construction: Construction, positions: boolean, refine: Refiner | undefined): Builder {
  if (construction.kind === "label") return () => construction.label;
  if (construction.kind === "span") return (text, _, start, end) => ({ text, start, end });
  const { object, variant } = construction;
  const isUnion = object.variants.length > 1;
  return (text, fields, start, end) => {
    const value: Record<string, unknown> = isUnion ? { kind: variant.kind } : {};
    if (object.hasText) value.text = text;
    if (positions) [value.start, value.end] = [start, end];
    for (const { field } of variant.members) value[field.key] = fields[field.slot] ?? (field.isArray ? [] : undefined);
    refine?.(value, object);
    return value;
  };
}
