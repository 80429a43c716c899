import type { CharSet, Rule } from "../grammar/model.js";
import { numberOf, obtain } from "../support/maps.js";
import { type Measures, type Property, sum } from "../terms/measure.js";
import { children, type Guard, type RepeatTerm, reference, type Term } from "../terms/terms.js";
import type { Budgets } from "./budgets.js";
import { type Dfa, plainState } from "./dfa.js";
import { attempt, DEAD, NfaBuilder, type Node, turnsOf, Unsuited } from "./nfa.js";
import { createTokenizer } from "./tokens.js";

/** Automata that call each other, for the general engine. A scan node reads with one of the tokens. */
export interface Network {
  readonly nodes: readonly Node[];
  readonly tokens: readonly Dfa[];
  readonly guards: readonly Guard[];
  /** By production, the node that starts it. */
  readonly entries: ReadonlyMap<number, number>;
}

export interface NetworkRequest {
  readonly measures: Measures;
  readonly starts: readonly number[];
  /** Set if the network is to find the first parse: the rules that must not contain themselves, each with its bit. */
  readonly cyclic: ReadonlyMap<Rule, number> | undefined;
  readonly budgets: Budgets;
}

/** Inlines as much as fits: within one frame the engine is linear, whatever the ambiguity. */
export function buildNetwork(request: NetworkRequest): Network {
  const tokenOf = createTokenizer(request.measures, request.cyclic ? "scan" : "decide", request.budgets);
  const { inlineCosts, networkNodes, nodesPerRule } = request.budgets;
  const nodeLimit = Math.min(networkNodes, nodesPerRule * request.measures.productions.length);
  for (const inlineCost of inlineCosts) {
    const network = attempt(() => new NetworkBuilder(request, tokenOf, inlineCost, nodeLimit).buildAll());
    if (!(network instanceof Unsuited)) return network;
  }
  return new NetworkBuilder(request, tokenOf, -1, Infinity).buildAll();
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
  private readonly tokenOf: Property<Dfa | undefined>;
  private readonly inlineCost: number;
  /** Roughly, in nodes. */
  private readonly size: Property<number>;
  private readonly hasCounter: Property<boolean>;
  private readonly tokens = new Map<Dfa, number>();
  private readonly characters = new Map<string, Dfa>();
  private readonly entries = new Map<Term, number>();
  private readonly inlined = new Map<string, number>();
  /** Wrappers that stand for a call to the term inside. */
  private readonly called = new Map<Term, Term>();

  constructor(request: NetworkRequest, tokenOf: Property<Dfa | undefined>, inlineCost: number, nodeLimit: number) {
    super(request.measures, nodeLimit);
    this.request = request;
    this.tokenOf = tokenOf;
    this.inlineCost = inlineCost;
    this.size = this.measures.define(Infinity, (term, of) => {
      const isCall = (part: Term): boolean => part.kind === "reference" && !this.isWorthInlining(part.rule, of(part));
      const size = Math.max(1, sum(children(term).map((part) => (isCall(part) ? 1 : of(part)))));
      return term.kind === "repeat" ? size * Math.min(turnsOf(term), request.budgets.unrolledTurns) : size;
    });
    this.hasCounter = this.measures.define(false, (term, of) => this.isCounted(term) || children(term).some(of));
  }

  buildAll(): Network {
    const entries = new Map(this.request.starts.map((start) => [start, this.entryOf(reference(start))]));
    this.complete();
    return { nodes: this.nodes, tokens: [...this.tokens.keys()], guards: [...this.guards.keys()], entries };
  }

  protected translate(term: Term, next: number, ifEmpty: number): number {
    const callee = this.called.get(term);
    if (callee) return this.call(callee, next, ifEmpty);
    const token = this.measures.oneOf(term) ? undefined : this.tokenOf(term);
    if (token) {
      const { edges, end } = token[0]!;
      const rule = term.kind === "reference" ? this.measures.productions[term.rule]!.rule : undefined;
      const part = rule?.origin === "core" ? undefined : rule?.name;
      return this.split([edges.length ? this.scan(token, next, part) : DEAD, end ? ifEmpty : DEAD]);
    }
    if (term.kind === "repeat") return this.repeat(term, next, ifEmpty);
    if (term.kind !== "reference" || this.measures.oneOf(term)) return this.expand(term, next, ifEmpty);
    const isLast = this.nodes[next]!.kind === "finish" && (ifEmpty === next || ifEmpty === DEAD);

    return (isLast || this.isWorthInlining(term.rule, this.size(term))) && !this.bitOf(term)
      ? this.inline(term.rule, next, ifEmpty)
      : this.call(term, next, ifEmpty);
  }

  protected override read(set: CharSet, next: number): number {
    const step = { target: 1, action: undefined };
    const dfa = obtain(this.characters, String(set), () => [plainState([{ set, ...step }]), plainState([], step)]);
    return this.scan(dfa, next, undefined);
  }

  private scan(dfa: Dfa, next: number, part: string | undefined): number {
    return this.share({ kind: "scan", token: numberOf(this.tokens, dfa), next, part });
  }

  /** The first use of a rule is free, and each other costs a copy. */
  private isWorthInlining(production: number, size: number): boolean {
    return !this.measures.cycleOf(production) && size * (this.measures.usesOf(production) - 1) <= this.inlineCost;
  }

  private bitOf(term: Term): number {
    return (term.kind === "reference" && this.request.cyclic?.get(this.measures.productions[term.rule]!.rule)) || 0;
  }

  private inline(production: number, next: number, ifEmpty: number): number {
    const key = `${production} ${next} ${ifEmpty}`;
    return obtain(this.inlined, key, () => this.expand(reference(production), next, ifEmpty));
  }

  private call(callee: Term, next: number, ifEmpty: number): number {
    return this.share({ kind: "call", entry: this.entryOf(callee), next, nextIfEmpty: ifEmpty });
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
    const optional: RepeatTerm = { ...term, min: 0, max: max - min, item };
    const optionalTurns = (empty: number): number =>
      max === Infinity ? this.expand(optional, next, empty) : this.countedTurns(optional, next, empty);
    if (min === 0) return optionalTurns(ifEmpty);
    return this.count("oweTurns", min, this.owedTurns(item, optionalTurns(next), optionalTurns(ifEmpty)));
  }

  /** A loop for up to `max` turns that each read something. */
  private countedTurns(repeat: RepeatTerm, next: number, ifEmpty: number): number {
    if (repeat.max === 0) return ifEmpty;
    return this.loop(next, ifEmpty, (afterRead, _, exit) =>
      this.turnOrStop(
        repeat,
        this.count("countUp", repeat.max, this.build(repeat.item, afterRead, DEAD)),
        this.count("clearCount", 0, exit),
      ),
    );
  }
}
