import type { Expr, Grammar, Repeat, Rule } from "../grammar/model.js";
import { isCoreName } from "../syntax/core.js";
import type { Measures, Property } from "../terms/measure.js";
import { children, referencesIn } from "../terms/terms.js";
import type { Filler } from "./fillers.js";

/** A stretch of a rule's body, as its result sees it. */
export type Part =
  | { readonly kind: "plain"; readonly expr: Expr }
  | { readonly kind: "field"; readonly rule: Rule }
  | { readonly kind: "choice"; readonly options: readonly Outline[] }
  | { readonly kind: "repeat"; readonly min: number; readonly max: number; readonly parts: Outline }
  /** Fields that belong together in each turn of a repeat, and so make an object of their own. */
  | { readonly kind: "group"; readonly parts: Outline };

export type Outline = readonly Part[];

export interface Outliner {
  readonly grammar: Grammar;
  readonly measures: Measures;
  readonly filler: Property<Filler>;
}

/** Whether an expression always matches, matches once at most, or can match many times. */
type Setting = "required" | "conditional" | "repeated";

export const givesFields = (part: Part): boolean => part.kind !== "plain";

/** Decides which of the rules that a body names give fields. */
export function outlineRule(outliner: Outliner, rule: Rule): Outline {
  if (outliner.filler(rule.body) === "blank") return [];
  return outline(outliner, rule.body, "required");
}

/** Equal for outlines that give the same fields in the same way. */
export function signature(parts: Outline): string {
  return parts
    .filter(givesFields)
    .map((part) => {
      if (part.kind === "choice") return `(${part.options.map(signature).join("/")})`;
      if (part.kind === "repeat") return `${part.min}*${part.max}(${signature(part.parts)})`;
      return part.kind === "group" ? `{${signature(part.parts)}}` : part.kind === "field" && part.rule.id;
    })
    .join();
}

/** Tells fields apart: the same rule, or the same group, is the same field wherever it stands. */
function fieldsOf(parts: Outline): string[] {
  return parts.flatMap((part) => {
    if (part.kind === "choice") return part.options.flatMap(fieldsOf);
    if (part.kind === "repeat") return fieldsOf(part.parts);
    return givesFields(part) ? [signature([part])] : [];
  });
}

function flatten(expr: Expr): readonly Expr[] {
  if (expr.kind === "repeat" && expr.min === 1 && expr.max === 1) return flatten(expr.item);
  return expr.kind === "sequence" && !expr.listElement ? expr.items.flatMap(flatten) : [expr];
}

function outline(outliner: Outliner, body: Expr, setting: Setting): Outline {
  const exprs = flatten(body);
  const parts = exprs
    .map((expr) => partOf(outliner, expr, setting))
    .map((part, index, all): Part => {
      const rules = (part.kind === "choice" ? part.options.flat() : [part]).filter(givesFields);
      const isIn = (beside: Part | undefined): boolean =>
        beside?.kind === "plain" &&
        rules.every((one) => one.kind === "field" && hasRunOf(outliner, beside.expr, one.rule));
      const extendsRun = rules.length > 0 && (isIn(all[index - 1]) || isIn(all[index + 1]));
      return extendsRun ? { kind: "plain", expr: exprs[index]! } : part;
    });
  const fillers = parts.map((part, index) => (part.kind === "field" ? outliner.filler(exprs[index]!) : undefined));
  // A filler says something only by being there or not, and only if no field beside it says the same.
  const tells = setting !== "required" && parts.every((part, index) => !givesFields(part) || fillers[index]);
  const alone = exprs.length === 1 && setting === "conditional";
  const kept = parts.map((part, index): Part => {
    const filler = fillers[index];
    return !filler || (filler === "blank" ? alone : tells) ? part : { kind: "plain", expr: exprs[index]! };
  });
  return joinFirstTurns(kept);
}

