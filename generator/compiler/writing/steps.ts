// Turns the tagged terms of an object into the steps that write it: an automaton that reads fields as a parser's reads
// characters. A capture becomes a step that takes a value, and all else becomes filler.
//
// A term is built backwards from two continuations: `next` for when it has taken a value, and `ifNone` for when it has
// not. An option or a further turn passes NO_STEP as the second, so it is written only when there is something to say.

import type { Expr } from "../../grammar/model.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import type { LineEnds } from "../../runtime/format/lines.js";
import type { FillerStep } from "../../runtime/format/table.js";
import { numberOf, obtain } from "../../support/maps.js";
import { captureAt } from "../builders/model.js";
import { written } from "../shape/kinds.js";
import {
  type Capture,
  type Field,
  type ObjectShape,
  type Result,
  type Shape,
  type Shapes,
  twoWayConverters,
  unconverted,
  type Variant,
} from "../shape/model.js";
import { rulesIn, type Traits } from "../shape/traits.js";
import type { Decoding } from "../shape/values/model.js";
import type { Measures, Property } from "../terms/measure.js";
import { children, eachReference, mapChildren, reference, type Term } from "../terms/terms.js";
import { withoutCounts } from "./counts.js";
import { type Filler, findFillers } from "./filler.js";
import type { LineEndsOf } from "./lines.js";
import { unrollRecursion } from "./loops.js";

/** A step of the run time's table. It has numbers in place of functions: of a piece, of a decoding, and of the rules whose converters it undoes. */
export type PlannedStep =
  | { readonly kind: "end" }
  | { readonly kind: "fork"; readonly options: readonly number[] }
  | FillerStep
  | ({ readonly key: string; readonly encode?: readonly number[]; readonly next: number } & (
      | { readonly kind: "text"; readonly piece: number; readonly conversion?: number; readonly keepsCase?: boolean }
      | { readonly kind: "label"; readonly label: string }
      | {
          readonly kind: "object";
          readonly object: number;
          readonly rule?: string;
          readonly piece?: number;
          readonly hasRivals?: boolean;
        }
    ));

/** What the text of a field has to match. */
export interface Piece {
  /** A rule's name, or ABNF. */
  readonly name: string;
  readonly expr: Expr;
  readonly lineEnds: LineEnds | undefined;
}

const END = 0;
const NO_STEP = -1;

/** A repeat gets at most this many turns that it must take. Reading the text back checks the rest, and its upper bound. */
const MOST_UNROLLED = 16;

/** Nested repeats multiply steps, and each is written into the module. */
const MOST_STEPS = 200_000;

/** Whether a string may be given for an object. An item of a list has no rule for it to match. */
export const takesText = ({ form, hasText, path }: ObjectShape): boolean => !form && (!hasText || !path.length);

function isLowercased(shape: Shape): boolean {
  const read = unconverted(shape);
  return read.kind === "text" && (read.decoding?.conversions.some(({ name }) => name === "lowercase") ?? false);
}

function mayKeepCapitals(shape: Shape): boolean {
  if (isLowercased(shape)) return false;
  if (shape.kind !== "text") return shape.kind !== "object" || !shape.form || shape.form.kind === "alternatives";
  const gives = shape.decoding?.gives;
  return gives !== "number" && gives !== "bytes" && (shape.spellings?.some((text) => /[A-Z]/.test(text)) ?? true);
}

/** An object, and a term whose captures give its fields. */
export interface ObjectSource {
  readonly object: ObjectShape;
  readonly term: Term;
}

export interface VariantSteps {
  readonly start: number;
  /** The terms that they were built from, less what lies within a value. */
  readonly terms: readonly Term[];
  /** The fields that they take. */
  readonly written: ReadonlySet<Field>;
}

/** The steps of one variant, while they are being built. */
interface Job {
  readonly object: ObjectShape;
  readonly variant: Variant;
  readonly written: Set<Field>;
  readonly covered: Set<Field>;
  readonly built: Map<Term, Map<string, number>>;
  /** The productions being inlined. */
  readonly open: Set<number>;
}

