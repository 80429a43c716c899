import type { ComponentFields, ComponentInput, PropertyFields } from "./parser.js";

export type Line = { name: string; parameters: Map<string, string[]>; value: string | string[] | number };

/** `ignored` has the lines that could not be read. An `index` counts the component's own lines, read or not, from 0. */
export interface Part {
  name: string;
  properties: Line[];
  components: Part[];
  ignored?: { index: number; line: string; why: string }[];
}

/** `toUpperCase` is slow, and most names have no need of it. */
const upper = (name: string): string => (/[a-z]/.test(name) ? name.toUpperCase() : name);

function checked(calendars: Part[]): Part[] {
  if (calendars.some(({ name }) => name !== "VCALENDAR")) throw new RangeError("a component is outside any VCALENDAR");
  return calendars;
}

export const icalendar = { decode: checked, encode: checked };

export const component: { decode(fields: ComponentFields): Part; encode(part: Part): ComponentInput } = {
  decode({ name, lines, components, endName }) {
    if (name !== endName && upper(name) !== upper(endName)) throw new RangeError("END names another component");
    const ignored: Part["ignored"] = [];
    const properties = lines.filter((line, index): line is Line => {
      if (typeof line !== "string") return true;
      ignored.push({ index, line, why: /^[\w-]+[:;]/.test(line) ? "bad value or parameter" : "no property" });
      return false;
    });
    return { name: upper(name), properties, components, ignored };
  },
  encode: ({ name, properties, components }) => ({ name, lines: properties, components, endName: name }),
};

/** A parameter that comes again adds to its values. */
export const property = {
  decode({ name, parameters: rows, value }: PropertyFields): Line {
    const parameters: Map<string, unknown> = rows;
    if (rows.size > 0) for (const [key, lists] of rows) parameters.set(key, lists.length > 1 ? lists.flat() : lists[0]);
    return { name: upper(name), parameters, value } as Line;
  },
  encode: ({ name, parameters, value }: Line): PropertyFields => ({
    name,
    parameters: new Map([...(parameters ?? [])].map(([key, list]) => [key, [list]])),
    value,
  }),
};

export const parameterName = { decode: upper, encode: upper };

/** RFC 6868, 3 */
export const parameterValue = {
  decode: (value: string): string =>
    value.includes("^")
      ? value.replace(/\^([n'^])/g, (_, char) => (char === "n" ? "\n" : char === "'" ? '"' : char))
      : value,
  encode: (value: string): string => value.replace(/\^/g, "^^").replace(/\n/g, "^n").replace(/"/g, "^'"),
};

/** RFC 5545, 3.3.11 */
export const text = {
  decode: (value: string): string =>
    value.includes("\\") ? value.replace(/\\(?:([\\;,])|n)/gi, (_, char) => char ?? "\n") : value,
  encode: (value: string): string => value.replace(/[\\;,]/g, "\\$&").replace(/\n/g, "\\n"),
};
export { text as item };
