/**
 * Splits the work of a parse between an engine and builders. A builder follows its rule's own structure, so the
 * engine need only report what that leaves open. For
 *
 *   date = year "-" month [ "-" day ]        year = 4DIGIT        month = 2DIGIT        day = 1*2DIGIT
 *
 * the engine gets `year "-" month ( <option 1> "-" day <offset> / <option 0> )`, and the builder takes four characters, skips one,
 * takes two and reads the option. The fewer the tags, the smaller and faster the table.
 */

import { obtain } from "../../support/maps.js";
import { type Capture, type ObjectShape, type Shapes, unconverted } from "../shape/model.js";
import { type Property, sum } from "../terms/measure.js";
import {
  type ChoiceTerm,
  children,
  mapChildren,
  type ReferenceTerm,
  type RepeatTerm,
  sequence,
  type Term,
} from "../terms/terms.js";
import { needsStart, withoutIdleSkips } from "./blocks.js";
import { type Block, type Builder, type BuilderPlan, captureAt, type Instruction } from "./model.js";
import { NOTHING, OFFSET, optionTag, Planner } from "./planner.js";

export interface MarkSettings {
  /** Every value up to this one takes one index of the input. */
  readonly lastNarrowValue: number;
  readonly positions: boolean;
}

/** A term with marks for tags, the instructions that read them, and whether the cursor is then at the term's end. */
interface Planned {
  readonly term: Term;
  readonly block: Block;
  readonly isPlaced: boolean;
}

/** A rule whose values go to the object around it is written out in that one's builder, if it has at most this many. */
const MOST_VALUES_INLINED = 40;

/** `earlier` has the builders and productions that the module has so far. */
export function planMarks(shapes: Shapes, earlier: BuilderPlan, settings: MarkSettings): BuilderPlan {
  return new MarkPlanner(shapes, earlier, settings).plan();
}

class MarkPlanner extends Planner {
  protected readonly isOnePass = false;
  private readonly positions: boolean;
  /** In indexes of the input, or undefined if matches differ in length. */
  private readonly length: Property<number | undefined>;

  constructor(shapes: Shapes, earlier: BuilderPlan, { lastNarrowValue, positions }: MarkSettings) {
    super(shapes, earlier.productions, earlier.builders);
    this.positions = positions;
    this.length = this.measures.define<number | undefined>(undefined, (term, of) =>
      fixedLength(term, of, lastNarrowValue),
    );
  }

  plan(): BuilderPlan {
    return { roots: this.planRoots(), builders: this.builders, productions: this.productions, readsBytes: false };
  }

  protected planBuilder(builder: Builder, body: Term): Term {
    const { term, block } = this.planObject(builder.object, body);
    builder.body = block;
    return term;
  }

  private knowsEnd({ hasText }: ObjectShape): boolean {
    return hasText || this.positions;
  }

  private planObject(object: ObjectShape, body: Term): Planned {
    const needsEnd = this.knowsEnd(object);
    const planned = this.planTerm(body, true, needsEnd);
    const { term, block } = needsEnd ? placed(planned) : planned;
    return { term, block: withoutIdleSkips(block, needsEnd), isPlaced: needsEnd };
  }

  /** `isPlaced` tells whether the cursor is at the term's start, and `needsPlace` whether it will be wanted at its end. */
  private planTerm(term: Term, isPlaced: boolean, needsPlace: boolean): Planned {
    if (this.measures.shortest(term) === Infinity) return { term: NOTHING, block: [], isPlaced: true };
    if (!this.measures.hasTags(term)) {
      const length = isPlaced ? this.length(term) : undefined;
      return { term, block: length ? [{ kind: "skip", length }] : [], isPlaced: length !== undefined };
    }
    const found = captureAt(this.shapes, term);
    if (found) return this.planCapture(found.capture, found.inner, isPlaced, needsPlace);
    switch (term.kind) {
      case "choice":
        return this.planChoice(term, isPlaced, needsPlace);
      case "repeat":
        return this.planRepeat(term, isPlaced, needsPlace);
      case "reference":
        return this.planReference(term, isPlaced, needsPlace);
      default:
        return this.planSequence(children(term), isPlaced, needsPlace);
    }
  }

  private planSequence(items: readonly Term[], isPlaced: boolean, needsPlace: boolean): Planned {
    const needs = [needsPlace];
    for (const item of items.toReversed()) needs.push(this.needsStart(item, needs.at(-1)!));
    needs.reverse();
    const parts: Planned[] = [];
    for (const [index, item] of items.entries())
      parts.push(this.planTerm(item, parts.at(-1)?.isPlaced ?? isPlaced, needs[index + 1]!));
    return joined(parts);
  }