export class StepBuilder {
  readonly steps: PlannedStep[] = [{ kind: "end" }];
  readonly sources: ObjectSource[] = [];
  readonly pieces: Piece[] = [];
  readonly decodings: Map<Decoding, number> = new Map();
  private readonly traits: Traits;
  private readonly shapes: Shapes;
  private readonly tagged: Measures;
  private readonly fillerOf: Property<Filler | undefined>;
  private readonly lineEndsOf: LineEndsOf | undefined;
  private readonly stepNumbers = new Map<string, number>();
  private readonly sourceNumbers = new Map<Term | number, number>();
  private readonly pieceNumbers = new Map<string, number>();
  private readonly unrolled = new Map<number, Term>();

  constructor(traits: Traits, shapes: Shapes, tagged: Measures, lineEndsOf: LineEndsOf | undefined) {
    this.lineEndsOf = lineEndsOf;
    this.traits = traits;
    this.shapes = shapes;
    this.tagged = tagged;
    this.fillerOf = findFillers(traits);
  }

  buildWhole({ shape, production }: Result): number {
    return this.takeValue({ key: "", shapes: new Set() }, shape, reference(production), END);
  }

  /** Undefined where the term cannot give that variant, as one place in a list may not. */
  buildVariant({ object, term }: ObjectSource, variant: Variant): VariantSteps | undefined {
    const job: Job = { object, variant, written: new Set(), covered: new Set(), built: new Map(), open: new Set() };
    const start = this.build(job, term, END, END);
    const both = [...job.covered].find((field) => job.written.has(field) && field.isArray);
    if (both) this.refuse(job, `nothing tells which values of "${both.key}" lie within another component's text`);
    return start === NO_STEP ? undefined : { start, terms: [...job.built.keys()], written: job.written };
  }

  private build(job: Job, term: Term, next: number, ifNone: number): number {
    const known = obtain(job.built, term, () => new Map());
    return obtain(known, `${next} ${ifNone}`, () => this.translate(job, term, next, ifNone));
  }

  private translate(job: Job, term: Term, next: number, ifNone: number): number {
    if (this.tagged.shortest(term) === Infinity) return NO_STEP;
    if (!this.tagged.hasTags(term)) return this.fill(job, term, ifNone);
    const captured = captureAt(this.shapes, term);
    if (captured) return this.buildCapture(job, captured.capture, captured.inner, next, ifNone);
    switch (term.kind) {
      case "sequence":
        return this.chain(job, term.items, next, ifNone);
      case "choice": {
        // Alternatives with fields come first, since filler always fits.
        const items = term.items.toSorted((a, b) => Number(this.tagged.hasTags(b)) - Number(this.tagged.hasTags(a)));
        return this.fork(items.map((item) => this.build(job, item, next, ifNone)));
      }
      case "repeat":
        return this.buildRepeat(job, term, next, ifNone);
      case "reference":
        return this.inline(job, term.rule, next, ifNone);
      default:
        return ifNone;
    }
  }

  private chain(job: Job, items: readonly Term[], next: number, ifNone: number): number {
    if (items.some((item) => this.decidesOther(job, item))) return NO_STEP;
    let [afterValue, afterNone] = [next, ifNone];
    for (const item of items.toReversed()) {
      [afterValue, afterNone] = [
        this.build(job, item, afterValue, afterValue),
        this.build(job, item, afterValue, afterNone),
      ];
    }
    return afterNone;
  }

