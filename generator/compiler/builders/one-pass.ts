/**
 * Plans builders that read the input themselves, with no engine before them. For
 *
 *   pair = key [ OWS "=" value ] OWS
 *
 * the builder has such questions as where `key` ends and whether the option is taken. Each
 * gets tags in a copy of the rule, and `prediction/` looks ahead from those for an answer that holds in the first parse.
 * A rule gets such builders if every one of its questions has an answer.
 */

import { ALL_CHARACTERS } from "../../grammar/charset.js";
import type { Rule } from "../../grammar/model.js";
import { reachable } from "../../support/cycles.js";
import { obtain } from "../../support/maps.js";
import type { Budgets } from "../automata/budgets.js";
import { findCyclicRules } from "../automata/cyclic.js";
import type { Dfa } from "../automata/dfa.js";
import { buildNetwork, type Network } from "../automata/network.js";
import { attempt, Unsuited } from "../automata/nfa.js";
import type { Question } from "../prediction/explore.js";
import { Predictor } from "../prediction/predictor.js";
import { stepsOf, testOf } from "../prediction/steps.js";
import { Units } from "../prediction/units.js";
import { type Capture, type Shapes, unconverted } from "../shape/model.js";
import { type PlainText, plainTextOf } from "../shape/values/plain.js";
import { measure } from "../terms/measure.js";
import { children, mapChildren, type RepeatTerm, referencesIn, sequence, type Term } from "../terms/terms.js";
import { repaysCopying } from "./bytes.js";
import { type Block, type Builder, type BuilderPlan, captureAt, type Root, type Test } from "./model.js";
import { NOTHING, OFFSET, optionTag, Planner } from "./planner.js";
import { definingProduction } from "./recursion.js";

export interface OnePassSettings {
  readonly isUtf8: boolean;
  /** Whether results hold offsets from before the match, which a copy of it would not have. */
  readonly needsOuterOffsets: boolean;
  readonly budgets: Budgets;
}

/** A term with the tags of its questions, and its instructions once those are answered. */
interface Planned {
  readonly term: Term;
  block(units: Units): Block;
}

/** A question, in the builder with this copy of a production. */
interface Asked {
  readonly owner: number;
  /** @throws Unsuited */
  answer(predictor: Predictor): void;
}

/** A rule whose values go to the object around it is written out in that one's builder, up to this many values. */
const MOST_VALUES_INLINED = 200;

/** Lookahead cannot count, so repeats up to this long are spelled out for it. */
const MOST_TURNS_UNROLLED = 64;

/** A plan for those of the results that can have one, and for the others, why not. */
export function planOnePass(
  shapes: Shapes,
  settings: OnePassSettings,
): { plan: BuilderPlan; obstacles: Map<Rule, string> } {
  const obstacles = new Map<Rule, string>();
  for (let { results } = shapes; ; results = results.filter(({ rule }) => !obstacles.has(rule))) {
    const plan = new OnePassPlanner({ ...shapes, results }, shapes.productions, []).plan(settings, obstacles);
    if (plan) return { plan, obstacles };
  }
}

class OnePassPlanner extends Planner {
  protected readonly isOnePass = true;
  private readonly questions: Asked[] = [];
  private readonly bodies = new Map<Builder, Planned>();
  private readonly optionLookaheads: Dfa[] = [];
  private hasList = false;
  private owner = 0;
  private tagCount = 0;

  plan(settings: OnePassSettings, obstacles: Map<Rule, string>): BuilderPlan | undefined {
    const roots = this.planRoots();
    if (!roots.length) return { roots, builders: [], productions: this.productions, readsBytes: false };
    const network = this.networkOf(roots, settings.budgets);
    this.answerQuestions(roots, new Predictor(network, settings.isUtf8, settings.budgets.prediction), obstacles);
    if (roots.some(({ rule }) => obstacles.has(rule))) return undefined;
    const { hasList, optionLookaheads } = this;
    const nests = this.nestedOptions.size > 0;
    const readsBytes = !settings.needsOuterOffsets && repaysCopying({ network, nests, hasList, optionLookaheads });
    const units = new Units(settings.isUtf8, readsBytes);
    for (const [builder, { block }] of this.bodies) builder.body = block(units);
    const outlineOf = this.createOutliner();
    const outlined = roots.map((root, index) => ({
      ...root,
      production: outlineOf(this.shapes.results[index]!.production),
    }));
    return { roots: outlined, builders: this.builders, productions: this.productions, readsBytes };
  }

  private reachedFrom(starts: readonly number[]): number[] {
    return reachable(starts, (id) => referencesIn(this.productions[id]!.body));
  }