  /** Whether it would save a mark to have the cursor at the term's start. */
  private needsStart(term: Term, needsEnd: boolean): boolean {
    if (!this.measures.hasTags(term)) return needsEnd && this.length(term) !== undefined;
    const { capture, inner } = captureAt(this.shapes, term) ?? {};
    if (capture) return (capture.field !== undefined && needsStart(capture)) || this.needsStart(inner!, needsEnd);
    if (term.kind === "sequence")
      return term.items.reduceRight((needs, item) => this.needsStart(item, needs), needsEnd);
    return (
      term.kind === "reference" ||
      (term.kind === "repeat" && needsEnd) ||
      children(term).some((item) => this.needsStart(item, needsEnd))
    );
  }

  private planCapture(
    { field, shape, decides }: Capture,
    inner: Term,
    isPlaced: boolean,
    needsPlace: boolean,
  ): Planned {
    const decision: Planned = {
      term: sequence([]),
      block: decides ? [{ kind: "decide", variant: decides }] : [],
      isPlaced,
    };
    if (!field) return joined([decision, this.planTerm(inner, isPlaced, needsPlace)]);
    const start = needsStart({ shape }) ? placed(decision) : decision;
    const raw = unconverted(shape);
    const content = inner.kind === "reference" && raw.kind !== "label" ? { ...inner, isPart: true as const } : inner;
    if (raw.kind === "object") {
      const { term, builder } = this.planCall(raw, content);
      const block: Block = [{ kind: "assign", field, shape, builder, inner: [] }];
      return joined([start, { term, block, isPlaced: this.knowsEnd(raw) }]);
    }
    const planned = this.planTerm(content, start.isPlaced, raw.kind === "text" || needsPlace);
    const value = raw.kind === "text" ? placed(planned) : planned;
    return joined([
      start,
      { ...value, block: [{ kind: "assign", field, shape, builder: undefined, inner: value.block }] },
    ]);
  }

  private planCall(object: ObjectShape, inner: Term): { term: Term; builder: Builder } {
    if (inner.kind !== "reference") {
      const { term, block } = this.planObject(object, inner);
      return { term, builder: this.unnamedBuilder(object, block) };
    }
    const { builder, copy } = this.namedBuilder(object, inner.rule);
    const announcement = builder.nestedOption === undefined ? [] : [optionTag(builder.nestedOption), OFFSET];
    return { term: sequence([...announcement, { ...inner, rule: copy }]), builder };
  }

  /** Options that need the same instructions share a number, and if all do they need none. */
  private planChoice(choice: ChoiceTerm, isPlaced: boolean, needsPlace: boolean, isOption = false): Planned {
    const canMatch = ({ term }: Planned): boolean => term !== NOTHING;
    const planned = choice.items.map((item) => this.planTerm(item, isPlaced, needsPlace));
    // Placing the cursor within each option keeps a rule that ends in itself free of marks after that.
    const placesAll = needsPlace && planned.filter(canMatch).some((option) => option.isPlaced);
    const options = planned.map((option) => (placesAll ? placed(option) : option));
    const endsPlaced = options.every((option) => option.isPlaced);
    const blockOf = ({ block }: Planned): Block => withoutIdleSkips(block, endsPlaced);
    const ordered = isOption ? options.toReversed() : options;
    const blocks = new Map(
      ordered.filter(canMatch).map((option) => [this.fingerprint(blockOf(option)), blockOf(option)]),
    );
    const fingerprints = [...blocks.keys()];
    const numberOf = (option: Planned): number => fingerprints.indexOf(this.fingerprint(blockOf(option)));
    const items = options.map((option, index) => {
      // An option never matches empty.
      const term: Term = isOption && index === 0 ? this.nonEmpty(option.term, choice.items[0]!) : option.term;
      return blocks.size > 1 && canMatch(option) ? sequence([optionTag(numberOf(option)), term]) : term;
    });
    const block: Block =
      blocks.size > 1 ? [{ kind: "choose", options: [...blocks.values()] }] : [...blocks.values()][0]!;
    return { term: { ...choice, items }, block, isPlaced: endsPlaced };
  }

  private nonEmpty(marked: Term, original: Term): Term {
    return this.measures.shortest(original) > 0 ? marked : { kind: "sequence", items: [marked], isNonEmpty: true };
  }

