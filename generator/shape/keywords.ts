// Where a rule stands after several keywords, the keyword says what it means and so names the field:
//
//   [ "MUST" SP oids ] [ "MAY" SP oids ]        must and may, not oids and oids_2

import { append } from "../support/maps.js";
import { nameKey } from "./lists.js";
import { keywordKey } from "./names.js";
import { isValue, type Sketch, type Sketcher, type Stretch, type ValueStretch, varies } from "./stretch.js";

export function nameByKeywords(sketcher: Sketcher, sketch: Sketch): Sketch {
  const places = new Map<string, { value: ValueStretch; key: string | undefined }[]>();
  const visit = (stretches: Sketch): void => {
    let key: string | undefined;
    for (const stretch of stretches) {
      if (isValue(stretch)) append(places, nameKey(stretch.name), { value: stretch, key });
      if (stretch.kind === "repeat") visit(stretch.sketch);
      key = varies(stretch) ? undefined : (keywordKey(sketcher.spelling(stretch.expr) ?? "") ?? key);
    }
  };
  visit(sketch);

  const keys = new Map<Stretch, string>();
  for (const uses of [...places.values()].filter((uses) => uses.length > 1)) {
    for (const { value, key } of uses) if (key && key.length > 1) keys.set(value, key);
  }
  const rename = (stretch: Stretch): Stretch => {
    if (stretch.kind === "repeat") return { ...stretch, sketch: stretch.sketch.map(rename) };
    return isValue(stretch) && keys.has(stretch) ? { ...stretch, name: keys.get(stretch)! } : stretch;
  };
  return keys.size ? sketch.map(rename) : sketch;
}
