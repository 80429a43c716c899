// A sketch is a rule's body as its result sees it. It has the body's own choices and repeats, in their order, and says
// of each stretch whether it gives a value:
//
//   offset = ( "+" / "-" ) hour [ ":" 2DIGIT ]     choice, rule, option( fixed, text )

import type { Expr, Repeat, Rule } from "../grammar/model.js";
import type { Traits } from "./traits.js";

export type Sketch = readonly Stretch[];

export type Stretch = FixedStretch | ValueStretch | ChoiceStretch | RepeatStretch | ListStretch | TurnStretch | Again;

/** Tells nothing, so it gives nothing: blanks, or a keyword or mark that has to be there. */
export interface FixedStretch {
  readonly kind: "fixed";
  readonly expr: Expr;
}

/** What a field is called: a word of ours, or the rule that it is named for. */
export type FieldName = string | Rule;

export type ValueStretch =
  | { readonly kind: "rule"; readonly expr: Expr; readonly name: FieldName; readonly rule: Rule }
  /** Unless it `standsAlone`, text joins the text beside it, and does not make an object of its rule. */
  | { readonly kind: "text"; readonly expr: Expr; readonly name: FieldName; readonly standsAlone?: boolean }
  /** A constant that shows which way the match went. */
  | { readonly kind: "label"; readonly expr: Expr; readonly name: FieldName; readonly label: string };

export interface Alternative {
  readonly expr: Expr;
  readonly sketch: Sketch;
}

export interface ChoiceStretch {
  readonly kind: "choice";
  readonly expr: Expr;
  readonly alternatives: readonly Alternative[];
}

/** An option, or within a list any repeat. */
export interface RepeatStretch {
  readonly kind: "repeat";
  readonly expr: Repeat;
  readonly sketch: Sketch;
}

/** Gives arrays. All the values within it are in its turns. */
export interface ListStretch {
  readonly kind: "list";
  readonly expr: Expr;
  readonly sketch: Sketch;
  /** Whether each turn is an object in one array. If not, each field of a turn has an array of its own. */
  readonly hasItems: boolean;
  /** For a list that a repeat makes, the sketch of what it repeats. */
  readonly repeated?: Sketch;
}

/** One element of the list around it. */
export interface TurnStretch {
  readonly kind: "turn";
  readonly expr: Expr;
  readonly sketch: Sketch;
}

/** Where a list written by recursion names its own rule. */
export interface Again {
  readonly kind: "again";
  readonly expr: Expr;
}

/** What sketching one rule goes by. */
export interface Sketcher extends Traits {
  /** Whether a rule's result is a string. Known of every rule that this one uses, short of recursion. */
  isText(rule: Rule): boolean;
  /** Whether a setting gives the rule a value of its own. */
  isValued(rule: Rule): boolean;
  /** Whether it matches only blanks and the commas or semicolons that separate a list of this rule. */
  isPadding(expr: Expr): boolean;
}

export const fixed = (expr: Expr): FixedStretch => ({ kind: "fixed", expr });

export const varies = (stretch: Stretch): boolean => stretch.kind !== "fixed";

export const isValue = (stretch: Stretch): stretch is ValueStretch =>
  stretch.kind === "rule" || stretch.kind === "text" || stretch.kind === "label";

export function innerStretches(stretch: Stretch): Sketch {
  if (stretch.kind === "choice") return stretch.alternatives.flatMap(({ sketch }) => sketch);
  return "sketch" in stretch ? stretch.sketch : [];
}

/** At any depth. */
export function valuesIn(sketch: Sketch): ValueStretch[] {
  return sketch.flatMap((stretch) => (isValue(stretch) ? stretch : valuesIn(innerStretches(stretch))));
}

export const ruleValuesIn = (sketch: Sketch): (ValueStretch & { kind: "rule" })[] =>
  valuesIn(sketch).filter((value) => value.kind === "rule");

/** Whether it holds a value that the grammar names, which plain text would hide. */
export function isNamed(sketch: Sketch): boolean {
  return valuesIn(sketch).some((value) => value.kind === "rule" || (value.kind === "text" && value.standsAlone));
}

/** The turns of a list, given its sketch. */
export function turnsIn(sketch: Sketch): TurnStretch[] {
  return sketch.flatMap((stretch) => (stretch.kind === "turn" ? stretch : turnsIn(innerStretches(stretch))));
}

/** The items of a sequence, without its parentheses. */
export function itemsOf(expr: Expr): readonly Expr[] {
  if (expr.kind === "repeat" && expr.min === 1 && expr.max === 1) return itemsOf(expr.item);
  return expr.kind === "sequence" && !expr.isText && !isHashList(expr) ? expr.items.flatMap(itemsOf) : [expr];
}

/** The alternatives of a choice, without their parentheses. */
export function alternativesOf(expr: Expr): readonly Expr[] {
  return expr.kind === "choice" && expr.items.length ? expr.items.flatMap(alternativesOf) : [expr];
}

/** Whether it is the expansion of a `#` list, all of whose own nodes have the list's span. */
export function isHashList(expr: Expr): boolean {
  const holdsElement = (inner: Expr): boolean => {
    if (inner.span !== expr.span) return false;
    if (inner.kind === "repeat") return holdsElement(inner.item);
    return inner.kind === "sequence" && (inner.listElement === true || inner.items.some(holdsElement));
  };
  return expr.kind === "sequence" && holdsElement(expr);
}

/** One expression for several in a row. */
export function joinExprs(items: readonly Expr[]): Expr {
  const { source, start } = items[0]!.span;
  return items.length === 1 ? items[0]! : { kind: "sequence", items, span: { source, start, end: start } };
}

export const exprOf = (sketch: Sketch): Expr => joinExprs(sketch.map(({ expr }) => expr));
