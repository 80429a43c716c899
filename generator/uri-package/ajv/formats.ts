// Ajv keeps formats in two places: a table of functions, and the source text by which standalone code loads each.
// ajv-formats overwrites the first and claims the second for all names, and Fastify adds it after a user's plugins.
// So ours are fixed in the table and given source text of their own, and the order of the two does not matter.

import { isIri, isIriReference } from "../iri/rfc3987.js";
import { isIPv4address, isIPv6address, isUri, isUriReference } from "../uri/syntax.js";

type FormatName = "uri" | "uri-reference" | "iri" | "iri-reference" | "ipv4" | "ipv6";

/** The formats of JSON Schema that RFC 3986 and RFC 3987 define. */
export const formats: Record<FormatName, (text: string) => boolean> = {
  uri: isUri,
  "uri-reference": isUriReference,
  iri: isIri,
  "iri-reference": isIriReference,
  ipv4: isIPv4address,
  ipv6: isIPv6address,
};

export interface FormatOptions {
  /** The formats to add. The default is all six. */
  readonly formats?: readonly FormatName[] | undefined;
  /** The name by which standalone code requires this module, if not the one that it is published under. */
  readonly from?: string | undefined;
}

/** What is used of Ajv 8, which is not a dependency. */
interface Ajv {
  readonly formats: object;
  readonly opts: { readonly code: { readonly formats?: unknown } };
  readonly scope: {
    value(prefix: string, value: { ref: unknown; key?: unknown; code?: unknown }): unknown;
    scopeCode(values: Record<string, never>): object;
  };
}

/** Ajv's class for source text. `ajv/dist/core` does not hand it out, but every scope gives an instance of it. */
function codeClassOf({ scope }: Ajv): new (source: string) => unknown {
  return scope.scopeCode({}).constructor as new (
    source: string,
  ) => unknown;
}

/**
 * Adds `formats` to an Ajv, for use in process and in standalone code. They hold against any other definition of
 * their names, earlier or later, such as that of ajv-formats.
 */
export interface AddFormats {
  <Instance extends Ajv>(ajv: Instance, options?: FormatOptions): Instance;
  /** As a plugin of Fastify's, whose options have no type. */
  <Instance extends Ajv>(ajv: Instance): Instance;
}

export function formatAdder(publishedAs: string): AddFormats {
  const all = Object.keys(formats) as FormatName[];
  return <Instance extends Ajv>(ajv: Instance, { formats: names = all, from = publishedAs }: FormatOptions = {}) => {
    const Code = codeClassOf(ajv);
    let members = "";
    for (const name of names) {
      if (!all.includes(name)) throw new TypeError(`The formats are ${all.join(", ")}`);
      const ref = formats[name];
      const source = `require(${JSON.stringify(from)}).formats["${name}"]`;
      Object.defineProperty(ajv.formats, name, { get: () => ref, set() {}, enumerable: true, configurable: true });
      ajv.scope.value("formats", { key: name, ref, code: new Code(source) });
      members += `, "${name}": ${source}`;
    }
    // A format named by `$data` is looked up in the whole table.
    ajv.scope.value("formats", {
      ref: ajv.formats,
      get code() {
        return new Code(`({ ...${ajv.opts.code.formats ?? "{}"}${members} })`);
      },
    });
    return ajv;
  };
}