  private networkOf(roots: readonly Root[], budgets: Budgets): Network {
    const starts = roots.map(({ production }) => production);
    const measures = measure(this.productions, starts);
    return buildNetwork({
      measures,
      starts,
      // As calls, such rules show as a recursion that reads nothing.
      cyclic: new Map([...findCyclicRules(measures, this.reachedFrom(starts))].map((rule) => [rule, 1])),
      budgets: { ...budgets, unrolledTurns: MOST_TURNS_UNROLLED },
    });
  }

  private answerQuestions(roots: readonly Root[], predictor: Predictor, obstacles: Map<Rule, string>): void {
    const reached = roots.map(({ production }) => new Set(this.reachedFrom([production])));
    for (const { owner, answer } of this.questions) {
      const waiting = roots.filter(({ rule }, index) => reached[index]!.has(owner) && !obstacles.has(rule));
      const outcome = waiting.length ? attempt(() => answer(predictor)) : undefined;
      if (!(outcome instanceof Unsuited)) continue;
      const reason = `in "${this.productions[owner]!.rule.name}", ${outcome.reason}`;
      for (const { rule } of waiting) obstacles.set(rule, reason);
    }
  }

  protected planBuilder(builder: Builder, body: Term, copy: number): Term {
    this.owner = copy;
    const planned = this.planTerm(body);
    this.bodies.set(builder, planned);
    return planned.term;
  }

  /** Gives the question's tags as terms, and a way to get its answer later. */
  private ask<Answer>(
    asks: Question["asks"],
    answers: number,
    solve: (predictor: Predictor, question: Question) => Answer,
  ) {
    const [tag, ...answerTags] = Array.from({ length: answers + 1 }, () => this.tagCount++);
    const termOf = (one: number): Term => ({ kind: "tag", tag: one });
    let found: Answer;
    this.questions.push({
      owner: this.owner,
      answer(predictor) {
        found = solve(predictor, { tag: tag!, answerTags, asks });
      },
    });
    return { here: termOf(tag!), answers: answerTags.map(termOf), answer: (): Answer => found };
  }

  private askOption(options: number, inDoubt: number) {
    const { here, answers, answer } = this.ask("option", options, (predictor, question) => {
      const lookahead = predictor.chooseOption(question, inDoubt);
      this.optionLookaheads.push(lookahead.dfa);
      return lookahead;
    });
    const test = (units: Units): Test => testOf(answer().dfa, options, units);
    return { here, answers, test, order: (): readonly number[] => answer().order };
  }

  /** No rule that comes to this term is left, so nothing need stand for it. */
  private refuse(reason: string): Planned {
    const answer = (): never => {
      throw new Unsuited(reason);
    };
    // It costs nothing to find, so it goes first.
    this.questions.unshift({ owner: this.owner, answer });
    return { term: NOTHING, block: () => [] };
  }

  private planTerm(term: Term): Planned {
    if (!this.measures.hasTags(term) || this.measures.shortest(term) === Infinity) return this.planText(term);
    const found = captureAt(this.shapes, term);
    if (found) return this.planCapture(found.capture, found.inner);
    switch (term.kind) {
      case "choice":
        return this.planChoice(this.joinTexts(term.items, (items) => ({ kind: "choice", items })));
      case "repeat":
        return this.planRepeat(term);
      case "reference": {
        if (this.ownCaptures(term) > MOST_VALUES_INLINED) return this.refuse("a list is recursive, or very long");
        const { term: body, block } = this.planTerm(this.productions[term.rule]!.body);
        return { term: { ...term, rule: this.copy(term.rule, body) }, block };
      }
      default: {
        const parts = this.joinTexts(children(term), sequence).map((item) => this.planTerm(item));
        return {
          term: sequence(parts.map((part) => part.term)),
          block: (units) => parts.flatMap(({ block }) => block(units)),
        };
      }
    }
  }

  /** Makes one term of each row of terms that give no value. */
  private joinTexts(terms: readonly Term[], join: (terms: Term[]) => Term): Term[] {
    const rows: Term[][] = [];
    for (const term of terms) {
      const last = rows.at(-1);
      if (last && !this.measures.hasTags(last[0]!) && !this.measures.hasTags(term)) last.push(term);
      else rows.push([term]);
    }
    return rows.map((row) => (row.length > 1 ? join(row) : row[0]!));
  }

  private planText(term: Term, plain: PlainText = { characters: ALL_CHARACTERS }): Planned {
    const { shortest, longest } = this.measures;
    if (shortest(term) === 0 && longest(term) === 0) return { term, block: () => [] };
    const { here, answers, answer } = this.ask("end", 1, (predictor, question) => predictor.findEnd(question));
    return {
      term: sequence([here, shortest(term) === Infinity ? NOTHING : term, ...answers]),
      block: (units) => stepsOf(answer(), units, plain),
    };
  }

