// For Ajv: `new Ajv({ formats, uriResolver })`.

import { isIri, isIriReference } from "../iri/rfc3987.js";
import { type Components, serialize } from "../uri/compose.js";
import { normalize } from "../uri/normalize.js";
import { escapeInvalid } from "../uri/repair.js";
import { transform } from "../uri/resolve.js";
import {
  isIPv4address,
  isIPv6address,
  isUri,
  isUriReference,
  parseUriReference,
  type UriReference,
} from "../uri/syntax.js";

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
    normalize(transform(escapeInvalid(base), escapeInvalid(reference)), { schemeBased: false }),
  serialize: (components) => normalize(serialize(components)),
};
