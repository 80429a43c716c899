// For Ajv: `addFormats(new Ajv({ uriResolver }))`.

import { type Components, serialize } from "../uri/compose.js";
import { normalize } from "../uri/normalize.js";
import { escapeInvalid } from "../uri/repair.js";
import { resolve } from "../uri/resolve.js";
import { parseUriReference, type UriReference } from "../uri/syntax.js";
import { type AddFormats, formatAdder } from "./formats.js";

export { type FormatOptions, formats } from "./formats.js";

export const addFormats: AddFormats = /* @__PURE__ */ formatAdder("@abnf2ts/uri/ajv");

/** Ajv's type for components does not allow an explicit `undefined`. It reads only the fragment. */
type AjvComponents = { [Name in keyof Components]?: string };

export interface UriResolver {
  parse(reference: string): AjvComponents;
  resolve(base: string, reference: string): string;
  serialize(components: Components): string;
}

/** Schemas hold references that nobody encoded, such as `#/$defs/Record<string,Person>`. */
const parse = (reference: string): UriReference => parseUriReference(escapeInvalid(reference));

export const uriResolver: UriResolver = {
  parse: (reference) => parse(reference) as AjvComponents,
  resolve: (base, reference) =>
    normalize(resolve(escapeInvalid(base), escapeInvalid(reference), { relativeBase: true }), { schemeBased: false }),
  serialize: (components) => normalize(serialize(components)),
};
