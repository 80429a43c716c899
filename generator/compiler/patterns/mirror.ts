// Writes a rule out as one expression, just as the grammar has it.

import { difference } from "../../grammar/difference.js";
import type { Rule } from "../../grammar/model.js";
import { type Algebra, type Regular, TooLarge } from "../../grammar/regular.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { obtain } from "../../support/maps.js";
import { BUDGETS } from "../automata/budgets.js";
import { buildDfa } from "../automata/deterministic.js";
import { usesCount, usesStack } from "../automata/dfa.js";
import { withLoops } from "../automata/loops.js";
import { Unsuited } from "../automata/nfa.js";
import { type Capture, CLOSE } from "../shape/model.js";
import { type Measures, measure } from "../terms/measure.js";
import { type Production, reference, type Term } from "../terms/terms.js";
import { expressionOf } from "./automaton.js";
import type { Either } from "./factor.js";
import type { Groups, Path } from "./groups.js";
import { UnsureGroups } from "./linear.js";

/** Rules within rules. It keeps the mirror well within the stack. */
const DEEPEST = 300;

export interface MirrorOptions {
  readonly productions: readonly Production[];
  readonly captures: readonly Capture[];
  readonly start: number;
  readonly groups: Groups;
  /** How often a rule may stand inside itself. Without it, recursion that no loop can say is an error. */
  readonly depth: number | undefined;
}

export class Mirror {
  /** The rules whose recursion was cut off. */
  readonly unrolled: Set<Rule> = new Set();
  /** The innermost rule that each expression is the whole of. */
  private readonly rules = new Map<Regular, Rule>();
  /** The productions being written out, outermost first. After a failure, those that it lay in. */
  private readonly open: number[] = [];
  private readonly algebra: Algebra;
  private readonly either: Either;
  private readonly options: MirrorOptions;
  private readonly measures: Measures;
  private readonly loops = new Map<Rule, Regular | undefined>();
  private readonly known = new Map<string, Regular>();

  constructor(algebra: Algebra, either: Either, options: MirrorOptions) {
    this.algebra = algebra;
    this.either = either;
    this.options = options;
    this.measures = measure(options.productions, [options.start]);
  }

  /** With the groups that have not been given up. */
  writeOut(): Regular {
    this.known.clear();
    this.open.length = 0;
    return this.ofTerm(reference(this.options.start), []);
  }

  /** `path` leads to the object that the term lies in. It is undefined where there are to be no groups. */
  private ofTerm(term: Term, path: Path | undefined): Regular {
    const { algebra, measures } = this;
    if (measures.shortest(term) === Infinity) return algebra.nothing;
    switch (term.kind) {
      case "literal":
        return algebra.sequence(term.chars.map((set) => algebra.oneOf(set)));
      case "tag":
        return algebra.empty;
      case "choice": {
        const options = term.items.map((item) => this.ofTerm(item, path));
        this.assertSureIfEmpty(options);
        return algebra.choice(options);
      }
      case "sequence": {
        const expr = this.ofItems(term.items, path);
        if (!term.isNonEmpty || !expr.matchesEmpty) return expr;
        if (expr.hasTags) throw new UnsureGroups(expr);
        return difference(algebra, expr, algebra.empty);
      }
      case "repeat": {
        if (term.times !== undefined) this.refuse("has a count, which no pattern can follow");
        if (term.max === 0) return algebra.empty;
        const item = this.ofTerm(term.item, path);
        if (term.min === 0) this.assertSureIfEmpty([item, algebra.empty]);
        return algebra.repeat(term.min, term.max, item);
      }
      case "reference":
        return this.ofProduction(term.rule, measures.hasTags(term) ? path : undefined);
    }
  }

  /** The algebra drops an empty option beside one that can be empty, which a group would notice. */
  private assertSureIfEmpty(options: readonly Regular[]): void {
    const empty = options.filter((option) => option.matchesEmpty);
    if (empty.length > 1 && empty.some((option) => option.hasTags))
      throw new UnsureGroups(this.algebra.sequence(empty));
  }

  private ofItems(items: readonly Term[], path: Path | undefined): Regular {
    const { algebra } = this;
    const { captures, groups } = this.options;
    const [first] = items;
    const capture = path && first?.kind === "tag" && first.tag !== CLOSE ? captures[first.tag] : undefined;
    const { group, inner } = capture ? groups.enter(path!, capture) : { group: undefined, inner: path };
    const parts = items.map((item) => this.ofTerm(item, inner));
    return algebra.sequence(group ? [algebra.tag(group), ...parts, algebra.tag(-group)] : parts);
  }

  private ofProduction(id: number, path: Path | undefined): Regular {
    const { algebra, measures, open } = this;
    const { rule, body } = measures.productions[id]!;
    const cycle = measures.cycleOf(id);
    const around = cycle ? open.filter((outer) => measures.cycleOf(outer) === cycle).sort() : [];
    algebra.spend(1 + around.length);
    return obtain(this.known, `${id} ${path} ${around}`, () => {
      if (open.push(id) > DEEPEST) throw new TooLarge();
      const levels = around.filter((outer) => outer === id).length;
      if (cycle && path) this.options.groups.giveUpWithin(path);
      const expr =
        (cycle && this.asLoop(rule)) ??
        (this.isTooDeep(levels) ? algebra.nothing : this.ofTerm(body, cycle ? undefined : path));
      open.pop();
      if (!this.rules.has(expr)) this.rules.set(expr, rule);
      return expr;
    });
  }

  /** Recursion at the end of a rule, or directly at its start, is only a loop. */
  private asLoop(rule: Rule): Regular | undefined {
    return obtain(this.loops, rule, () => {
      const measures = measure(withLoops(this.options.productions), [rule.id]);
      const dfa = buildDfa(measures, reference(rule.id), "decide", BUDGETS.part);
      const isRegular = !(dfa instanceof Unsuited || usesStack(dfa) || usesCount(dfa));
      return isRegular ? expressionOf(this.algebra, this.either, dfa) : undefined;
    });
  }

  private isTooDeep(levels: number): boolean {
    const { depth } = this.options;
    if (levels <= (depth ?? 0)) return false;
    if (depth === undefined)
      this.refuse(
        "is recursive, which no pattern can be",
        "give --depth N for the strings in which it nests at most N deep",
      );
    this.unrolled.add(this.innermost()!);
    return true;
  }

  /** The innermost rule that has all the items of an expression among its own. */
  ruleOf(part: Regular): Rule | undefined {
    const { algebra } = this;
    const holdsPart = (whole: Regular): boolean =>
      algebra.itemsOf(part).every((item) => algebra.itemsOf(whole).includes(item));
    return [...this.rules].find(([whole]) => holdsPart(whole))?.[1];
  }

  /** The rule being written out, or after a failure the one that it lay in. */
  innermost(): Rule | undefined {
    return this.options.productions[this.open.at(-1) ?? -1]?.rule;
  }

  private refuse(problem: string, hint = "use the generated parser for this rule"): never {
    const rule = this.innermost()!;
    fail({ code: "not-regular", message: `"${rule.name}" ${problem}`, span: rule.span, hint });
  }
}
