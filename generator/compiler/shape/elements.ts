// The elements of a rule's body (RFC 5234's word for what a concatenation is made of), as its result sees them. They keep
// the body's own choices and repeats, in their order, and each says whether it gives a value:
//
//   offset = ( "+" / "-" ) hour [ ":" 2DIGIT ]     choice, rule, option( fixed, text )

import type { Expr, Repeat, Rule } from "../../grammar/model.js";
import type { Traits } from "./traits.js";

export type Elements = readonly Element[];

export type Element = FixedElement | ValueElement | ChoiceElement | RepeatElement | ListElement | TurnElement | Again;

/** Tells nothing, so it gives nothing: blanks, or a keyword or punctuation that has to be there. */
export interface FixedElement {
  readonly kind: "fixed";
  readonly expr: Expr;
}

/** What a field is called: a word of ours, or the rule that it is named for. */
export type FieldName = string | Rule;

export interface RuleElement {
  readonly kind: "rule";
  readonly expr: Expr;
  readonly name: FieldName;
  readonly rule: Rule;
}

export type ValueElement =
  | RuleElement
  /** Unless it `standsAlone`, text joins the text beside it, and does not make an object of its rule. */
  | { readonly kind: "text"; readonly expr: Expr; readonly name: FieldName; readonly standsAlone?: boolean }
  /** A constant that shows which way the match went. */
  | { readonly kind: "label"; readonly expr: Expr; readonly name: FieldName; readonly label: string };

export interface Alternative {
  readonly expr: Expr;
  readonly elements: Elements;
}

export interface ChoiceElement {
  readonly kind: "choice";
  readonly expr: Expr;
  readonly alternatives: readonly Alternative[];
}

/** An option, or within a list any repeat. */
export interface RepeatElement {
  readonly kind: "repeat";
  readonly expr: Repeat;
  readonly elements: Elements;
}

/** Gives arrays. All the values within it are in its turns. */
export interface ListElement {
  readonly kind: "list";
  readonly expr: Expr;
  readonly elements: Elements;
  /** Whether each turn is an object in one array. If not, each field of a turn has an array of its own. */
  readonly hasItems: boolean;
  /** For a list that a repeat makes, the elements of what it repeats. */
  readonly repeated?: Elements;
}

/** What gives one entry of the array of the list around it. */
export interface TurnElement {
  readonly kind: "turn";
  readonly expr: Expr;
  readonly elements: Elements;
}

/** Where a list written by recursion names its own rule. */
export interface Again {
  readonly kind: "again";
  readonly expr: Expr;
}

/** What classifying one rule goes by. */
export interface RuleContext extends Traits {
  /** Whether a rule's result is a string. Known of every rule that this one uses, short of recursion. */
  isText(rule: Rule): boolean;
  /** Whether a setting gives the rule a value of its own. */
  isValued(rule: Rule): boolean;
  /** Whether it matches only blanks and the commas or semicolons that separate a list of this rule. */
  isPadding(expr: Expr): boolean;
}

export const fixed = (expr: Expr): FixedElement => ({ kind: "fixed", expr });

export const varies = (element: Element): boolean => element.kind !== "fixed";

export const isValue = (element: Element): element is ValueElement =>
  element.kind === "rule" || element.kind === "text" || element.kind === "label";

export function innerElements(element: Element): Elements {
  if (element.kind === "choice") return element.alternatives.flatMap(({ elements }) => elements);
  return "elements" in element ? element.elements : [];
}

/** At any depth. */
export function valuesIn(elements: Elements): ValueElement[] {
  return elements.flatMap((element) => (isValue(element) ? element : valuesIn(innerElements(element))));
}

export const ruleValuesIn = (elements: Elements): RuleElement[] =>
  valuesIn(elements).filter((value) => value.kind === "rule");

/** Whether it holds a value that the grammar names, which plain text would hide. */
export function isNamed(elements: Elements): boolean {
  return valuesIn(elements).some((value) => value.kind === "rule" || (value.kind === "text" && value.standsAlone));
}

/** The turns of a list, given its elements. */
export function turnsIn(elements: Elements): TurnElement[] {
  return elements.flatMap((element) => (element.kind === "turn" ? element : turnsIn(innerElements(element))));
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

export const exprOf = (elements: Elements): Expr => joinExprs(elements.map(({ expr }) => expr));
