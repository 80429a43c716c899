import type { CharSet, Rule } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import { findFirsts } from "../terms/characters.js";
import { type Measures, type Property, sum } from "../terms/measure.js";
import { children, type RepeatTerm, reference, type Term } from "../terms/terms.js";
import type { Budgets } from "./budgets.js";
import { attempt, DEAD, NfaBuilder, type Node, turnsOf, Unsuited } from "./nfa.js";

/** Automata that call each other, for the general engine. */
export interface Network {
  readonly nodes: readonly Node[];
  /** By production, the node that starts it. */
  readonly entries: ReadonlyMap<number, number>;
  /** By the node that starts it, how each term that is called can begin. */
  readonly beginnings: ReadonlyMap<number, Beginning>;
  /** Whether it is for finding the first parse. */
  readonly derives: boolean;
}

export interface Beginning {
  readonly firsts: CharSet;
  readonly canBeEmpty: boolean;
}

export interface NetworkRequest {
  readonly measures: Measures;
  readonly starts: readonly number[];
  /** Set if the network is to find the first parse: the rules that must not contain themselves, each with its bit. */
  readonly cyclic: ReadonlyMap<Rule, number> | undefined;
  readonly budgets: Budgets;
}

/** Small rules are inlined, if that fits: within one frame the chart is linear, whatever the ambiguity. */
export function buildNetwork(request: NetworkRequest): Network {
  const { inlineCost, nodesPerRule } = request.budgets;
  const nodeLimit = nodesPerRule * request.measures.productions.length;
  const network = attempt(() => new NetworkBuilder(request, inlineCost, nodeLimit).buildAll());
  return network instanceof Unsuited ? new NetworkBuilder(request, -1, Infinity).buildAll() : network;
}

/** Whether a term has a count whose number is read before the term. That is always in the same rule. */
function usesOuterNumber(term: Term): boolean {
  const termsIn = (outer: Term): Term[] => [outer, ...children(outer).flatMap(termsIn)];
  const terms = termsIn(term);
  const own = new Set(terms.map((inner) => (inner.kind === "literal" ? inner.numberEdge?.number : undefined)));
  return terms.some((inner) => inner.kind === "repeat" && inner.times !== undefined && !own.has(inner.times));
}

class NetworkBuilder extends NfaBuilder {
  private readonly request: NetworkRequest;
  private readonly inlineCost: number;
  /** Roughly, in nodes. */
  private readonly size: Property<number>;
  private readonly hasCounter: Property<boolean>;
  private readonly firsts: Property<CharSet>;
  private readonly beginnings = new Map<number, Beginning>();
  private readonly entries = new Map<Term, number>();
  private readonly inlined = new Map<string, number>();
  /** Wrappers that stand for a call to the term inside. */
  private readonly called = new Map<Term, Term>();

  constructor(request: NetworkRequest, inlineCost: number, nodeLimit: number) {
    super(request.measures, nodeLimit);
    this.request = request;
    this.inlineCost = inlineCost;
    this.size = this.measures.define(Infinity, (term, of) => {
      if (this.measures.oneOf(term)) return 1;
      if (term.kind === "literal") return term.chars.length;
      const isCall = (part: Term): boolean => part.kind === "reference" && !this.isWorthInlining(part.rule, of(part));
      const size = Math.max(1, sum(children(term).map((part) => (isCall(part) ? 1 : of(part)))));
      return term.kind === "repeat" ? size * (this.isCounted(term) ? 1 : turnsOf(term)) : size;
    });
    this.hasCounter = this.measures.anywhere((term) => this.isCounted(term));
    this.firsts = findFirsts(this.measures);
  }

  buildAll(): Network {
    const entries = new Map(this.request.starts.map((start) => [start, this.entryOf(reference(start))]));
    this.complete();
    return { nodes: this.nodes, entries, beginnings: this.beginnings, derives: this.request.cyclic !== undefined };
  }