  private planRepeat(repeat: RepeatTerm, isPlaced: boolean, needsPlace: boolean): Planned {
    const { min, max, item, isItem } = repeat;
    if (max === 1 && min === 1) return this.planTerm(item, isPlaced, needsPlace);
    if (max === 1) {
      const absent = isItem ? { ...repeat, max: 0 } : sequence([]);
      return this.planChoice({ kind: "choice", items: [item, absent] }, isPlaced, needsPlace, true);
    }
    const keepsPlace = this.needsStart(repeat, needsPlace) && this.endsInValue(item);
    const before: Planned = { term: sequence([]), block: [], isPlaced };
    const planned = this.planTerm(item, keepsPlace, keepsPlace);
    const turn = keepsPlace ? placed(planned) : planned;
    const term = sequence([{ ...repeat, item: sequence([optionTag(1), turn.term]) }, optionTag(0)]);
    return joined([
      keepsPlace ? placed(before) : before,
      { term, block: [{ kind: "loop", options: [turn.block] }], isPlaced: keepsPlace },
    ]);
  }

  /** Whether some match leaves the cursor placed at no cost: only text of a known length follows its last value. */
  private endsInValue(term: Term): boolean {
    const { capture, inner } = captureAt(this.shapes, term) ?? {};
    if (capture) return (capture.field !== undefined && needsStart(capture)) || this.endsInValue(inner!);
    if (term.kind !== "sequence") return children(term).some((item) => this.endsInValue(item));
    const last = term.items.findLast((item) => this.measures.hasTags(item) || this.length(item) === undefined);
    return last !== undefined && this.endsInValue(last);
  }

  private planReference(term: ReferenceTerm, isPlaced: boolean, needsPlace: boolean): Planned {
    if (this.ownCaptures(term) > MOST_VALUES_INLINED) return this.planAnyOrder(term);
    const planned = this.planTerm(this.productions[term.rule]!.body, isPlaced, needsPlace);
    return { ...planned, term: { ...term, rule: this.copy(term.rule, planned.term) } };
  }

  /** For what cannot be written out: each capture announces itself, and one loop takes them as they come. */
  private planAnyOrder(start: ReferenceTerm): Planned {
    const options = new Map<string, { readonly number: number; readonly block: Block }>();
    const copies = new Map<number, number>();
    const mark = (term: Term): Term => {
      if (!this.measures.hasTags(term)) return term;
      if (term.kind === "reference") return { ...term, rule: obtain(copies, term.rule, () => this.copy(term.rule)) };
      const { capture, inner } = captureAt(this.shapes, term) ?? {};
      if (!capture) return mapChildren(term, mark);
      const holdsValue = capture.field !== undefined && needsStart(capture);
      const planned = this.planCapture(capture, holdsValue ? inner! : sequence([]), false, false);
      const block = withoutIdleSkips(planned.block, false);
      const { number } = obtain(options, this.fingerprint(block), () => ({ number: options.size + 1, block }));
      return sequence([optionTag(number), planned.term, ...(holdsValue ? [] : [mark(inner!)])]);
    };
    const term = sequence([mark(start), optionTag(0)]);
    for (const [production, copy] of copies) this.setBody(copy, mark(this.productions[production]!.body));
    const loop: Instruction = { kind: "loop", options: [...options.values()].map(({ block }) => block) };
    return { term, block: [loop], isPlaced: false };
  }
}

/** Asks the engine for the offset, unless the cursor is already there. */
function placed(planned: Planned): Planned {
  return planned.isPlaced ? planned : joined([planned, { term: OFFSET, block: [{ kind: "seek" }], isPlaced: true }]);
}

function joined(parts: readonly Planned[]): Planned {
  const isIdle = (term: Term): boolean => term.kind === "sequence" && !term.items.length;
  const term = sequence(parts.map((part) => part.term).filter((item) => !isIdle(item)));
  return { term, block: parts.flatMap(({ block }) => block), isPlaced: parts.at(-1)!.isPlaced };
}

function fixedLength(term: Term, of: Property<number | undefined>, lastNarrowValue: number): number | undefined {
  if (term.kind === "literal") {
    const isNarrow = term.chars.every((set) => set.every(([, last]) => last <= lastNarrowValue));
    return isNarrow ? term.chars.length : undefined;
  }
  const lengths = children(term).map(of);
  if (!lengths.every((length) => length !== undefined)) return undefined;
  if (term.kind === "choice") return new Set(lengths).size === 1 ? lengths[0] : undefined;
  if (term.kind === "repeat" && term.min !== term.max) return undefined;
  const length = sum(lengths) * (term.kind === "repeat" ? term.min : 1);
  return Number.isSafeInteger(length) ? length : undefined;
}
