// The IRI grammar, under the names by which the code shared with URIs imports it.

export * from "./rfc3987.js";
export {
  type IriReference as UriReference,
  isIri as isUri,
  isIriReference as isUriReference,
  parseIri as parseUri,
  parseIriPrefix as parseUriPrefix,
  parseIriReference as parseUriReference,
  tryParseIri as tryParseUri,
  tryParseIriReference as tryParseUriReference,
} from "./rfc3987.js";
