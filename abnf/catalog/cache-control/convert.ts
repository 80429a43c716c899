import type { CacheControlFields, Flag, Listing, Timed } from "./parser.js";

type Name = Flag["name"] | Timed["name"];

/** A directive without an argument is `true`. */
export type Directives = {
  [Key in Name]?:
    | (Key extends Flag["name"] ? boolean : never)
    | (Key extends Timed["name"] ? number : never)
    | (Key extends Listing["name"] ? string[] : never)
    | undefined;
} & {
  extensions?: Map<string, string | true> | undefined;
  /** Known directives with a bad argument. `index` counts all directives, from 0. */
  ignored?: { index: number; name: string; why: string }[] | undefined;
};

type Known = Record<string, boolean | number | string[] | undefined>;

/** To drop one of these for a bad argument would allow more caching, so it counts all the same (RFC 9111, 4.2.1). */
const AGES = ["max-age", "s-maxage"];
const RESTRICTIONS = ["no-cache", "no-store", "private", "no-transform", "must-revalidate", "proxy-revalidate"];

export const cacheControl = {
  /** Of two times the first holds, and of two restrictions both (4.2.1). */
  decode(directives: CacheControlFields): Directives {
    const value: Directives = { ignored: [] };
    const known = value as Known;
    for (let index = 0; index < directives.length; index++) {
      const directive = directives[index]!;
      if ("seconds" in directive) known[directive.name] ??= directive.seconds;
      else if ("fields" in directive) {
        value[directive.name] ??= [];
        const fields = value[directive.name];
        if (Array.isArray(fields)) for (const field of directive.fields) fields.push(field);
      } else if ("name" in directive) {
        if (directive.name !== "max-stale" || value["max-stale"] === undefined) known[directive.name] = true;
      } else if ("extension" in directive) {
        const { extension, argument = true } = directive;
        value.extensions ??= new Map();
        if (!value.extensions.has(extension)) value.extensions.set(extension, argument);
      } else {
        const name = directive.malformed;
        if (AGES.includes(name) || RESTRICTIONS.includes(name)) known[name] = AGES.includes(name) ? 0 : true;
        value.ignored!.push({ index, name, why: "its argument is not valid" });
      }
    }
    return value;
  },
  encode({ extensions = new Map(), ignored: _, ...known }: Directives): CacheControlFields {
    const given = Object.entries(known as Known).filter(([, value]) => value !== undefined && value !== false);
    return [
      ...given.map(([name, value]) =>
        value === true ? { name } : Array.isArray(value) ? { name, fields: value } : { name, seconds: value },
      ),
      ...Array.from(extensions, ([extension, value]) => ({ extension, argument: value === true ? undefined : value })),
    ] as CacheControlFields;
  },
};
