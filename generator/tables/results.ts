import { type ObjectShape, type Shape, type Shapes, unconverted, type Variant } from "../shape/model.js";
import { obtain } from "../support/maps.js";
import { pack } from "./pack.js";

/** What one of the runtime's builders makes. */
export type Construction =
  | { readonly kind: "object"; readonly object: ObjectShape; readonly variant: Variant }
  | { readonly kind: "label"; readonly label: string }
  /** Text with its position. */
  | { readonly kind: "span" };

export interface ResultTables {
  /** As `Results` in the runtime reads them. */
  readonly captures: string;
  readonly constructions: readonly Construction[];
}

export function packResults({ captures, objects }: Shapes, positions: boolean): ResultTables {
  const constructions: Construction[] = [];
  const builders = new Map<Variant | string | undefined, number>();
  const builder = (key: Variant | string | undefined, construction: Construction): number =>
    obtain(builders, key, () => constructions.push(construction));
  for (const object of objects) {
    for (const variant of object.variants) builder(variant, { kind: "object", object, variant });
  }

  const builderOf = (shape: Shape): number => {
    if (shape.kind === "object") return builders.get(shape.variants[0]) ?? 0;
    if (shape.kind === "label") return builder(shape.label, shape);
    return positions ? builder(undefined, { kind: "span" }) : 0;
  };
  const lists = captures.map(({ shape: outer, field, decides }) => {
    const shape = unconverted(outer);
    const size = shape.kind === "object" ? shape.fields.reduce((most, { slot }) => Math.max(most, slot + 1), 0) : 0;
    const list = [
      field?.slot ?? 0,
      field?.isArray,
      !field,
      size,
      builderOf(shape),
      decides && builders.get(decides),
    ].map((value) => Number(value ?? 0));
    return list.slice(0, list.findLastIndex(Boolean) + 1);
  });
  return { captures: pack(lists), constructions };
}
