// IRIs: RFC 3987.

export { type FindOptions, type FoundUri, findUris as findIris } from "./find.js";
export * from "./functions.js";
export { equal, toIri, toUri } from "./mapping.js";
export * from "./rfc3987.js";