  protected translate(term: Term, next: number, ifEmpty: number): number {
    const callee = this.called.get(term);
    if (callee) return this.call(callee, next, ifEmpty);
    if (term.kind === "repeat") return this.repeat(term, next, ifEmpty);
    if (term.kind !== "reference" || this.measures.oneOf(term)) return this.expand(term, next, ifEmpty);
    const isLast = this.nodes[next]!.kind === "finish" && (ifEmpty === next || ifEmpty === DEAD);

    return (isLast || this.isWorthInlining(term.rule, this.size(term))) && !this.bitOf(term)
      ? this.inline(term.rule, next, ifEmpty)
      : this.call(term, next, ifEmpty);
  }

  /** The first use of a rule is free, and each other costs a copy. */
  private isWorthInlining(production: number, size: number): boolean {
    return !this.measures.cycleOf(production) && size * (this.measures.usesOf(production) - 1) <= this.inlineCost;
  }

  private bitOf(term: Term): number {
    return (term.kind === "reference" && this.request.cyclic?.get(this.measures.productions[term.rule]!.rule)) || 0;
  }

  private inline(production: number, next: number, ifEmpty: number): number {
    const { rule, body } = this.measures.productions[production]!;
    // It is the recognizer that is asked about errors.
    const part = this.request.cyclic || rule.origin === "core" ? undefined : rule.name;
    return obtain(this.inlined, `${production} ${next} ${ifEmpty}`, () =>
      this.later(() => {
        this.part = part;
        return this.build(body, next, ifEmpty);
      }),
    );
  }

  private call(callee: Term, next: number, ifEmpty: number): number {
    const entry = this.entryOf(callee);
    this.beginnings.set(entry, { firsts: this.firsts(callee), canBeEmpty: this.measures.shortest(callee) === 0 });
    return this.share({ kind: "call", entry, next, nextIfEmpty: ifEmpty });
  }

  private entryOf(callee: Term): number {
    const finish = this.share({ kind: "finish", bit: this.bitOf(callee) });
    if (callee.kind === "reference") return this.inline(callee.rule, finish, finish);
    return obtain(this.entries, callee, () => this.later(() => this.build(callee, finish, finish)));
  }

  /** A repeat around a count of an outer number is unrolled: a called rule could not see the number. */
  private isCounted(term: Term): boolean {
    if (term.kind !== "repeat") return false;
    return (
      term.times !== undefined || (turnsOf(term) > this.request.budgets.unrolledTurns && !usesOuterNumber(term.item))
    );
  }

  private repeat(term: RepeatTerm, next: number, ifEmpty: number): number {
    const { max, item: body } = term;
    // Empty turns change no verdict.
    const min = this.request.cyclic || this.measures.shortest(body) ? term.min : 0;
    const isCounted = this.isCounted({ ...term, min });
    // A reading has one count, so a counted repeat within another needs a frame of its own.
    const isCalled = isCounted
      ? this.hasCounter(body)
      : turnsOf(term) > 1 && this.size(term) > Math.max(this.inlineCost, 64) && !usesOuterNumber(body);
    const item: Term = isCalled ? { kind: "sequence", items: [body] } : body;
    if (isCalled) this.called.set(item, body);
    if (!isCounted || term.times !== undefined) return this.expand({ ...term, min, item }, next, ifEmpty);
    const optional: RepeatTerm = { ...term, min: 0, max: max - min, item, ...(min > 0 && { continues: true }) };
    const optionalTurns = (empty: number): number =>
      max === Infinity ? this.expand(optional, next, empty) : this.countedTurns(optional, next, empty);
    if (min === 0) return optionalTurns(ifEmpty);
    return this.count("oweTurns", min, this.owedTurns({ ...term, item }, optionalTurns(next), optionalTurns(ifEmpty)));
  }

  /** A loop for up to `max` turns that each read something. */
  private countedTurns(repeat: RepeatTerm, next: number, ifEmpty: number): number {
    if (repeat.max === 0) return this.stop(repeat, ifEmpty);
    const head = this.placeholder();
    const turn = this.count("countUp", repeat.max, this.build(repeat.item, head, DEAD));
    const stop = this.count("clearCount", 0, this.stop(repeat, next));
    this.nodes[head] = { kind: "split", options: [this.laterTurn(repeat, turn), stop] };
    return this.split([this.firstTurn(repeat, turn), this.stopAtOnce(repeat, ifEmpty)]);
  }
}
