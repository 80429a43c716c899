import { union } from "../../grammar/charset.js";
import type { Interval } from "../../runtime/alphabet.js";
import { describeIntervals } from "../../runtime/error.js";
import { utf8 } from "../../runtime/utf8.js";
import { wordsBeside } from "../../runtime/words/followers.js";
import { obtain } from "../../support/maps.js";
import type { State } from "../automata/dfa.js";
import type { CompiledRule, Program } from "../compile/program.js";
import { pack } from "../tables/pack.js";
import type { Word } from "../terms/vocabulary.js";
import { quote } from "./escape.js";
import type { MachineView } from "./tables.js";
import type { Emitter } from "./values.js";

/** As the runtime's `Words` has it. */
function spell({ kind, text }: Word): string {
  if (kind === "rule") return ` ${text}`;
  return (kind === "keyword" ? "=" : "~") + JSON.stringify(text);
}

/** The module's words and then the other things that its tables say, and for each table the numbers of those in each state. */
interface WordLists {
  readonly all: readonly string[];
  readonly byRule: ReadonlyMap<CompiledRule, number[][]>;
}

const wordLists = new WeakMap<Program, WordLists>();

function listWords(program: Program): WordLists {
  const words = program.words!;
  const all = words.map(spell);
  const numbers = new Map<string, number>();
  const listIn = ({ edges, end, words: own = [] }: State, { encoding }: CompiledRule): number[] => {
    const values = union(edges.map(({ set }) => set)) as Interval[];
    const follows = [values, end !== undefined, encoding === "utf-8" ? utf8 : undefined] as const;
    const firsts = own.map((word) => words[word]!.firsts.flat());
    const others = wordsBeside(firsts, ...follows);
    const isExpected =
      !own.length && others.map((word) => word.slice(1)).join() === describeIntervals(...follows).join();
    return isExpected ? [] : [...own, ...others.map((word) => obtain(numbers, word, () => all.push(word) - 1))];
  };
  const byRule = new Map<CompiledRule, number[][]>();
  for (const compiled of program.rules) {
    const { machine } = compiled.recognizer;
    if (!compiled.root || machine.kind === "general") continue;
    byRule.set(
      compiled,
      machine.dfa.map((state) => listIn(state, compiled)),
    );
  }
  return { all, byRule };
}

const wordListsOf = (program: Program): WordLists => obtain(wordLists, program, () => listWords(program));

/** What all the start rules of a module share. */
export function describeWords({ program, naming }: Emitter) {
  const { words, rules } = program;
  if (!words) return undefined;
  const hasNetwork = rules.some(({ root, recognizer }) => root && recognizer.machine.kind === "general");
  return {
    name: naming.constant("commonWords"),
    list: wordListsOf(program).all.map(quote).join(", "),
    firsts: hasNetwork && {
      name: naming.constant("commonFirsts"),
      packed: quote(pack(words.map(({ firsts }) => firsts.flat()))),
    },
  };
}

export function describeVocabulary(
  { program, naming, runtime }: Emitter,
  compiled: CompiledRule,
  recognizer: MachineView,
) {
  if (!program.words) return undefined;
  const lists = wordListsOf(program).byRule.get(compiled);
  const engine = recognizer.accepts === "dfaAccepts" ? "dfa" : recognizer.engine;
  return {
    name: naming.constant(`${naming.ofRule(compiled.rule)}Vocabulary`),
    mismatch: `${runtime.use(`${engine}Mismatch`)}(${recognizer.tables}, text)`,
    lists: lists && quote(pack(lists).trimEnd()),
    network: recognizer.tables.split(",")[0],
    hasKeywords: program.words.some(({ kind, text }) => kind !== "rule" && text.length > 1),
  };
}