  private buildRepeat(job: Job, { min, max, item }: Term & { kind: "repeat" }, next: number, ifNone: number): number {
    const required = new Array<Term>(Math.min(min, MOST_UNROLLED)).fill(item);
    if (max === required.length || next === NO_STEP) return this.chain(job, required, next, ifNone);
    const loop = max > required.length + 1 ? this.steps.push({ kind: "fork", options: [next] }) - 1 : undefined;
    const turn = this.build(job, item, loop ?? next, NO_STEP);
    if (loop !== undefined && turn !== NO_STEP) this.steps[loop] = { kind: "fork", options: [turn, next] };
    const more = loop ?? this.fork([turn, next]);
    return this.chain(job, required, more, ifNone === next ? more : this.fork([turn, ifNone]));
  }

  private inline(job: Job, production: number, next: number, ifNone: number): number {
    if (job.open.has(production)) return NO_STEP;
    const isCapture = (term: Term): boolean => captureAt(this.shapes, term) !== undefined;
    const body = obtain(this.unrolled, production, () =>
      unrollRecursion(this.shapes.productions[production]!.body, production, isCapture),
    );
    job.open.add(production);
    const start = this.build(job, body, next, ifNone);
    job.open.delete(production);
    return start;
  }

  private buildCapture(
    job: Job,
    { field, shape, decides }: Capture,
    inner: Term,
    next: number,
    ifNone: number,
  ): number {
    if (decides && decides !== job.variant) return NO_STEP;
    if (!field) return this.build(job, inner, next, ifNone);
    if (next === NO_STEP) return NO_STEP;
    job.written.add(field);
    const read = unconverted(shape);
    if (read.kind === "text") for (const within of this.fieldsWithin(inner)) job.covered.add(within);
    // A label has no text of its own, so what it stands for is written after it.
    return this.takeValue(field, shape, inner, read.kind === "label" ? this.build(job, inner, next, next) : next);
  }

  /** `outer` has the shapes of the rules that this one is an alternative of. */
  private takeValue(
    { key, shapes }: Pick<Field, "key" | "shapes">,
    shape: Shape,
    inner: Term,
    next: number,
    outer: readonly Shape[] = [],
  ): number {
    const read = unconverted(shape);
    const undone = [...outer, shape].flatMap(twoWayConverters).map(({ rule }) => rule.id);
    const encode = undone.length ? { encode: undone } : {};
    if (next === NO_STEP) return NO_STEP;
    if (read.kind === "label") return this.add({ kind: "label", key, label: read.label, ...encode, next });
    if (read.kind === "text") {
      const conversion = read.decoding && { conversion: numberOf(this.decodings, read.decoding) };
      const keepsCase = isLowercased(shape) && [...shapes].some(mayKeepCapitals) && { keepsCase: true };
      return this.add({ kind: "text", key, piece: this.pieceOf(inner), ...conversion, ...keepsCase, ...encode, next });
    }
    if (read.form?.kind === "alternatives") {
      const field = {
        key,
        shapes: new Set([...[...shapes].filter((one) => one !== shape), ...read.fields[0]!.shapes]),
      };
      const captures = outer.includes(shape) ? [] : this.capturesIn(inner);
      return this.fork(
        captures.map((one) => this.takeValue(field, one.capture.shape, one.inner, next, [...outer, shape])),
      );
    }
    const source = inner.kind === "reference" ? inner.rule : inner;
    const object = obtain(this.sourceNumbers, source, () => this.sources.push({ object: read, term: inner }) - 1);
    const whole = takesText(read) && {
      rule: (inner.kind === "reference" ? this.shapes.productions[inner.rule]!.rule : read.rule).name,
      ...(!read.hasText && { piece: this.pieceOf(inner) }),
    };
    const rivals = [...shapes].map(unconverted).some((one) => one.kind === "object" && one !== read) && {
      hasRivals: true,
    };
    return this.add({ kind: "object", key, object, ...whole, ...rivals, ...encode, next });
  }

  /** Those of a term that is nothing but a choice of captures. */
  private capturesIn(term: Term): { capture: Capture; inner: Term }[] {
    const parts = term.kind === "reference" ? [this.shapes.productions[term.rule]!.body] : children(term);
    return [captureAt(this.shapes, term) ?? parts.flatMap((part) => this.capturesIn(part))].flat();
  }

