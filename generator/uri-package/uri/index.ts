// URIs: RFC 3986.

export { type FindOptions, type FoundUri, findUris } from "./find.js";
export * from "./functions.js";
export { equal } from "./normalize.js";
export * from "./syntax.js";
