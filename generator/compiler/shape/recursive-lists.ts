// A list written by recursion gives one array, as a repeat would:
//
//   values = value "," values / value          values = value [ "," values ]          values = values "," value / value
//
// The rule names itself once, at one end of an alternative. That use gets no capture, so the turns within it go to the
// same object. A rule whose levels differ, such as `sum = sum "+" n / sum "-" n / n`, stays a tree.

import type { Expr, Rule } from "../../grammar/model.js";
import { eachReference } from "../terms/terms.js";
import {
  type Alternative,
  alternativesOf,
  type Element,
  type Elements,
  exprOf,
  fixed,
  itemsOf,
  joinExprs,
  type RuleContext,
  varies,
} from "./elements.js";
import { asTurn, listOf, signature, trim } from "./lists.js";
import { makesRun, textElement } from "./words.js";

export function classifyRecursiveList(
  context: RuleContext,
  { id, body }: Rule,
  classify: (expr: Expr) => Elements,
): Elements | undefined {
  const recurses = (expr: Expr): boolean => eachReference(expr).includes(id);
  if (eachReference(body).filter((used) => used === id).length !== 1) return undefined;
  const options = alternativesOf(body);
  const recursive = options.find(recurses)!;
  const items = itemsOf(recursive);
  const at = items.findIndex(recurses);
  const link = classifyLink(context, items[at]!, at === 0 ? 0 : -1, recurses);
  if (!link || items.length < 2 || (at > 0 && at < items.length - 1)) return undefined;

  // `set = a *( "," set )` is a list, but `node = *node a / b` has branches.
  const branches = link.kind === "repeat" && link.expr.max > 1 && (options.length > 1 || link.elements.length === 1);
  if (branches) return undefined;

  const turnOf = (option: Expr): Expr => (option === recursive ? joinExprs(items.toSpliced(at, 1)) : option);
  const turns = new Map(options.map((option) => [option, classify(turnOf(option))]));
  const sign = (option: Expr): string => signature(context, trim(turns.get(option)!));
  const ends = options.filter((option) => option !== recursive);
  // Every match has exactly one last turn, so it can be like the others or be empty, unless the others can be last too.
  const isLastTurn = (end: Expr): boolean => sign(end) === sign(recursive) || !turns.get(end)!.some(varies);
  const isUniform = link.kind === "again" ? ends.length === 1 && isLastTurn(ends[0]!) : !ends.length;
  if (!turns.get(recursive)!.some(varies) || (link.kind === "again" && !isUniform)) return undefined;
  const isRun = (option: Expr): boolean => makesRun(context, turnOf(option));
  if (options.every(isRun) && itemsOf(link.kind === "repeat" ? link.expr.item : link.expr).length === 1) {
    return [textElement(context, body)];
  }

  const alternatives = options.map((expr): Alternative => {
    const elements = turns.get(expr)!;
    const alone: Element = { kind: "choice", expr: exprOf(elements), alternatives: [{ expr: turnOf(expr), elements }] };
    const turn = !isUniform ? asTurn([alone]) : elements.some(varies) ? asTurn(elements) : elements;
    return { expr, elements: expr !== recursive ? turn : at === 0 ? [link, ...turn] : [...turn, link] };
  });
  return [listOf(context, body, [{ kind: "choice", expr: body, alternatives }])];
}

/** The rule's use of itself: bare, or optional with a separator between it and the turn. */
function classifyLink(
  context: RuleContext,
  expr: Expr,
  edge: 0 | -1,
  recurses: (expr: Expr) => boolean,
): Element | undefined {
  if (expr.kind === "reference") return { kind: "again", expr };
  if (expr.kind !== "repeat" || expr.min > 0) return undefined;
  const items = itemsOf(expr.item);
  if (!recurses(items.at(edge)!)) return undefined;
  const isSeparator = (item: Expr): boolean => context.spelling(item) !== undefined && !context.holdsValue(item);
  if (!items.every((item) => (recurses(item) ? item.kind === "reference" : isSeparator(item)))) return undefined;
  return {
    kind: "repeat",
    expr,
    elements: items.map((item) => (recurses(item) ? { kind: "again", expr: item } : fixed(item))),
  };
}
