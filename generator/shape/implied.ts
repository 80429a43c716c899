import type { Rule } from "../grammar/model.js";
import { obtain } from "../support/maps.js";
import { fail } from "../syntax/diagnostic.js";
import { reference, sequence, type Term } from "../terms/terms.js";
import { addMembers, type Counts, combineCounts, NO_FIELDS, once } from "./counts.js";
import { addField, addObject, capture, type Draft, type Shaped } from "./draft.js";
import { nameAlternatives, written } from "./kinds.js";
import { canMatch, decidedAlternatives, decidingChoices, labelChoice, labelOption } from "./labels.js";
import { nameKey, signature } from "./lists.js";
import { type Field, type ObjectShape, type Shape, TEXT, type Variant } from "./model.js";
import { claimName, ruleKey } from "./names.js";
import {
  type Alternative,
  type ChoiceStretch,
  type FieldName,
  isValue,
  type ListStretch,
  type Sketch,
  type Sketcher,
  type Stretch,
  turnsIn,
  type ValueStretch,
} from "./stretch.js";

/** The object that the grammar implies for a rule. */
export function impliedShape(draft: Draft, rule: Rule, sketcher: Sketcher, sketch: Sketch): Shaped {
  const object = addObject(draft, rule, [], true);
  const production: number = draft.produce(
    rule,
    () => new Tagger(draft, sketcher, object, production).tag([sketch])[0]!,
  );
  return { shape: object, production };
}

/** The fields that a match has given a value so far. A second `a` is the field `a_2`, unless it is another turn of a list. */
type Used = Set<Field>;

/** Gives one object its fields and variants, and turns its sketches into terms with tags. Items have a sketch for each place. */
class Tagger {
  readonly object: ObjectShape;
  private readonly draft: Draft;
  private readonly sketcher: Sketcher;
  private readonly production: number;
  private readonly keys: Set<string>;
  private readonly owners = new Map<string, Rule>();
  private readonly fields = new Map<string, Field[]>();
  private readonly deciding = new Set<ChoiceStretch>();
  private readonly variants = new Map<string, Variant>();
  private readonly items = new Map<Field, Tagger>();
  /** For the term of an alternative, the one variant that can pass it: none, if it matches nothing. */
  private readonly onlyFor = new Map<Term, Variant | undefined>();

  constructor(draft: Draft, sketcher: Sketcher, object: ObjectShape, production: number) {
    this.draft = draft;
    this.sketcher = sketcher;
    this.object = object;
    this.production = production;
    this.keys = new Set(draft.builtInKeys);
  }

  /** Gives a term for each sketch. Those of any later call must have the signatures that the first had. */
  tag(sketches: readonly Sketch[]): Term[] {
    const { sketcher, object } = this;
    const choices = sketches.map((sketch) => decidingChoices(sketcher, sketch));
    for (const choice of choices.flat()) this.deciding.add(choice);
    const isFirst = !object.variants.length;
    if (isFirst) this.addVariants(choices.flatMap((one) => decidedAlternatives(sketcher, one)));
    const bodies = sketches.map((sketch) => this.tagSketch(sketch, new Set()));
    for (const variant of isFirst ? object.variants : []) {
      addMembers(variant, this.count({ kind: "choice", items: bodies }, variant));
    }
    return bodies;
  }

  /** An alternative that is written the same in several places of a list is one kind. */
  private addVariants(alternatives: readonly Alternative[]): void {
    const distinct = new Map(alternatives.map(({ expr }) => [written(this.sketcher, expr), expr]));
    if (distinct.size < 2) {
      this.object.variants.push({ kind: undefined, members: [] });
      return;
    }
    const kinds = nameAlternatives(this.sketcher, [...distinct.values()]);
    for (const [index, key] of [...distinct.keys()].entries())
      this.variants.set(key, { kind: kinds[index]!.name, members: [] });
    this.object.variants.push(...this.variants.values());
    this.keys.add("kind");
  }

  /** Undefined for an alternative that leaves the decision to a choice within it. */
  private variantOf({ expr, sketch }: Alternative): Variant | undefined {
    const defers = sketch.some((stretch) => stretch.kind === "choice" && this.deciding.has(stretch));
    return defers ? undefined : this.variants.get(written(this.sketcher, expr));
  }

  /** The capture of its first value also decides the variant. Without one, a capture is there just for that. */
  private tagSketch(sketch: Sketch, used: Used, decides?: Variant): Term {
    const carrier = decides && (sketch.find(isValue) ?? sketch.find(({ kind }) => kind === "fixed"));
    const terms = sketch.map((stretch) => this.tagStretch(stretch, used, stretch === carrier ? decides : undefined));
    return sequence(decides && !carrier ? [capture(this.draft, sequence([]), { decides }), ...terms] : terms);
  }

