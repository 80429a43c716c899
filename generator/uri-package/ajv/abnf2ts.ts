// The module `abnf2ts/ajv`. It differs from `@abnf2ts/uri/ajv` only in the name by which standalone code loads it.

import { type AddFormats, formatAdder } from "./formats.js";

export { type FormatOptions, formats, type UriResolver, uriResolver } from "./index.js";

export const addFormats: AddFormats = /* @__PURE__ */ formatAdder("abnf2ts/ajv");
