// What both ways of planning builders have in common: a builder for each object, and copies of productions with new tags.

import { OFFSET_TAG } from "../../runtime/cursor.js";
import { obtain } from "../../support/maps.js";
import { type ObjectShape, type Shapes, unconverted } from "../shape/model.js";
import { type Measures, measure, type Property, sum } from "../terms/measure.js";
import { children, type Production, reference, type Term } from "../terms/terms.js";
import { createFingerprinter } from "./blocks.js";
import { type Block, type Builder, captureAt, type Root } from "./model.js";
import { definingProduction, findNestedProductions } from "./recursion.js";

export const OFFSET: Term = { kind: "tag", tag: OFFSET_TAG };
export const optionTag = (option: number): Term => ({ kind: "tag", tag: option + 1 });
export const NOTHING: Term = { kind: "choice", items: [] };

export interface NamedBuilder {
  readonly builder: Builder;
  /** The copy of its production. */
  readonly copy: number;
}

export abstract class Planner {
  readonly productions: Production[];
  readonly builders: Builder[] = [];
  protected abstract readonly isOnePass: boolean;
  protected readonly shapes: Shapes;
  protected readonly measures: Measures;
  /** How many captures give to the object that a term is in. Infinity for a recursive list. */
  protected readonly ownCaptures: Property<number>;
  protected readonly nestedOptions: ReadonlyMap<number, number>;
  protected readonly fingerprint = createFingerprinter();
  private readonly named = new Map<ObjectShape, Map<number, NamedBuilder>>();
  private readonly unnamed = new Map<ObjectShape, Map<string, Builder>>();
  private readonly tasks: (() => void)[] = [];

  /** `earlier` are the builders that the module has from another planner. */
  constructor(shapes: Shapes, productions: readonly Production[], earlier: readonly Builder[]) {
    this.shapes = shapes;
    this.productions = [...productions];
    this.measures = measure(
      shapes.productions,
      shapes.results.map(({ production }) => production),
    );
    this.ownCaptures = this.measures.define(Infinity, (term, of) => {
      const { capture, inner } = captureAt(shapes, term) ?? {};
      const within = (inner ? [inner] : children(term)).filter(this.measures.hasTags);
      return capture && unconverted(capture.shape).kind === "object" ? 1 : sum(within.map(of)) + (capture ? 1 : 0);
    });
    // No choice has as many options as there are captures and alternatives.
    const widest = (term: Term): number =>
      children(term).reduce((most, child) => Math.max(most, widest(child)), children(term).length);
    const lastTaken = Math.max(
      shapes.productions.reduce((most, { body }) => Math.max(most, widest(body)), shapes.captures.length),
      earlier.reduce((most, { nestedOption = 0 }) => Math.max(most, nestedOption), 0),
    );
    const nested = [...findNestedProductions(shapes, this.measures.hasTags)];
    this.nestedOptions = new Map(nested.map((production, index) => [production, lastTaken + 1 + index]));
  }

  /** Gives the body of a production's copy, and sees to the body of its builder. */
  protected abstract planBuilder(builder: Builder, body: Term, copy: number): Term;

  protected planRoots(): Root[] {
    const roots = this.shapes.results.map(({ rule, shape, production }): Root => {
      const object = unconverted(shape);
      const { builder, copy = production } = object.kind === "object" ? this.namedBuilder(object, production) : {};
      return { rule, shape, builder, production: copy, isOnePass: this.isOnePass };
    });
    for (const task of this.tasks) task();
    return roots;
  }

  /** Reserves a copy of a production. */
  protected copy(production: number, body: Term = NOTHING): number {
    return this.productions.push({ rule: this.productions[production]!.rule, body }) - 1;
  }

  protected setBody(copy: number, body: Term): void {
    this.productions[copy] = { rule: this.productions[copy]!.rule, body };
  }

  /** Planned later, so that rules can refer to each other to any depth. */
  protected namedBuilder(object: ObjectShape, production: number): NamedBuilder {
    const ofObject = obtain(this.named, object, () => new Map());
    return obtain(ofObject, production, () => {
      const { body } = this.productions[production]!;
      const defining = definingProduction(this.shapes, production);
      if (body.kind === "reference" && this.productions[defining]!.body.kind !== "reference") {
        const { builder, copy } = this.namedBuilder(object, body.rule);
        return { builder, copy: this.copy(production, reference(copy)) };
      }
      const builder = this.addBuilder(object, [], this.nestedOptions.get(production));
      const copy = this.copy(production);
      this.tasks.push(() => this.setBody(copy, this.planBuilder(builder, body, copy)));
      return { builder, copy };
    });
  }

  /** For an object that is no rule's result. Places that build it alike share a builder. */
  protected unnamedBuilder(object: ObjectShape, body: Block): Builder {
    const alike = obtain(this.unnamed, object, () => new Map());
    return obtain(alike, this.fingerprint(body), () => this.addBuilder(object, body, undefined));
  }

  private addBuilder(object: ObjectShape, body: Block, nestedOption: number | undefined): Builder {
    this.builders.push({ object, isOnePass: this.isOnePass, body, nestedOption });
    return this.builders.at(-1)!;
  }
}
