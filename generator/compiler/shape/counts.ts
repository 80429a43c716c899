import { append } from "../../support/maps.js";
import type { Property } from "../terms/measure.js";
import type { Term } from "../terms/terms.js";
import type { Field, Variant } from "./model.js";

/** The fewest and the most times that each field can match, where 2 stands for any more. Undefined if no match can be. */
export type Counts = ReadonlyMap<Field, readonly [fewest: number, most: number]> | undefined;

export const NO_FIELDS: Counts = new Map();

export const once = (field: Field): Counts => new Map([[field, [1, 1]]]);

/** The counts of a term that is neither a tag nor a reference, from those of its parts. */
export function combineCounts(term: Term, of: Property<Counts>): Counts {
  if (term.kind === "repeat") {
    const item = term.max > 0 ? of(term.item) : undefined;
    if (!item) return term.min > 0 ? undefined : NO_FIELDS;
    return new Map(
      [...item].map(([field, [fewest, most]]) => [
        field,
        [Math.min(2, fewest * term.min), Math.min(2, most * term.max)],
      ]),
    );
  }
  if (term.kind !== "sequence" && term.kind !== "choice") return NO_FIELDS;
  const all = term.items.map(of);
  const parts = all.filter((part) => part !== undefined);
  if (term.kind === "choice" ? !parts.length : parts.length < all.length) return undefined;
  const byField = new Map<Field, (readonly [number, number])[]>();
  for (const [field, range] of parts.flatMap((part) => [...part])) append(byField, field, range);
  return new Map(
    [...byField].map(([field, ranges]) => {
      if (term.kind === "sequence") {
        return [field, ranges.reduce((a, b) => [Math.min(2, a[0] + b[0]), Math.min(2, a[1] + b[1])])];
      }
      const [fewest, most] = ranges.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
      return [field, [ranges.length < parts.length ? 0 : fewest, most]];
    }),
  );
}

export function sameCounts(a: Counts, b: Counts): boolean {
  if (!a || !b) return a === b;
  return a.size === b.size && [...a].every(([field, range]) => String(range) === String(b.get(field)));
}

/** Gives the variant its members, in the order of the grammar. A field that can repeat in one variant is an array in all. */
export function addMembers(variant: Variant, counts: Counts): void {
  for (const [field, [fewest, most]] of counts ?? []) {
    if (most < 2) field.repeats = undefined;
    field.isArray ||= most > 1 && !field.repeats;
    variant.members.push({ field, optional: fewest === 0 });
  }
}