  private planCapture({ field, shape, decides }: Capture, inner: Term): Planned {
    const decision: Block = decides ? [{ kind: "decide", variant: decides }] : [];
    const object = unconverted(shape);
    const decoding = field && object.kind === "text" && !this.measures.hasTags(inner) ? object.decoding : undefined;
    const plain = decoding && plainTextOf(decoding);
    const assigning = (builder: Builder | undefined, within: Block): Block =>
      field
        ? [...decision, { kind: "assign", field, shape, builder, inner: within, isMostlyPlain: plain !== undefined }]
        : [...decision, ...within];
    if (field && object.kind === "object" && inner.kind === "reference") {
      const { builder, copy } = this.namedBuilder(object, inner.rule);
      return { term: { ...inner, rule: copy }, block: () => assigning(builder, []) };
    }
    const { term, block } = plain ? this.planText(inner, plain) : this.planTerm(inner);
    if (!field || object.kind !== "object") return { term, block: (units) => assigning(undefined, block(units)) };
    return { term, block: (units) => assigning(this.unnamedBuilder(object, block(units)), []) };
  }

  /** `wrap` makes the term from those of the options. */
  private planChoice(
    items: readonly Term[],
    wrap = (options: Term[]): Term => ({ kind: "choice", items: options }),
  ): Planned {
    const { shortest } = this.measures;
    const live = items.filter((item) => shortest(item) < Infinity);
    if (live.length === 1) return this.planTerm(live[0]!);
    const { here, answers, test, order } = this.askOption(live.length, live.length - 1);
    const options = live.map((item) => this.planTerm(item));
    return {
      term: sequence([here, wrap(options.map(({ term }, index) => sequence([answers[index]!, term])))]),
      block: (units) => [
        { kind: "choose", test: test(units), options: order().map((at) => options[at]!.block(units)) },
      ],
    };
  }

  private planRepeat(repeat: RepeatTerm): Planned {
    const { min, max, item, times } = repeat;
    if (min === 1 && max === 1) return this.planTerm(item);
    if (max === 1) {
      return this.planChoice([item, { ...repeat, max: 0 }], ([present, absent]) => ({
        kind: "choice",
        items: [{ kind: "sequence", items: [present!], isNonEmpty: true }, absent!],
      }));
    }
    if (times !== undefined) return this.refuse("it counts");
    if (this.measures.shortest(item) === 0) return this.refuse("a turn of a list can be empty");
    const turn = this.planTerm(item);
    const loop = (units: Units, test?: Test): Block => [
      { kind: "loop", options: [turn.block(units)], test, turns: { min, max } },
    ];
    if (min === max) return { term: { ...repeat, item: turn.term }, block: loop };
    this.hasList = true;
    const { here, answers, test } = this.askOption(2, 0);
    const [stop, again] = answers;
    const turns: Term = { ...repeat, item: sequence([again!, turn.term, here]) };
    return { term: sequence([...(min === 0 ? [here] : []), turns, stop!]), block: (units) => loop(units, test(units)) };
  }

  /**
   * An outline has no tags but those that announce a nested value. Its table tells which part an error is in, and where
   * the values start that are too deep for the call stack.
   */
  private createOutliner(): (production: number) => number {
    const { shapes, measures } = this;
    const copies = new Map<number, number>();
    const outline = (term: Term): Term => {
      if (!measures.hasTags(term)) return term;
      if (term.kind === "reference") return { ...term, rule: obtain(copies, term.rule, () => this.copy(term.rule)) };
      const { capture, inner } = captureAt(shapes, term) ?? {};
      if (!capture || !inner) return mapChildren(term, outline);
      const { kind } = unconverted(capture.shape);
      if (!capture.field || kind === "label" || inner.kind !== "reference") return outline(inner);
      const option = kind === "object" ? this.nestedOptions.get(definingProduction(shapes, inner.rule)) : undefined;
      const announcement = option === undefined ? [] : [optionTag(option), OFFSET];
      return sequence([...announcement, { ...(outline(inner) as typeof inner), isPart: true }]);
    };
    const done = new Set<number>();
    return (production: number): number => {
      const start = obtain(copies, production, () => this.copy(production));
      for (const [original, copy] of copies) {
        if (!done.has(original)) this.setBody(copy, outline(shapes.productions[original]!.body));
        done.add(original);
      }
      return start;
    };
  }
}
