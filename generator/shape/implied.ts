import type { Rule } from "../grammar/model.js";
import { obtain } from "../support/maps.js";
import { fail } from "../syntax/diagnostic.js";
import { children, reference, sequence, type Term } from "../terms/terms.js";
import { addMembers, type Counts, combineCounts, NO_FIELDS, once } from "./counts.js";
import { addField, addObject, capture, type Draft, type Shaped } from "./draft.js";
import { type Capture, type Field, type ObjectShape, TEXT, type Variant } from "./model.js";
import { claimName, fieldName, lowerFirst } from "./names.js";
import { discriminants, givesFields, type Outline, type Part, signature } from "./outline.js";

/** The result that the grammar implies for a rule. */
export function impliedShape(draft: Draft, rule: Rule, outline: Outline): Shaped {
  const tagger = new Tagger(draft, addObject(draft, rule, [], true));
  return { shape: tagger.object, production: draft.produce(rule, () => tagger.tag(outline, true)) };
}

/** Gives one object its fields, and puts their tags in its outline. A group can stand in several places. */
class Tagger {
  readonly object: ObjectShape;
  private readonly draft: Draft;
  private readonly keys: Set<string>;
  private readonly owners = new Map<string, Rule>();
  private readonly fields = new Map<string, Field>();
  private readonly groups = new Map<Field, Tagger>();
  private readonly variants = new Map<Rule, Variant>();
  private telling = new Set<Part>();

  constructor(draft: Draft, object: ObjectShape) {
    this.draft = draft;
    this.object = object;
    this.keys = new Set(draft.builtInKeys);
  }

  /** `isLast` says that nothing in the rule can follow the outline. */
  tag(outline: Outline, isLast: boolean): Term {
    const telling = discriminants(outline);
    const kinds = new Set<string>();
    for (const { rule } of telling) {
      obtain(this.variants, rule, () => ({ kind: claimName(kinds, rule.name), members: [] }));
    }
    if (telling.length) this.keys.add("kind");
    this.telling = new Set(telling);
    const body = this.tagParts(outline, isLast);
    if (!this.object.variants.length) this.addVariants(body);
    return body;
  }

  private tagParts(parts: Outline, isLast: boolean): Term {
    return sequence(parts.map((part, index) => this.tagPart(part, isLast && index === parts.length - 1)));
  }

  private tagPart(part: Part, isLast: boolean): Term {
    const { draft, object } = this;
    switch (part.kind) {
      case "plain":
        object.hasLooseText ||= !draft.isFixed(part.expr);
        return part.expr;
      case "choice":
        return { kind: "choice", items: part.options.map((option) => this.tagParts(option, isLast)) };
      case "repeat":
        return {
          kind: "repeat",
          min: part.min,
          max: part.max,
          item: this.tagParts(part.parts, isLast && part.max === 1),
        };
      case "field": {
        const { shape, production } = draft.resultOf(part.rule);
        return capture(draft, reference(production), this.fieldOf(part, this.keyOf(part.rule)), shape, {
          closesWithParent: isLast && draft.measures.cycleOf(part.rule.id) !== undefined,
          decides: this.telling.has(part) ? this.variants.get(part.rule) : undefined,
        });
      }
      case "group": {
        const field = this.fieldOf(part, "items");
        if (!part.parts.some(givesFields)) return capture(draft, this.tagParts(part.parts, false), field, TEXT);
        const path = [...object.path, field.key];
        const group = obtain(this.groups, field, () => new Tagger(draft, addObject(draft, object.rule, path, true)));
        return capture(draft, group.tag(part.parts, false), field, group.object);
      }
    }
  }

  /** Names from the grammar step aside for each other, but one from a setting would change what a field means. */
  private keyOf(rule: Rule): string {
    const { names } = this.draft;
    const key = names.has(rule) ? lowerFirst(names.get(rule)!) : fieldName(rule.name);
    const other = obtain(this.owners, key, () => rule);
    if (other !== rule && (names.has(rule) || names.has(other))) {
      fail({
        code: "bad-name",
        message: `the names setting makes "${other.name}" and "${rule.name}" both the field "${key}"`,
        span: this.object.rule.span,
      });
    }
    return key;
  }

  private fieldOf(part: Part, key: string): Field {
    return obtain(this.fields, signature([part]), () => addField(this.object, claimName(this.keys, key)));
  }

  /** A variant has the fields of the matches that pass its capture. Matches that pass none make one more. */
  private addVariants(body: Term): void {
    const { object } = this;
    const ownCapture = (term: Term): Capture | undefined => {
      const found = term.kind === "tag" ? this.draft.captures[term.tag] : undefined;
      return found?.field && object.fields[found.field.slot] === found.field ? found : undefined;
    };
    const ways = new Map<Variant, Map<Term, Term>>();
    const findWays = (term: Term, way: readonly Term[]): void => {
      const variant = ownCapture(term)?.decides;
      if (variant) ways.set(variant, new Map(way.map((step, index) => [step, way[index + 1] ?? term])));
      for (const child of children(term)) findWays(child, [...way, term]);
    };
    findWays(body, []);
    for (const variant of [{ kind: undefined, members: [] }, ...this.variants.values()]) {
      const count = (term: Term): Counts => {
        const own = ownCapture(term);
        if (own) return own.decides && own.decides !== variant ? undefined : once(own.field!);
        const onward = term.kind === "sequence" ? undefined : ways.get(variant)?.get(term);
        return onward ? count(onward) : term.kind === "reference" ? NO_FIELDS : combineCounts(term, count);
      };
      const counts = count(body);
      if (!counts) continue;
      addMembers(variant, counts);
      object.variants.push(variant);
    }
  }
}
