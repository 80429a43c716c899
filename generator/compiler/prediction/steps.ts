/**
 * Writes a lookahead as the simplest code that will do. An option that shows in one unit is a test of that unit.
 *
 * For a text, it writes the likeliest way through the automaton as plain tests and loops, which V8 runs much faster than a call
 * with a table. Wherever the input leaves that way, the automaton takes over. For `token / quoted-string`:
 *
 *   if a tchar comes next, take it and any more of them; else run the automaton
 */

import { difference, intersection, union } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import type { Dfa, Edge } from "../automata/dfa.js";
import type { PlainText } from "../shape/values/plain.js";
import type { Automaton, NextUnit, TextStep } from "./model.js";
import type { Units } from "./units.js";

/** A keyword with more characters than this is less code as an automaton, and about as quick. */
const MOST_UNITS_TAKEN = 8;

/** The way is followed through this many tests, beyond which it is no longer likely. */
const MOST_TESTS = 2;

/** Nor is it followed through more states than this, three times a date's, since each is more code and a call deeper. */
const MOST_STATES_PASSED = 100;

/** A choice between so few short texts, as in `"0" %x31-39 / "1" %x30-32`, is written out whole. */
const MOST_SHORT_WAYS = 3;

/** Grammars list most letters where they expect most text. */
const breadthOf = ({ set }: Edge): number =>
  set.reduce((sum, [first, last]) => sum + Math.min(last, 0x7f) - Math.min(first, 0x80) + 1, 0);

export function testOf(dfa: Dfa, optionCount: number, units: Units): NextUnit | Automaton {
  const { edges } = dfa[0]!;
  const set = union(edges.map((edge) => edge.set));
  const isOneLook = optionCount === 2 && edges.every(({ action }) => action) && units.isExact(set);
  return isOneLook ? { kind: "next", set: units.around(set) } : { kind: "automaton", dfa, state: 0 };
}

/** Only plain text is passed without the automaton. */
export function stepsOf(dfa: Dfa, units: Units, { characters, quote }: PlainText): TextStep[] {
  return new StepPlanner(dfa, units, characters).from(0, [], MOST_TESTS, quote);
}

const ifNext = (set: CharSet, steps: readonly TextStep[], otherwise: readonly TextStep[]): TextStep[] => [
  { kind: "choose", test: { kind: "next", set }, options: [otherwise, steps] },
];

/** Takes a unit of the set, and goes on with the steps. */
function taking(set: CharSet, steps: readonly TextStep[]): TextStep[] {
  const [first, ...others] = steps;
  return first?.kind === "take"
    ? [{ kind: "take", sets: [set, ...first.sets] }, ...others]
    : [{ kind: "take", sets: [set] }, ...steps];
}

/** What there is to do in a state, short of following one of its edges. */
interface Stay {
  readonly run: TextStep[];
  /** The edges that are left after the run, and their characters. */
  readonly onward: readonly Edge[];
  readonly leaving: CharSet;
  readonly canEnd: boolean;
  /** Leaves those characters to the automaton, and any other too if the text cannot end here. */
  handOver(set: CharSet): TextStep[];
}

class StepPlanner {
  private readonly dfa: Dfa;
  private readonly units: Units;
  private readonly plain: CharSet;

  constructor(dfa: Dfa, units: Units, plain: CharSet) {
    this.dfa = dfa;
    this.units = units;
    this.plain = plain;
  }

