import type { Rule } from "../../grammar/model.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { obtain } from "../../support/maps.js";
import { reference, sequence, type Term } from "../terms/terms.js";
import { addMembers, type Counts, combineCounts, NO_FIELDS, once } from "./counts.js";
import { addField, addObject, capture, type Draft, type Shaped } from "./draft.js";
import {
  type Alternative,
  type ChoiceElement,
  type Element,
  type Elements,
  type FieldName,
  isValue,
  type ListElement,
  type RuleContext,
  turnsIn,
  type ValueElement,
} from "./elements.js";
import { nameAlternatives, written } from "./kinds.js";
import { canMatch, decidedAlternatives, decidingChoices, labelChoice, labelOption } from "./labels.js";
import { nameKey, signature } from "./lists.js";
import { type Field, type ObjectShape, type Shape, TEXT, type Variant } from "./model.js";
import { claimName, ruleKey } from "./names.js";
import { captureAlternatives, hasConvertedAlternative } from "./values/alternatives.js";

/** The object that the grammar implies for a rule. */
export function impliedShape(draft: Draft, rule: Rule, context: RuleContext, elements: Elements): Shaped {
  const object = addObject(draft, rule, [], true);
  const production: number = draft.produce(
    rule,
    () => new Tagger(draft, context, object, production).tag([elements])[0]!,
  );
  return { shape: object, production };
}

/** The fields that a match has given a value so far. A second `a` is the field `a_2`, unless it is another turn of a list. */
type Used = Set<Field>;

/** Gives one object its fields and variants, and turns its elements into terms with tags. Items have a sequence for each place. */
class Tagger {
  readonly object: ObjectShape;
  private readonly draft: Draft;
  private readonly context: RuleContext;
  private readonly production: number;
  private readonly keys: Set<string>;
  private readonly owners = new Map<string, Rule>();
  private readonly fields = new Map<string, Field[]>();
  private readonly deciding = new Set<ChoiceElement>();
  private readonly variants = new Map<string, Variant>();
  private readonly items = new Map<Field, Tagger>();
  /** For the term of an alternative, the one variant that can pass it: none, if it matches nothing. */
  private readonly onlyFor = new Map<Term, Variant | undefined>();

  constructor(draft: Draft, context: RuleContext, object: ObjectShape, production: number) {
    this.draft = draft;
    this.context = context;
    this.object = object;
    this.production = production;
    this.keys = new Set(draft.builtInKeys);
  }

  /** Gives a term for each sequence. Those of any later call must have the signatures that the first had. */
  tag(sequences: readonly Elements[]): Term[] {
    const { context, object } = this;
    const choices = sequences.map((elements) => decidingChoices(context, elements));
    for (const choice of choices.flat()) this.deciding.add(choice);
    const isFirst = !object.variants.length;
    if (isFirst) this.addVariants(choices.flatMap((one) => decidedAlternatives(context, one)));
    const bodies = sequences.map((elements) => this.tagSequence(elements, new Set()));
    for (const variant of isFirst ? object.variants : []) {
      addMembers(variant, this.count({ kind: "choice", items: bodies }, variant));
    }
    return bodies;
  }

  /** An alternative that is written the same in several places of a list is one kind. */
  private addVariants(alternatives: readonly Alternative[]): void {
    const distinct = new Map(alternatives.map(({ expr }) => [written(this.context, expr), expr]));
    if (distinct.size < 2) {
      this.object.variants.push({ kind: undefined, members: [] });
      return;
    }
    const kinds = nameAlternatives(this.context, [...distinct.values()]);
    for (const [index, key] of [...distinct.keys()].entries())
      this.variants.set(key, { kind: kinds[index]!.name, members: [] });
    this.object.variants.push(...this.variants.values());
    this.keys.add("kind");
  }

  /** Undefined for an alternative that leaves the decision to a choice within it. */
  private variantOf({ expr, elements }: Alternative): Variant | undefined {
    const defers = elements.some((element) => element.kind === "choice" && this.deciding.has(element));
    return defers ? undefined : this.variants.get(written(this.context, expr));
  }

