// URIs: RFC 3986.

export * from "./functions.js";
export { equal } from "./normalize.js";
export * from "./syntax.js";