  from(state: number, passed: readonly number[], testsLeft: number, quote?: CharSet): TextStep[] {
    const stay = passed.length < MOST_STATES_PASSED && this.stayIn(state, this.plain);
    if (!stay) return [{ kind: "automaton", dfa: this.dfa, state }];
    const { run, onward, leaving, canEnd } = stay;
    const quoted = quote && !run.length ? this.quotedFrom(onward, quote) : undefined;
    const unlikely = (set: CharSet): TextStep[] =>
      quote && quoted ? ifNext(quote, quoted, stay.handOver(difference(set, quote))) : stay.handOver(set);

    const ways = onward
      .filter((edge) => !edge.action && ![state, ...passed].includes(edge.target) && this.unitsOf(edge).length)
      .sort((a, b) => breadthOf(b) - breadthOf(a));
    const [likeliest] = ways;
    if (!likeliest) return [...run, ...unlikely(leaving)];
    const shortChoice = canEnd || !testsLeft ? undefined : this.shortChoice(ways, leaving, [...passed, state]);
    if (shortChoice) return [...run, ...shortChoice];

    const set = this.unitsOf(likeliest);
    const others = difference(leaving, set);
    const isForced = !canEnd && !others.length;
    const isLikely =
      isForced || (testsLeft > 0 && (run.length ? !canEnd : breadthOf(likeliest) > 2 || onward.length <= 2));
    if (!isLikely) return [...run, ...unlikely(leaving)];

    const after = this.from(likeliest.target, [...passed, state], testsLeft - Number(!isForced));
    const [first] = after;
    if (first?.kind === "automaton" || (first?.kind === "take" && first.sets.length === MOST_UNITS_TAKEN))
      return [...run, ...unlikely(leaving)];
    return [...run, ...(isForced ? taking(set, after) : ifNext(set, taking(set, after), unlikely(others)))];
  }

  private unitsOf({ set }: Edge): CharSet {
    return this.units.within(intersection(set, this.plain));
  }

  /** Undefined where the text can end before some characters only, since the automaton has to say which. */
  private stayIn(state: number, runs: CharSet): Stay | undefined {
    const { dfa, units } = this;
    const { edges, end } = dfa[state]!;
    const canEnd = Boolean(end) && !difference(units.firstValues, union(edges.map(({ set }) => set))).length;
    if (!canEnd && (end || edges.some(({ action }) => action))) return undefined;
    const onward = edges.filter(({ action }) => !action?.prediction?.isLast);
    const loop = intersection(onward.find(({ target, action }) => target === state && !action)?.set ?? [], runs);
    const looping = units.isExact(loop) ? units.around(loop) : units.within(loop);
    const rest: TextStep[] = [{ kind: "automaton", dfa, state }];
    return {
      run: looping.length ? [{ kind: "run", set: looping }] : [],
      onward,
      leaving: difference(union(onward.map(({ set }) => set)), units.isExact(loop) ? loop : looping),
      canEnd,
      handOver: (set) => (!canEnd ? rest : set.length ? ifNext(units.around(set), rest, []) : []),
    };
  }

  /** Plain characters between two quotes. */
  private quotedFrom(edges: readonly Edge[], quote: CharSet): TextStep[] | undefined {
    const afterQuote = (from: readonly Edge[], runs: CharSet): Stay | undefined => {
      const edge = from.find(({ set, action }) => !action && intersection(set, quote).length);
      return edge && this.stayIn(edge.target, runs);
    };
    const inside = afterQuote(edges, this.plain);
    const outside = inside && !inside.canEnd ? afterQuote(inside.onward, []) : undefined;
    if (!inside || !outside?.canEnd) return undefined;
    const closing = taking(quote, outside.handOver(outside.leaving));
    return [
      { kind: "take", sets: [quote], opensQuotes: true },
      ...inside.run,
      ...ifNext(quote, closing, inside.handOver(inside.leaving)),
    ];
  }

  /** If each way is a few units and no more. */
  private shortChoice(ways: readonly Edge[], leaving: CharSet, passed: readonly number[]): TextStep[] | undefined {
    const sets = ways.map((way) => this.unitsOf(way));
    if (ways.length < 2 || ways.length > MOST_SHORT_WAYS || difference(leaving, union(sets)).length) return undefined;
    const options = ways.map(({ target }, index) => taking(sets[index]!, this.from(target, passed, 0)));
    const isShort = ([only, ...others]: TextStep[]): boolean =>
      only?.kind === "take" && only.sets.length <= MOST_UNITS_TAKEN && !others.length;
    if (!options.every(isShort)) return undefined;
    return options.reduceRight((otherwise, option, index) => ifNext(sets[index]!, option, otherwise));
  }
}