  /** The capture of its first value also decides the variant. Without one, a capture is there just for that. */
  private tagSequence(elements: Elements, used: Used, decides?: Variant): Term {
    const carrier = decides && (elements.find(isValue) ?? elements.find(({ kind }) => kind === "fixed"));
    const terms = elements.map((element) => this.tagElement(element, used, element === carrier ? decides : undefined));
    return sequence(decides && !carrier ? [capture(this.draft, sequence([]), { decides }), ...terms] : terms);
  }

  private tagElement(element: Element, used: Used, decides: Variant | undefined): Term {
    const { context } = this;
    if (isValue(element)) return this.tagValue(element, this.fieldOf(element.name, used), decides);
    switch (element.kind) {
      case "repeat":
        return { ...element.expr, item: this.tagSequence(labelOption(context, element.elements), used) };
      case "choice": {
        const before = new Set(used);
        const decides = this.deciding.has(element);
        const alternatives = decides ? element.alternatives : labelChoice(context, element);
        const items = alternatives.map((alternative) => {
          if (!canMatch(context, alternative)) {
            this.onlyFor.set(alternative.expr, undefined);
            return alternative.expr;
          }
          const own = new Set(before);
          const variant = decides ? this.variantOf(alternative) : undefined;
          const term = this.tagSequence(alternative.elements, own, variant);
          if (variant) this.onlyFor.set(term, variant);
          for (const field of own) used.add(field);
          return term;
        });
        return items.length === 1 ? items[0]! : { ...element.expr, kind: "choice", items };
      }
      case "list":
        return this.tagList(element, used);
      default:
        return decides ? capture(this.draft, element.expr, { decides }) : element.expr;
    }
  }

  private tagValue(value: ValueElement, field: Field, decides?: Variant): Term {
    const { draft } = this;
    if (value.kind === "rule") {
      const { shape, production } = draft.resultOf(value.rule);
      return capture(draft, production === value.rule.id ? value.expr : { ...value.expr, ...reference(production) }, {
        field,
        shape,
        decides,
      });
    }
    if (value.kind === "text" && hasConvertedAlternative(draft, value.expr)) {
      return captureAlternatives(draft, value.expr, { field, decides });
    }
    const shape: Shape = value.kind === "label" ? { kind: "label", label: value.label } : TEXT;
    return capture(draft, value.expr, { field, shape, decides });
  }

  private tagList(list: ListElement, used: Used): Term {
    const turns = turnsIn(list.elements).map(({ elements }) => elements);
    const bodies = list.hasItems ? this.tagItems(turns, used) : this.tagInStep(turns, used);
    const walk = (element: Element): Term => {
      const inner = (elements: Elements): Term => sequence(elements.map(walk));
      if (element.kind === "turn") return bodies.shift()!;
      if (element.kind === "again") return { ...element.expr, ...reference(this.production) };
      if (element.kind === "repeat") return { ...element.expr, item: inner(element.elements) };
      if (element.kind !== "choice") return element.expr;
      return { ...element.expr, kind: "choice", items: element.alternatives.map(({ elements }) => inner(elements)) };
    };
    return sequence(list.elements.map(walk));
  }

  private tagInStep(turns: readonly Elements[], used: Used): Term[] {
    const before = new Set(used);
    return turns.map((turn) => {
      const own = new Set(before);
      const terms = turn.map((element) =>
        isValue(element) ? this.tagValue(element, this.fieldOf(element.name, own)) : element.expr,
      );
      for (const field of [...own].filter((one) => !before.has(one))) {
        field.isArray = true;
        used.add(field);
      }
      return sequence(terms);
    });
  }

  private tagItems(turns: readonly Elements[], used: Used): Term[] {
    const { draft, context, object } = this;
    const field = this.fieldOf(
      "items",
      used,
      [...new Set(turns.map((turn) => signature(context, turn)))].sort().join(),
    );
    field.isArray = true;
    const tagger = obtain(this.items, field, () => {
      const item = addObject(draft, object.rule, [...object.path, field.key], true);
      return new Tagger(draft, context, item, this.production);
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
