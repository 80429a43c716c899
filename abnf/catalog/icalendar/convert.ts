import type { ComponentFields, IcalendarFields, PropertyFields } from "./parser.js";

export interface Part {
  name: string;
  properties: { name: string; parameters: Map<string, string[]>; value: string | string[] | number }[];
  components: Part[];
  /** The lines of this component that could not be read. */
  ignored?: { line: string; why: string }[];
}

const upper = (name: string): string => name.toUpperCase();
const whyIgnored = (line: string) => ({
  line,
  why: /^[\w-]+[:;]/.test(line) ? "bad value or parameter" : "no property",
});

function checked(calendars: Part[]): Part[] {
  if (calendars.some(({ name }) => name !== "VCALENDAR")) throw new RangeError("a component is outside any VCALENDAR");
  return calendars;
}

export const icalendar = {
  decode: ({ calendars }: IcalendarFields): Part[] => checked(calendars),
  encode: (calendars: Part[]): IcalendarFields => ({ calendars: checked(calendars) }),
};

export const component = {
  decode({ name, properties, inner, ignored, endName }: ComponentFields): Part {
    if (upper(name) !== upper(endName)) throw new RangeError("END names another component than BEGIN");
    return {
      name: upper(name),
      properties,
      components: inner.map(({ part }) => part),
      ignored: ignored.map(whyIgnored),
    };
  },
  encode: ({ name, properties, components = [] }: Part): ComponentFields => ({
    name,
    properties,
    inner: components.map((part) => ({ part })),
    ignored: [],
    endName: name,
  }),
};

export const property = {
  decode: ({ name, parameters, value }: PropertyFields): Part["properties"][0] => ({
    name: upper(name),
    parameters,
    value,
  }),
  encode: (fields: Part["properties"][0]): PropertyFields => fields,
};

/** A parameter that comes again adds to its values. */
export const parameters = {
  decode(rows: Map<string, string[][]>): Map<string, string[]> {
    const joined: Map<string, unknown> = rows;
    for (const [name, lists] of rows) joined.set(name, lists.length === 1 ? lists[0] : lists.flat());
    return joined as Map<string, string[]>;
  },
  encode: (all: Map<string, string[]>): Map<string, string[][]> =>
    new Map([...all].map(([name, list]) => [name, [list]])),
};

export const parameterName = { decode: (name: string): string => upper(name), encode: (name: string): string => name };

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

export const texts = {
  decode: ({ items }: { items: string[] }): string[] => items,
  encode: (items: string[]): { items: string[] } => ({ items }),
};
export { text as item, texts as times, texts as parameterValues };
