import { append } from "../../support/maps.js";
import type { Field, ObjectShape } from "../shape/model.js";
import type { Shortcuts } from "../shortcuts/choose.js";
import { quote } from "./escape.js";
import { describeObject, type Emitter, type PropertyView } from "./values.js";

/** The object that a shortcut's `groups` give. */
export function describeShortcutResult(
  emitter: Emitter,
  object: ObjectShape,
  { groups }: NonNullable<Shortcuts["extractor"]>,
): PropertyView[] {
  const codeOf = (field: Field): string => {
    const byLabel = new Map<string | undefined, string[]>();
    for (const [index, captures] of groups.entries()) {
      for (const { shape } of captures.filter((capture) => capture.field?.slot === field.slot)) {
        append(byLabel, shape.kind === "label" ? shape.label : undefined, `groups[${index + 1}]`);
      }
    }
    const text = byLabel.get(undefined)?.join(" ?? ") ?? "undefined";
    byLabel.delete(undefined);
    const labels = [...byLabel].map(([label, sources]) => {
      return `${sources.map((source) => `${source} !== undefined`).join(" || ")} ? ${quote(label!)}`;
    });
    return [...labels, text].join(" : ");
  };
  const builtIn = { text: () => "input", start: () => "0", end: () => "input.length" };
  return describeObject(emitter, object, object.variants[0]!, builtIn, ({ field }) => ({ code: codeOf(field) }));
}
