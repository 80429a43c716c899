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

/** What a bad argument counts as, where to drop the directive would allow more caching (RFC 9111, 4.2.1). */
const MOST_RESTRICTIVE: Known = {
  "max-age": 0,
  "s-maxage": 0,
  "no-cache": true,
  "no-store": true,
  private: true,
  "no-transform": true,
  "must-revalidate": true,
  "proxy-revalidate": true,
};

/** A time that is too large is the largest there is (1.2.2). */
export const deltaSeconds = {
  decode: (digits: string): number => Math.min(Number(digits), Number.MAX_SAFE_INTEGER),
  encode: (seconds: number): string => String(seconds),
};

export const cacheControl = {
  /** Of two times the first holds, and of two restrictions both (4.2.1). */
  decode({ directives }: CacheControlFields): Directives {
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
        if (typeof known[directive.name] !== "number") known[directive.name] = true;
      } else if ("extension" in directive) {
        value.extensions ??= new Map();
        if (!value.extensions.has(directive.extension))
          value.extensions.set(directive.extension, directive.argument ?? true);
      } else {
        const name = directive.malformed;
        if (name in MOST_RESTRICTIVE) known[name] = MOST_RESTRICTIVE[name];
        value.ignored!.push({ index, name, why: "its argument is not valid" });
      }
    }
    return value;
  },
  encode({ extensions, ignored: _, ...known }: Directives): CacheControlFields {
    const directives = [
      ...Object.entries(known as Known)
        .filter(([, value]) => value !== undefined && value !== false)
        .map(([name, value]) =>
          value === true ? { name } : Array.isArray(value) ? { name, fields: value } : { name, seconds: value },
        ),
      ...Array.from(extensions ?? [], ([extension, value]) => ({
        extension,
        argument: value === true ? undefined : value,
      })),
    ];
    return { directives } as CacheControlFields;
  },
};
