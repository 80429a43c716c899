import { obtain } from "../../support/maps.js";
import type { Measures } from "../terms/measure.js";
import type { ReferenceTerm, Term } from "../terms/terms.js";
import { type Bracketed, bracketPair, bracketRecursion, pairKey } from "./brackets.js";
import { type BoundedRun, NfaBuilder, type Node, Unsuited } from "./nfa.js";

export interface Nfa {
  readonly nodes: readonly Node[];
  readonly start: number;
  readonly boundedRuns: ReadonlyMap<number, BoundedRun>;
  /** The brackets that it pushes and pops on. */
  readonly pairs: ReadonlySet<string>;
}

/** Brackets, with the node that starts what is between them and a number of their own. */
interface Nest extends Bracketed {
  readonly inner: number;
  readonly nest: number;
}

/** The rules being inlined at a place, innermost first, back to the nearest bracket. */
interface Inlining {
  readonly production: number;
  readonly next: number;
  readonly outer: Inlining | undefined;
}

/**
 * Builds one automaton with every rule inlined. Recursion has to be at the end of a rule, where it is a loop, or
 * between brackets, where it uses the stack. Sequences that hold one of `extraPairs` use the stack as well.
 */
export function inlineNfa(measures: Measures, term: Term, nodeLimit: number, extraPairs?: ReadonlySet<string>): Nfa {
  return new InliningBuilder(measures, nodeLimit, extraPairs).buildAll(term);
}

class InliningBuilder extends NfaBuilder {
  private readonly extraPairs: ReadonlySet<string> | undefined;
  private readonly pairs = new Set<string>();
  private readonly nests = new Map<string | undefined, Map<Term, Nest | undefined>>();
  private readonly uses = new Map<string, number>();
  private inlining: Inlining | undefined;

  constructor(measures: Measures, nodeLimit: number, extraPairs: ReadonlySet<string> | undefined) {
    super(measures, nodeLimit);
    this.extraPairs = extraPairs;
  }

  buildAll(term: Term): Nfa {
    const finish = this.add({ kind: "finish", bit: 0 });
    const start = this.build(term, finish, finish);
    this.complete();
    return {
      nodes: this.nodes,
      start,
      boundedRuns: this.boundedRuns,
      pairs: this.pairs,
    };
  }

  protected translate(term: Term, next: number, ifEmpty: number): number {
    if (term.kind === "reference" && !this.measures.oneOf(term)) return this.inline(term, next, ifEmpty);
    // What stands between brackets is built once, however many places open it.
    const nests = obtain(this.nests, this.part, () => new Map());
    const found = term.kind === "sequence" && obtain(nests, term, () => this.nestIn(term.items));
    if (!found) return this.expand(term, next, ifEmpty);
    const { before, open, inner, nest, after } = found;
    const push = this.share({ kind: "push", ...open, inner, nest, next: this.chain(after, next, next) });
    return this.chain(before, push, push);
  }

  private inline({ rule: production, isPart }: ReferenceTerm, next: number, ifEmpty: number): number {
    const { rule, body } = this.measures.productions[production]!;
    if (this.measures.cycleOf(production)) {
      for (let outer = this.inlining; outer; outer = outer.outer) {
        if (outer.production === production && outer.next !== next) {
          throw new Unsuited(`"${rule.name}" recurses outside brackets`);
        }
      }
    }
    const inlining = { production, next, outer: this.inlining };
    const part = isPart ? rule.name : this.part;
    return obtain(this.uses, `${production} ${next} ${ifEmpty} ${part}`, () =>
      this.within(inlining, () => {
        this.part = part;
        return this.build(body, next, ifEmpty);
      }),
    );
  }

  private within(inlining: Inlining | undefined, content: () => number): number {
    return this.later(() => {
      this.inlining = inlining;
      return content();
    });
  }

  private nestIn(items: readonly Term[]): Nest | undefined {
    const { measures, inlining, extraPairs } = this;
    const found =
      (inlining && bracketRecursion(measures, items, inlining.production)) ??
      (extraPairs && bracketPair(measures, items, extraPairs));
    if (!found) return undefined;
    this.pairs.add(pairKey(found.open.set, found.close.set));
    const nest = this.nodes.length;
    const pop = this.add({ kind: "pop", ...found.close, nest });
    const inner = this.within(undefined, () => this.chain(found.inside, pop, pop));
    return { ...found, inner, nest };
  }
}
