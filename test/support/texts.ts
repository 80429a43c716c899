/** Every text of the units, up to this many. */
export const textsOf = (units: string[], length: number): string[] =>
  length === 0 ? [""] : ["", ...textsOf(units, length - 1).flatMap((text) => units.map((unit) => text + unit))];
