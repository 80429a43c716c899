import type { CompiledRule } from "../compile/program.js";
import { pack } from "../tables/pack.js";
import type { Word } from "../terms/vocabulary.js";
import { quote } from "./escape.js";
import type { MachineView } from "./tables.js";
import type { Emitter } from "./values.js";

/** The first character of a word in the runtime's `Vocabulary`. */
const SIGNS: Readonly<Record<Word["kind"], string>> = { keyword: "=", "caseless keyword": "~", rule: " " };

/** What all the start rules of a module share. */
export function describeWords({ program, naming }: Emitter) {
  const { words } = program;
  if (!words) return undefined;
  return {
    name: naming.constant("commonWords"),
    list: words.map(({ kind, text }) => quote(SIGNS[kind] + text)).join(", "),
    firstsName: naming.constant("commonFirsts"),
    firsts: quote(pack(words.map(({ firsts }) => firsts.flat()))),
  };
}

export function describeVocabulary(
  { program, naming, runtime }: Emitter,
  compiled: CompiledRule,
  recognizer: MachineView,
) {
  if (!program.words) return undefined;
  const { machine } = compiled.recognizer;
  const engine = recognizer.accepts === "dfaAccepts" ? "dfa" : recognizer.engine;
  const lists = machine.kind === "general" ? [] : [quote(pack(machine.dfa.map(({ words = [] }) => words)).trimEnd())];
  return {
    name: naming.constant(`${naming.ofRule(compiled.rule)}Vocabulary`),
    expects: `${runtime.use(`${engine}Expects`)}(${[recognizer.tables, ...lists].join(", ")}, text)`,
  };
}
