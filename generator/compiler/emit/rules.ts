import type { Root } from "../builders/model.js";
import type { CompiledRule } from "../compile/program.js";
import type { PackedMachine } from "../tables/machines.js";
import { fencedAbnf, quote } from "./escape.js";
import { describeShortcutResult } from "./shortcuts.js";
import type { MachineView, TableWriter } from "./tables.js";
import { spellingsOf } from "./types.js";
import { type Emitter, mayRefuse, textValue, withConverters } from "./values.js";
import { describeVocabulary } from "./vocabulary.js";

/** What the templates need to write one start rule's functions. */
export function describeRule(emitter: Emitter, tables: TableWriter, compiled: CompiledRule) {
  const { naming, runtime } = emitter;
  const { rule, encoding, root, shortcuts } = compiled;
  const name = naming.ofRule(rule);
  const recognizer = tables.add(compiled.recognizer, encoding, name, "Recognizer");
  const extractor = compiled.extractor && tables.add(compiled.extractor, encoding, name, "Extractor");
  const { with: extras = [] } = emitter.program.settings;
  const vocabulary = root && describeVocabulary(emitter, compiled, recognizer);
  const parser = root && {
    ...describeParser(emitter, compiled, root, recognizer, extractor),
    vocabulary: vocabulary?.name,
  };
  return {
    name,
    rule: rule.name,
    quotedRule: quote(rule.name),
    abnf: fencedAbnf(rule.abnf),
    accepts: `${runtime.use(recognizer.accepts)}(${recognizer.tables}, `,
    shortcut: shortcuts.recognizer && { name: naming.constant(`${name}Shortcut`), source: shortcuts.recognizer },
    vocabulary,
    completion: root && extras.includes("complete") && naming.constant(`complete${name}`),
    schema: parser &&
      extras.includes("schema") && {
        name: naming.constant(`${name}Schema`),
        givesText: parser.isPlainText && !emitter.program.settings.unfold,
        pattern: compiled.pattern && quote(compiled.pattern),
      },
    parser,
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
  const isPlainText = root.shape.kind === "text" && !root.shape.decoding && !octets && !positions;

  const needsMarks = extractor && !root.isOnePass;
  const cursor = (): string =>
    needsMarks
      ? call("Derives", extractor)
      : openCursorCode(emitter, compiled, extractor, `${text}, 0, ${text}.length`);
  // Users' converters may run only once the match is sure, unless they are pure.
  const readsAtOnce =
    root.isOnePass && (program.shapes.converted.length === 0 || program.settings.pureConverters === true);
  const derivation = (): string =>
    needsMarks
      ? cursor()
      : `${runtime.use(recognizer.accepts)}(${recognizer.tables}, ${text}) ? ${cursor()} : undefined`;
  const mismatchOn = (machine: MachineView): string =>
    machine.accepts === "dfaAccepts" && root.isOnePass && !hasTags(compiled.extractor)
      ? `${runtime.use("dfaMismatch")}(${machine.tables}, ${text})`
      : call("Mismatch", machine);
  const converts = mayRefuse(program);
  return {
    // An extractor's table also knows which part was being read.
    mismatch: mismatchOn(extractor?.engine === "table" ? extractor : recognizer),
    error:
      compiled.encoding === "code-points" && reachesLastByte(compiled.recognizer)
        ? "byteMismatchError"
        : "mismatchError",
    onePass: readsAtOnce && { cursor: cursor(), complete: converts ? "completeIfWholeAndValid" : "completeIfWhole" },
    derivation: !isPlainText && (converts || !readsAtOnce) && derivation(),
    isSpelled: spellingsOf(program, root.shape) !== undefined,
    converts,
    isPlainText,
    ...((!isPlainText || extras.includes("prefix") || compiled.isStreamed) && describeRoot(emitter, root)),
    shortcut: shortcut &&
      root.shape.kind === "object" && {
        name: naming.constant(`${name}ByShortcut`),
        pattern: naming.constant(`${name}GroupsShortcut`),
        source: shortcut.source,
        properties: describeShortcutResult(emitter, root.shape, shortcut),
      },
  };
}

function hasTags(extractor: PackedMachine | undefined): boolean {
  if (!extractor) return false;
  const { machine } = extractor;
  if (machine.kind === "general") return true;
  return machine.dfa.some(({ edges, end, resumes }) =>
    [...edges, end, ...resumes].some((step) => step?.action?.histories.length),
  );
}

const deriverCode = ({ runtime }: Emitter, { engine, tables }: MachineView): string =>
  `(text, start, end) => ${runtime.use(`${engine}Derives`)}(${tables}, text, start, end)`;

/** A cursor without marks. Builders that nest may still ask for some. */
function openCursorCode(
  emitter: Emitter,
  compiled: CompiledRule,
  extractor: MachineView | undefined,
  span: string,
): string {
  if (!extractor || !hasTags(compiled.extractor)) return `${emitter.runtime.use("openCursor")}(${span})`;
  return `${emitter.runtime.use("openNestingCursor")}(${span}, ${deriverCode(emitter, extractor)})`;
}

function reachesLastByte({ machine }: PackedMachine): boolean {
  const readers = machine.kind === "general" ? machine.network.nodes : machine.dfa.flatMap(({ edges }) => edges);
  return readers.some((reader) => "set" in reader && reader.set.some(([, last]) => last === 0xff));
}

/** An object comes straight from its builder. Any other result gets a function of its own, and so does a copy in bytes. */
function describeRoot(emitter: Emitter, { rule, shape, builder, isOnePass }: Root) {
  const { program, naming, runtime } = emitter;
  const build = builder && emitter.builderName(builder);
  const needsBytes = isOnePass && program.readsBytes;
  if (build && shape.kind === "object" && !needsBytes) return { builder: build };
  const call = (): string => (needsBytes ? `${runtime.use("withBytes")}(cursor, ${build})` : `${build}(cursor)`);
  const read = build ? call() : textValue(emitter, shape, "To", "cursor.end");
  return {
    builder: naming.constant(`buildWhole${naming.ofRule(rule)}`),
    rootValue: withConverters(emitter, shape, "cursor.at", read),
  };
}

function describeExtras(
  emitter: Emitter,
  compiled: CompiledRule,
  recognizer: MachineView,
  extractor: MachineView | undefined,
) {
  const { program, naming, runtime } = emitter;
  const { rule, root } = compiled;
  const { octets, unfold, with: extras = [] } = program.settings;
  const name = naming.ofRule(rule);
  if (!extras.includes("prefix") && !compiled.isStreamed) return undefined;

  // A rule's own table that extracts finds the end and the marks at once. Otherwise the recognizer finds the end first.
  const findsMarks = extractor?.engine === "table" && !root?.isOnePass;
  const finder = findsMarks ? extractor : recognizer;
  const derive = (): string => {
    if (extractor && !root?.isOnePass) return deriverCode(emitter, extractor);
    if (!hasTags(compiled.extractor)) return runtime.use("openCursor");
    return `(text, start, end) => ${openCursorCode(emitter, compiled, extractor, "text, start, end")}`;
  };
  const lastArgument = findsMarks ? "" : `, ${derive()}`;
  const scanned = finder.engine === "general" && extractor ? `, ${extractor.tables}` : "";
  const isDirect = finder.engine === "table" && !octets && !unfold;
  const matching = (compiled.isStreamed || !isDirect) && {
    name: naming.constant(`${name}Matching`),
    newMatcher: `new ${runtime.use(finder.engine === "table" ? "TableMatcher" : "GeneralMatcher")}(${finder.tables}${lastArgument}${scanned})`,
  };
  const longest = (): string => {
    const isPlain = root?.isOnePass && finder.accepts === "dfaAccepts";
    if (!matching || isDirect)
      return `${runtime.use(isPlain ? "dfaLongest" : "tableLongest")}(${finder.tables}, input, start${lastArgument})`;
    return `${runtime.use(octets ? "octetLongest" : "matcherLongest")}(${matching.name}, ${octets ? "octets" : "input"}, start)`;
  };
  return {
    matching,
    prefix: extras.includes("prefix") && naming.constant(`parse${name}Prefix`),
    longest: extras.includes("prefix") && !unfold && longest(),
    reader: compiled.isStreamed && naming.constant(`create${name}Reader`),
    stream: compiled.isStreamed && naming.constant(`stream${name}`),
  };
}