  private tagStretch(stretch: Stretch, used: Used, decides: Variant | undefined): Term {
    const { sketcher } = this;
    if (isValue(stretch)) return this.tagValue(stretch, this.fieldOf(stretch.name, used), decides);
    switch (stretch.kind) {
      case "repeat":
        return { ...stretch.expr, item: this.tagSketch(labelOption(sketcher, stretch.sketch), used) };
      case "choice": {
        const before = new Set(used);
        const decides = this.deciding.has(stretch);
        const alternatives = decides ? stretch.alternatives : labelChoice(sketcher, stretch);
        const items = alternatives.map((alternative) => {
          if (!canMatch(sketcher, alternative)) {
            this.onlyFor.set(alternative.expr, undefined);
            return alternative.expr;
          }
          const own = new Set(before);
          const variant = decides ? this.variantOf(alternative) : undefined;
          const term = this.tagSketch(alternative.sketch, own, variant);
          if (variant) this.onlyFor.set(term, variant);
          for (const field of own) used.add(field);
          return term;
        });
        return items.length === 1 ? items[0]! : { ...stretch.expr, kind: "choice", items };
      }
      case "list":
        return this.tagList(stretch, used);
      default:
        return decides ? capture(this.draft, stretch.expr, { decides }) : stretch.expr;
    }
  }

  private tagValue(value: ValueStretch, field: Field, decides?: Variant): Term {
    const { draft } = this;
    if (value.kind === "rule") {
      const { shape, production } = draft.resultOf(value.rule);
      return capture(draft, production === value.rule.id ? value.expr : { ...value.expr, ...reference(production) }, {
        field,
        shape,
        decides,
      });
    }
    const shape: Shape = value.kind === "label" ? { kind: "label", label: value.label } : TEXT;
    return capture(draft, value.expr, { field, shape, decides });
  }

  private tagList(list: ListStretch, used: Used): Term {
    const turns = turnsIn(list.sketch).map(({ sketch }) => sketch);
    const bodies = list.hasItems ? this.tagItems(turns, used) : this.tagInStep(turns, used);
    const walk = (stretch: Stretch): Term => {
      const inner = (sketch: Sketch): Term => sequence(sketch.map(walk));
      if (stretch.kind === "turn") return bodies.shift()!;
      if (stretch.kind === "again") return { ...stretch.expr, ...reference(this.production) };
      if (stretch.kind === "repeat") return { ...stretch.expr, item: inner(stretch.sketch) };
      if (stretch.kind !== "choice") return stretch.expr;
      return { ...stretch.expr, kind: "choice", items: stretch.alternatives.map(({ sketch }) => inner(sketch)) };
    };
    return sequence(list.sketch.map(walk));
  }

  private tagInStep(turns: readonly Sketch[], used: Used): Term[] {
    const before = new Set(used);
    return turns.map((turn) => {
      const own = new Set(before);
      const terms = turn.map((stretch) =>
        isValue(stretch) ? this.tagValue(stretch, this.fieldOf(stretch.name, own)) : stretch.expr,
      );
      for (const field of [...own].filter((one) => !before.has(one))) {
        field.isArray = true;
        used.add(field);
      }
      return sequence(terms);
    });
  }

  private tagItems(turns: readonly Sketch[], used: Used): Term[] {
    const { draft, sketcher, object } = this;
    const field = this.fieldOf(
      "items",
      used,
      [...new Set(turns.map((turn) => signature(sketcher, turn)))].sort().join(),
    );
    field.isArray = true;
    const tagger = obtain(this.items, field, () => {
      const item = addObject(draft, object.rule, [...object.path, field.key], true);
      return new Tagger(draft, sketcher, item, this.production);
    });
    return tagger.tag(turns).map((body) => capture(draft, body, { field, shape: tagger.object }));
  }

  /** The first field of that name, and for items of that form, that the match has not used yet. */
  private fieldOf(name: FieldName, used: Used, form = ""): Field {
    const fields = obtain(this.fields, `${nameKey(name)} ${form}`, () => []);
    const field = fields.find((one) => !used.has(one)) ?? addField(this.object, claimName(this.keys, this.keyOf(name)));
    if (!fields.includes(field)) fields.push(field);
    used.add(field);
    return field;
  }

  /** Names from the grammar step aside for each other, but one from a setting would change what a field means. */
  private keyOf(name: FieldName): string {
    if (typeof name === "string") return name;
    const { names } = this.draft;
    const key = ruleKey(name, names);
    const other = obtain(this.owners, key, () => name);
    if (other !== name && (names.has(name) || names.has(other))) {
      fail({
        code: "bad-name",
        message: `the names setting makes "${other.name}" and "${name.name}" both the field "${key}"`,
        span: this.object.rule.span,
      });
    }
    return key;
  }

  /** Counts the fields of the matches that make the variant. */
  private count(term: Term, variant: Variant): Counts {
    const { object } = this;
    if (this.onlyFor.has(term) && this.onlyFor.get(term) !== variant) return undefined;
    if (term.kind !== "tag") return combineCounts(term, (part) => this.count(part, variant));
    const { field } = this.draft.captures[term.tag]!;
    return field && object.fields[field.slot] === field ? once(field) : NO_FIELDS;
  }
}
