/**
 * Settles which parse is the first. ABNF's own order is the earlier alternative, and one more turn of a repeat. This
 * pass finds the decisions where a grammar's author meant otherwise, and gives them guards: tests of the coming input
 * under which another option is tried first. Every engine follows the order that results, and no verdict changes.
 */
import { intersection } from "../grammar/charset.js";
import { type Shapes, unconverted } from "../shape/model.js";
import { obtain } from "../support/maps.js";
import { type Measures, measure } from "../terms/measure.js";
import {
  type ChoiceTerm,
  children,
  type Guard,
  mapChildren,
  type Preference,
  type Production,
  type Term,
} from "../terms/terms.js";
import { emptyItemGuard, type ListContext } from "./empty-items.js";
import { type Decision, Flow } from "./flow.js";
import { keywordGuard } from "./keywords.js";
import { Outlooks } from "./outlook.js";
import { measureWording, type Wording } from "./words.js";

/** An option that overtakes several catch-alls in turn needs a guard for each. */
const MOST_GUARDS = 2;

/** A result that is all one text is the same for every parse, so it needs no order. */
export function orderPreferences(shapes: Shapes): Shapes {
  const starts = shapes.results
    .filter(({ shape }) => unconverted(shape).kind === "object")
    .map(({ production }) => production);
  return { ...shapes, productions: orderProductions(shapes.productions, starts) };
}

export function orderProductions(productions: readonly Production[], starts: readonly number[]): Production[] {
  const measures = measure(productions, starts);
  const wording = measureWording(measures);
  const flow = new Flow(measures, wording, starts);
  const context: ListContext = { measures, wording, flow, outlooks: new Outlooks(flow) };
  const guards = new Map<string, Guard>();
  const share = (guard: Guard | undefined): Guard[] =>
    guard ? [obtain(guards, JSON.stringify(guard), () => guard)] : [];

  const changes = new Map<Term, Pick<ChoiceTerm, "order"> | { stopsAt: Guard[] }>();
  for (const decision of flow.decisions.values()) {
    const { term } = decision;
    const overtaking = (earlier: number, later: number): Guard[] =>
      share(overtakingGuard(context, decision, earlier, later));
    if (term.kind === "choice") {
      const isCatchAll = (item: Term): boolean => wording.holdsText(item) || measures.shortest(item) === 0;
      const order = orderOfChoice(term.items.map(isCatchAll), overtaking);
      if (order.length > term.items.length) changes.set(term, { order });
    } else if (wording.holdsText(term.item)) {
      const stop = context.outlooks.at(decision.options[1]!);
      const stopsAt = [...overtaking(0, 1), ...share(emptyItemGuard(context, term, stop))];
      if (stopsAt.length) changes.set(term, { stopsAt });
    }
  }
  return productions.map(({ rule, body }) => ({ rule, body: withChanges(body, changes, new Map()) }));
}

function overtakingGuard(
  { measures, wording, flow, outlooks }: ListContext,
  { term, options }: Decision,
  earlier: number,
  later: number,
): Guard | undefined {
  if (term.kind === "choice" && !canBeginAlike(measures, wording, term.items[earlier]!, term.items[later]!))
    return undefined;
  return keywordGuard({
    earlier: outlooks.at(options[earlier]!),
    later: outlooks.at(options[later]!),
    canStartWord: flow.canStartWord(options[earlier]!),
    // What follows a decision has keywords without end, so only an alternative's own are worth looking that far for.
    passesText: term.kind === "choice" && wording.holdsKeyword(term.items[later]!),
  });
}

function canBeginAlike({ shortest }: Measures, { firsts }: Wording, one: Term, other: Term): boolean {
  return shortest(one) === 0 || shortest(other) === 0 || intersection(firsts(one), firsts(other)).length > 0;
}

/** Built from the last item back: before each catch-all go those of the later places that can overtake it. */
function orderOfChoice(
  catchAlls: readonly boolean[],
  overtaking: (earlier: number, later: number) => Guard[],
): Preference[] {
  const order: Preference[] = [];
  for (let item = catchAlls.length - 1; item >= 0; item--) {
    const known = new Map<number, Guard[]>();
    const ahead = (catchAlls[item] ? order : [])
      .filter(({ guards }) => guards.length < MOST_GUARDS)
      .flatMap((later) =>
        obtain(known, later.item, () => overtaking(item, later.item)).map((guard) => ({
          item: later.item,
          guards: [...new Set([guard, ...later.guards])],
        })),
      );
    order.unshift(...ahead, { item, guards: [] });
  }
  return order;
}

/** A term that stands in several places is still one term afterwards. */
function withChanges(term: Term, changes: ReadonlyMap<Term, object>, done: Map<Term, Term>): Term {
  return obtain(done, term, () => {
    const changed = mapChildren(term, (child) => withChanges(child, changes, done));
    const isSame = children(changed).every((child, index) => child === children(term)[index]);
    return isSame && !changes.has(term) ? term : { ...changed, ...changes.get(term) };
  });
}
