import type { Rule } from "../../grammar/model.js";
import type { Automaton, NextUnit, TextStep } from "../prediction/model.js";
import {
  type Capture,
  CLOSE,
  type Field,
  type ObjectShape,
  type Shape,
  type Shapes,
  type Variant,
} from "../shape/model.js";
import type { Production, Term } from "../terms/terms.js";

/** What a builder does, in order, as it reads the marks of a parse, or in one pass the input itself. */
export type Instruction =
  /** Moves the cursor past text of a known length. */
  | { readonly kind: "skip"; readonly length: number }
  /** Moves the cursor to the next mark, which is an offset. */
  | { readonly kind: "seek" }
  | Exclude<TextStep, { kind: "choose" }>
  | { readonly kind: "decide"; readonly variant: Variant }
  | Assignment
  /** In one pass the test, and otherwise the next mark, says which option to follow. */
  | { readonly kind: "choose"; readonly options: readonly Block[]; readonly test?: Test | undefined }
  /** The same again and again, with the options numbered from 1, until it says 0. In one pass, it keeps to its `turns`. */
  | {
      readonly kind: "loop";
      readonly options: readonly Block[];
      readonly test?: Test | undefined;
      readonly turns?: { readonly min: number; readonly max: number };
    };

/** A look at the input. */
export type Test = NextUnit | Automaton;

export type Block = readonly Instruction[];

/** Gives a field a value: an object from its builder, or else a label or the text that `inner` passes. */
export interface Assignment {
  readonly kind: "assign";
  readonly field: Field;
  readonly shape: Shape;
  readonly builder: Builder | undefined;
  readonly inner: Block;
  /** Set if the text is its own value, with no need of its conversions, unless an automaton in `inner` runs. */
  readonly isMostlyPlain?: boolean;
}

/** Makes one object. The cursor is at its start before, and at its end afterwards if the object needs to know that. */
export interface Builder {
  readonly object: ObjectShape;
  /** Whether it reads the input itself, and no marks. */
  readonly isOnePass: boolean;
  body: Block;
  /** Set if recursion passes through it: the option that announces each of its values. */
  readonly nestedOption: number | undefined;
}

/** How a start rule's result is made. */
export interface Root {
  readonly rule: Rule;
  readonly shape: Shape;
  /** Undefined where the result is the whole text, which needs no marks. */
  readonly builder: Builder | undefined;
  /** The production whose tags give the marks. */
  readonly production: number;
  /** Whether its builders read the input themselves, or else, if it has any, why not. */
  readonly isOnePass: boolean;
  readonly obstacle?: string | undefined;
}

export interface BuilderPlan {
  readonly roots: readonly Root[];
  readonly builders: readonly Builder[];
  /** Those of the shapes, then copies whose tags are marks. */
  readonly productions: readonly Production[];
  /** Whether the builders that read the input themselves look at a copy of it in bytes. */
  readonly readsBytes: boolean;
}

/** The capture that a term is, and what is inside it. */
export function captureAt({ captures }: Shapes, term: Term): { capture: Capture; inner: Term } | undefined {
  const [open, inner] = term.kind === "sequence" ? term.items : [];
  return open?.kind === "tag" && open.tag !== CLOSE ? { capture: captures[open.tag]!, inner: inner! } : undefined;
}
