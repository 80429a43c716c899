import type { Root } from "../builders/model.js";
import type { CompiledRule } from "../compile/program.js";
import type { PackedMachine } from "../tables/machines.js";
import { fencedAbnf, quote } from "./escape.js";
import { describeShortcutResult } from "./shortcuts.js";
import type { MachineView, TableWriter } from "./tables.js";
import { type Emitter, textCode, withConverters, withPositionIfAsked } from "./values.js";

/** What the templates need to write one start rule's functions. */
export function describeRule(emitter: Emitter, tables: TableWriter, compiled: CompiledRule) {
  const { naming, runtime } = emitter;
  const { rule, encoding, root, shortcuts } = compiled;
  const name = naming.ofRule(rule);
  const recognizer = tables.add(compiled.recognizer, encoding, name, "Recognizer");
  const extractor = compiled.extractor && tables.add(compiled.extractor, encoding, name, "Extractor");
  return {
    name,
    rule: rule.name,
    quotedRule: quote(rule.name),
    abnf: fencedAbnf(rule.abnf),
    accepts: `${runtime.use(recognizer.accepts)}(${recognizer.tables}, `,
    shortcut: shortcuts.recognizer && { name: naming.constant(`${name}Shortcut`), source: shortcuts.recognizer },
    parser: root && describeParser(emitter, compiled, root, recognizer, extractor),
    ...(root && describeExtras(emitter, compiled, recognizer, extractor)),
  };
}

function describeParser(
  emitter: Emitter,
  compiled: CompiledRule,
  root: Root,
  recognizer: MachineView,
  extractor: MachineView | undefined,
) {
  const { program, naming, runtime } = emitter;
  const { octets, positions, with: extras = [] } = program.settings;
  const name = naming.ofRule(root.rule);
  const { extractor: shortcut } = compiled.shortcuts;
  const text = octets ? "text" : "input";
  const call = (job: string, { engine, tables }: MachineView): string =>
    `${runtime.use(engine + job)}(${tables}, ${text})`;
  const isPlainText = root.shape.kind === "text" && !octets && !positions;

  const derivation = (): string => {
    const cursor = extractor ? call("Derives", extractor) : `${runtime.use("openCursor")}(${text}, 0, ${text}.length)`;
    const recognizesFirst = !compiled.extractor || refusesSlowly(compiled.extractor, compiled.recognizer);
    return recognizesFirst
      ? `${runtime.use(recognizer.accepts)}(${recognizer.tables}, ${text}) ? ${cursor} : undefined`
      : cursor;
  };
  return {
    // An extractor's table also knows which part was being read.
    mismatch: call("Mismatch", extractor?.engine === "table" ? extractor : recognizer),
    derivation: !isPlainText && derivation(),
    converts: program.shapes.converted.length > 0,
    ...((!isPlainText || extras.includes("prefix") || extras.includes("stream")) && describeRoot(emitter, root)),
    shortcut: shortcut &&
      root.shape.kind === "object" && {
        name: naming.constant(`${name}ByShortcut`),
        pattern: naming.constant(`${name}GroupsShortcut`),
        source: shortcut.source,
        properties: describeShortcutResult(emitter, root.shape, shortcut),
      },
  };
}

/** The recognizer is much quicker to refuse where it is a table, or can merge the readings of a counted repeat. */
function refusesSlowly({ machine }: PackedMachine, recognizer: PackedMachine): boolean {
  if (machine.kind !== "general") return false;
  return (
    recognizer.machine.kind !== "general" ||
    machine.network.nodes.some((node) => node.kind === "count" && node.operation === "countUp")
  );
}

/** An object comes straight from its builder. Any other result gets a function of its own. */
function describeRoot(emitter: Emitter, { rule, shape, builder }: Root): { builder: string; rootValue?: string } {
  if (builder && shape.kind === "object") return { builder: emitter.builderName(builder) };
  const read = builder
    ? `${emitter.builderName(builder)}(cursor)`
    : withPositionIfAsked(emitter, "cursor.at", textCode(emitter, "To", "cursor.end"));
  return {
    builder: emitter.naming.constant(`buildWhole${emitter.naming.ofRule(rule)}`),
    rootValue: withConverters(emitter, shape, "cursor.at", read),
  };
}

function describeExtras(
  { program, naming, runtime }: Emitter,
  { rule }: CompiledRule,
  recognizer: MachineView,
  extractor: MachineView | undefined,
) {
  const { with: extras = [] } = program.settings;
  const name = naming.ofRule(rule);
  if (!extras.includes("prefix") && !extras.includes("stream")) return undefined;

  /** A table that extracts does all in one pass. Otherwise the recognizer finds the end, and then the match is parsed. */
  const newMatcher = (): string => {
    if (extractor?.engine === "table") return `new ${runtime.use("TableMatcher")}(${extractor.tables})`;
    const derive = extractor
      ? `(text, start, end) => ${runtime.use("generalDerives")}(${extractor.tables}, text, start, end)`
      : runtime.use("openCursor");
    return `new ${runtime.use(recognizer.engine === "table" ? "TableMatcher" : "GeneralMatcher")}(${recognizer.tables}, ${derive})`;
  };
  return {
    matching: { name: naming.constant(`${name}Matching`), newMatcher: newMatcher() },
    prefix: extras.includes("prefix") && naming.constant(`parse${name}Prefix`),
    reader: extras.includes("stream") && naming.constant(`create${name}Reader`),
    stream: extras.includes("stream") && naming.constant(`stream${name}`),
  };
}
