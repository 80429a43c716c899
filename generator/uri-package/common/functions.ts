// What URIs and IRIs have under the same names.

export { type Credentials, credentials, isWebUrl, origin, redact, withCredentials } from "./authority.js";
export { type Components, serialize, withComponents } from "./compose.js";
export { decode, decodeBytes, pathToSegments } from "./decoding.js";
export { removeDotSegments } from "./dot-segments.js";
export {
  encodeFragment,
  encodeHost,
  encodePassword,
  encodePath,
  encodeQuery,
  encodeQueryParam,
  encodeSegment,
  encodeUser,
  encodeUserinfo,
  isSafeSegment,
  segmentsToPath,
} from "./encoding.js";
export { type NormalizeOptions, normalize } from "./normalize.js";
export { type QueryChanges, type QueryOptions, type QueryParams, queryParams, withQueryParams } from "./query.js";
export { repair } from "./repair.js";
export { isSameDocument, type ResolveOptions, relativize, resolve } from "./resolve.js";