  pieceOf(term: Term): number {
    const inner = captureAt(this.shapes, term)?.inner;
    if (inner) return this.pieceOf(inner);
    const rule = term.kind === "reference" ? this.shapes.productions[term.rule]!.rule : undefined;
    const expr: Expr = rule ? { kind: "reference", rule: rule.id, span: rule.span } : (term as Expr);
    const name = written(this.traits, expr);
    const lineEnds = this.lineEndsOf?.(expr, term);
    // Two files can each have a rule of one name, and a class that a run narrows is still written as it was.
    const key = `${name} ${rulesIn(this.traits, expr).map((one) => one.id)} ${this.traits.alphabet(expr)} ${lineEnds}`;
    return obtain(this.pieceNumbers, key, () => this.pieces.push({ name, expr: withoutCounts(expr), lineEnds }) - 1);
  }

  private fill(job: Job, term: Term, next: number): number {
    if (next === NO_STEP) return NO_STEP;
    const plain = this.untagged(term);
    const filler =
      this.fillerOf(plain) ?? this.refuse(job, `no component holds ${written(this.traits, plain as Expr)}`);
    const { text, roomy } = filler;
    if (!roomy) return next;
    const after = this.steps[next]!;
    const joined = after.kind === "filler" ? after : { text: "", roomy: "", next };
    const [shortest, spacious] = [text + joined.text, roomy + (joined.roomy ?? joined.text)];
    return this.add({
      kind: "filler",
      text: shortest,
      ...(spacious === shortest ? {} : { roomy: spacious }),
      next: joined.next,
    });
  }

  /** In terms of the grammar's own rules, and not of their copies. */
  private untagged(term: Term): Term {
    if (term.kind === "reference") return reference(this.shapes.productions[term.rule]!.rule.id);
    const isPlain = eachReference(term).every((id) => id < this.traits.grammar.rules.length);
    return isPlain ? term : mapChildren(term, (child) => this.untagged(child));
  }

  private refuse({ object }: Job, reason: string): never {
    return fail({
      code: "cannot-format",
      message: `"format" has too little to write "${[object.rule.name, ...object.path].join(".")}" from: ${reason}`,
      span: object.rule.span,
      hint: "give that a component of its own, or generate the rule without its components setting",
    });
  }

  /** The fields of the same object that can lie within a term. */
  private fieldsWithin(term: Term, seen = new Set<number>()): Field[] {
    const captured = captureAt(this.shapes, term);
    if (captured) {
      const { field, shape } = captured.capture;
      return [
        ...(field ? [field] : []),
        ...(unconverted(shape).kind === "object" ? [] : this.fieldsWithin(captured.inner, seen)),
      ];
    }
    if (!this.tagged.hasTags(term) || (term.kind === "reference" && seen.has(term.rule))) return [];
    if (term.kind === "reference") seen.add(term.rule);
    const parts = term.kind === "reference" ? [this.shapes.productions[term.rule]!.body] : children(term);
    return parts.flatMap((part) => this.fieldsWithin(part, seen));
  }

  private decidesOther({ variant }: Job, term: Term): boolean {
    const decides = captureAt(this.shapes, term)?.capture.decides;
    return decides !== undefined && decides !== variant;
  }

  private fork(options: readonly number[]): number {
    const live = [...new Set(options)].filter((option) => option !== NO_STEP);
    return live.length > 1 ? this.add({ kind: "fork", options: live }) : (live[0] ?? NO_STEP);
  }

  private add(step: PlannedStep): number {
    if (this.steps.length > MOST_STEPS) {
      fail({
        code: "cannot-format",
        message: `"format" would need more than ${MOST_STEPS} steps`,
        hint: "generate it for fewer rules",
      });
    }
    return obtain(this.stepNumbers, JSON.stringify(step), () => this.steps.push(step) - 1);
  }
}
