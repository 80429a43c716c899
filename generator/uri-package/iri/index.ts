// IRIs: RFC 3987.

export * from "./functions.js";
export { equal, toIri, toUri } from "./mapping.js";
export * from "./rfc3987.js";
