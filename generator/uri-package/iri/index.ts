// IRIs: RFC 3987.

export { type Components, serialize, withComponents } from "./compose.js";
export {
  decode,
  encodeFragment,
  encodeHost,
  encodePath,
  encodeQuery,
  encodeQueryParam,
  encodeSegment,
  encodeUserinfo,
  isSafeSegment,
  pathToSegments,
  segmentsToPath,
} from "./encoding.js";
export { equal, toIri, toUri } from "./mapping.js";
export { type NormalizeOptions, normalize } from "./normalize.js";
export { repair } from "./repair.js";
export { type ResolveOptions, relativize, resolve } from "./resolve.js";
export * from "./rfc3987.js";
