// The code by which a builder that reads in one pass looks at the input and passes it.
// It is written out, with the position in a local variable: as calls, it took a third longer.

import { intersection, sizeOf } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import type { Dfa } from "../automata/dfa.js";
import type { HeadStart } from "../builders/head-starts.js";
import type { Program } from "../compile/program.js";
import type { Automaton, TextStep } from "../prediction/model.js";
import { holdsLetters, SMALL_LETTERS } from "../prediction/units.js";
import { typeName } from "../shape/names.js";
import { measure } from "../terms/measure.js";
import { plainProductions, reference } from "../terms/terms.js";
import { quote } from "./escape.js";
import type { Naming } from "./naming.js";
import type { RuntimeUse } from "./runtime.js";

/** A character's code, and in a comment the character if it is visible. */
function describeCode(code: number): string {
  return code > 0x20 && code < 0x7f ? `${code} /* ${String.fromCharCode(code)} */` : `${code}`;
}

const DIGITS_AND_LETTERS: CharSet = [[0x30, 0x39], ...SMALL_LETTERS];

/** As many as the digits alone. With fewer, most input would pay for the test and the call. */
const beginsManyWords = (set: CharSet): boolean => sizeOf(intersection(set, DIGITS_AND_LETTERS)) >= 10;

export class InputWriter {
  /** The constants for the sets of characters that were used. */
  readonly sets: { key: string; value: string }[] = [];
  private readonly program: Program;
  private readonly naming: Naming;
  private readonly runtime: RuntimeUse;
  private readonly tableName: () => string;
  private readonly hasTypes: boolean;
  private readonly setNames = new Map<string, string>();
  private ruleNames: Map<string, string> | undefined;

  constructor(program: Program, naming: Naming, runtime: RuntimeUse, tableName: () => string, hasTypes: boolean) {
    this.program = program;
    this.naming = naming;
    this.runtime = runtime;
    this.tableName = tableName;
    this.hasTypes = hasTypes;
  }

  /** Whether a unit of the set comes next, or with `isWanted` false, whether none does. */
  comesNext(set: CharSet, isWanted: boolean, at = "at"): string {
    return this.unlessAtEnd(isWanted ? `${at} < end && ` : `${at} >= end || `) + this.holds(set, at, isWanted);
  }

  /** Where the first character of most words settles it, a test of that spares the call. */
  option({ dfa, state }: Automaton, isOperand: boolean): string {
    const call = this.lookAhead("predict", this.numberOf(dfa, state), "at");
    const settled = dfa[state]!.edges.find(({ set, action }) => action && beginsManyWords(set));
    if (!settled) return call;
    const test = this.comesNext(intersection(settled.set, [[0, 0x7f]]), true);
    const option = `${test} ? ${settled.action!.prediction!.outcome} : ${call}`;
    return isOperand ? `(${option})` : option;
  }

  /** Passes the word of a head start with the variable `ahead`, and asks for the option from there. */
  optionAfter({ set, state }: HeadStart, test: Automaton, ahead: string): { statements: string[]; option: string } {
    const [after, before] = [state, test.state].map((one) => this.numberOf(test.dfa, one));
    const first = after === before ? `${before}` : `${ahead} > at ? ${after} : ${before}`;
    return { statements: [`let ${ahead} = at`, this.run(set, ahead)], option: this.lookAhead("predict", first, ahead) };
  }

  /** Those that are a character each, whatever comes beside them. */
  get wholeUnits(): CharSet {
    return [[0, this.program.readsBytes ? 0x7f : 0xd7ff]];
  }

  /** `isFirstKnown` says that a test has just seen the first unit. */
  statementsOf(step: Exclude<TextStep, { kind: "choose" }>, isFirstKnown: boolean): string[] {
    const giveUpIf = (test: string): string => `if (${test}) return ${this.runtime.use("stuck")}(cursor)`;
    if (step.kind === "run") return [this.run(step.set)];
    if (step.kind === "automaton")
      return [`at = ${this.lookAhead("textEnd", this.numberOf(step.dfa, step.state), "at")}`, giveUpIf("at < 0")];
    const { length } = step.sets;
    if (length === 1)
      return [
        isFirstKnown ? "at++" : giveUpIf(this.unlessAtEnd("at >= end || ") + this.holds(step.sets[0]!, "at++", false)),
      ];
    const tests = step.sets
      .map((set, index) => this.holds(set, index ? `at + ${index}` : "at", false))
      .slice(Number(isFirstKnown));
    return [giveUpIf(this.unlessAtEnd(`at + ${length} > end || `) + tests.join(" || ")), `at += ${length}`];
  }

  /** In bytes, a turn costs about as much as a look, so a run of letters takes two at a time. */
  private run(set: CharSet, at = "at"): string {
    const isDoubled = this.program.readsBytes && holdsLetters(set);
    return `while (${this.comesNext(set, true, at)}${isDoubled ? ` && ${this.holds(set, `++${at}`, true)}` : ""}) ${at}++`;
  }

  /** Bytes need no such test: the one at the end is in no set. */
  private unlessAtEnd(test: string): string {
    return this.program.readsBytes ? "" : test;
  }

  private unitAt(at: string): string {
    if (this.program.readsBytes) return `bytes[${at}]${this.hasTypes ? "!" : ""}`;
    return `${this.runtime.use("codeAt")}(input, ${at})`;
  }

  private holds(set: CharSet, at: string, isWanted: boolean): string {
    const code = this.unitAt(at);
    const codes = set.every(([first, last]) => first === last) ? set.map(([first]) => first) : [];
    const [one, other] = codes;
    const compare = (value: string, wanted: number): string =>
      `${value} ${isWanted ? "===" : "!=="} ${describeCode(wanted)}`;
    if (codes.length === 1) return compare(code, one!);
    // The two cases of a letter differ in one bit.
    if (codes.length === 2 && (one! ^ other!) === 32) return compare(`(${code} | 32)`, other!);
    return `${this.nameOf(set)}[${code}] === ${Number(isWanted)}`;
  }

  /** In the table that has all the automata. */
  private numberOf(dfa: Dfa, state: number): number {
    return this.program.predictions!.starts.get(dfa)! + state;
  }

  private lookAhead(job: string, first: number | string, at: string): string {
    return `${this.runtime.use(job)}(${this.tableName()}, ${first}, input, ${at}, ${this.program.readsBytes ? "bytes" : "end"})`;
  }

  /** After a rule that is that set, if there is one. */
  private nameOf(set: CharSet): string {
    return obtain(this.setNames, String(set), () => {
      this.ruleNames ??= this.findRuleNames();
      const key = this.naming.constant(`setOf${typeName(this.ruleNames.get(String(set)) ?? "characters")}`);
      const ranges = String.fromCharCode(...set.flat());
      const create = this.runtime.use(this.program.readsBytes ? "byteSet" : "characterSet");
      this.sets.push({ key, value: `/* @__PURE__ */ ${create}(${quote(ranges)})` });
      return key;
    });
  }

  private findRuleNames(): Map<string, string> {
    const { grammar, rules } = this.program;
    const { oneOf } = measure(
      plainProductions(grammar),
      rules.map(({ rule }) => rule.id),
    );
    return new Map(grammar.rules.toReversed().map(({ id, name }) => [String(oneOf(reference(id))), name]));
  }
}