function partOf(outliner: Outliner, expr: Expr, setting: Setting): Part {
  const plain: Part = { kind: "plain", expr };
  if (outliner.measures.shortest(expr) === Infinity) return plain;
  const inner = setting === "repeated" ? setting : "conditional";
  switch (expr.kind) {
    case "literal":
      return plain;
    case "reference": {
      const rule = outliner.grammar.rules[expr.rule]!;
      return isCoreName(rule.name) ? plain : { kind: "field", rule };
    }
    case "choice": {
      const options = expr.items.map((item) => outline(outliner, item, inner));
      return options.flat().some(givesFields) ? { kind: "choice", options } : plain;
    }
    case "repeat": {
      if (expr.max === 0 || isRunOfText(outliner.measures, expr)) return plain;
      const parts = outline(outliner, expr.item, expr.max > 1 ? "repeated" : inner);
      if (!parts.some(givesFields)) return plain;
      return { kind: "repeat", min: expr.min, max: expr.max, parts: expr.max > 1 ? groupIfUnaligned(parts) : parts };
    }
    case "sequence": {
      // The element of a list always gives exactly one value.
      const parts = outline(outliner, { kind: "sequence", items: expr.items, span: expr.span }, "required");
      const giving = parts.filter(givesFields);
      if (giving.length === 1 && giving[0]!.kind === "field") return { kind: "repeat", min: 1, max: 1, parts };
      return { kind: "group", parts };
    }
  }
}

function isRunOfText({ shortest, longest }: Measures, { max, item }: Repeat): boolean {
  return max > 1 && shortest(item) <= 1 && longest(item) < Infinity;
}

/** Whether a run in the expression is made of the rule, as in `name-first *name-char`, where the two are one text. */
function hasRunOf(outliner: Outliner, expr: Expr, rule: Rule): boolean {
  if (expr.kind !== "repeat" || !isRunOfText(outliner.measures, expr)) {
    return children(expr).some((child) => hasRunOf(outliner, child as Expr, rule));
  }
  const used = referencesIn(expr);
  for (const id of used) referencesIn(outliner.grammar.rules[id]!.body, used);
  return used.has(rule.id);
}

/** Separate arrays would lose the order of a choice, or which turn an optional field was in. */
function groupIfUnaligned(parts: Outline): Outline {
  const fields = fieldsOf(parts);
  const distinct = new Set(fields).size;
  if (
    distinct === 1 ||
    (distinct === fields.length && parts.every((part) => part.kind === "field" || !givesFields(part)))
  ) {
    return parts;
  }
  return groupRange(parts, parts.findIndex(givesFields), parts.findLastIndex(givesFields));
}

function groupRange(parts: Outline, first: number, last: number): Outline {
  return parts.toSpliced(first, last + 1 - first, { kind: "group", parts: parts.slice(first, last + 1) });
}

/** In `a [b] *( "," a [b] )`, the fields beside the repeat are one more of its groups. */
function joinFirstTurns(parts: Outline): Outline {
  const giving = [...parts.keys()].filter((index) => givesFields(parts[index]!));
  for (const [rank, index] of giving.entries()) {
    const part = parts[index]!;
    const group = part.kind === "repeat" && part.max > 1 && part.parts.find((inner) => inner.kind === "group");
    const size = group ? group.parts.filter(givesFields).length : 0;
    if (!group || !size) continue;
    for (const from of [rank - size, rank + 1]) {
      const [first, last] = [giving[from], giving[from + size - 1]];
      if (first === undefined || last === undefined) continue;
      if (signature(parts.slice(first, last + 1)) === signature(group.parts)) {
        return joinFirstTurns(groupRange(parts, first, last));
      }
    }
  }
  return parts;
}

/**
 * The fields that tell apart the alternatives of the outline's first choice between rules: in each alternative, the
 * first that it requires and no other does.
 */
export function discriminants(parts: Outline): Extract<Part, { kind: "field" }>[] {
  const alternatives = choicesIn(parts).map(alternativesOf);
  for (const options of alternatives) {
    const required = options.map((option) => option.filter((part) => part.kind === "field"));
    const uses = new Map<Rule, number>();
    for (const fields of required) {
      for (const rule of new Set(fields.map((field) => field.rule))) uses.set(rule, (uses.get(rule) ?? 0) + 1);
    }
    const telling = required.flatMap((fields) => fields.find((field) => uses.get(field.rule) === 1) ?? []);
    if (telling.length > 1) return telling;
  }
  return [];
}

/** Those that match once at most, the required ones first. */
function choicesIn(parts: Outline): Extract<Part, { kind: "choice" }>[] {
  const optional = parts.flatMap((part) => (part.kind === "repeat" && part.max === 1 ? choicesIn(part.parts) : []));
  return [...parts.filter((part) => part.kind === "choice"), ...optional];
}

/** An alternative that requires no field of its own, such as `"." (a / b)`, stands for those of its choice. */
function alternativesOf({ options }: Extract<Part, { kind: "choice" }>): Outline[] {
  return options.flatMap((option) => {
    const inner = option.some((part) => part.kind === "field") ? undefined : choicesIn(option)[0];
    return inner ? alternativesOf(inner) : [option];
  });
}
