// The library that each generated parser would replace. Each is loaded only in its own row's process.
// Where an option spares a library work that our parser does not do, and makes it faster, it gets that option.

export interface Calls {
  /** Turns a text into what the library reads, before the clock starts. */
  prepare?: (text: string) => unknown;
  parse: (input: never) => unknown;
  /** For a library that does not throw on what it cannot read. */
  accepts?: (result: never, text: string) => boolean;
}

export interface Library {
  name: string;
  load: () => Promise<Calls>;
  /** For one whose speed differs from one process to the next: the best of so many counts. */
  processes?: number;
}

// biome-ignore lint/suspicious/noExplicitAny: the exports depend on the package
const installed = (name: string, use: (exports: any) => Calls): Library => ({
  name,
  load: async () => use(await import(name)),
});

const builtIn = (name: string, calls: Calls): Library => ({ name: `\`${name}\``, load: async () => calls });

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

export const scim = installed("scim2-parse-filter", ({ parse }) => ({ parse }));

/** It drops a header that it cannot read. */
export const sip = installed("sip", ({ parse }) => ({
  parse,
  accepts: ({ headers }: { headers: object }, text) =>
    Object.keys(headers).length === new Set(text.split("\r\n\r\n")[0].match(/(?<=\n)[\w-]+(?=:)/g)).size,
}));

export const ical = installed("ical.js", ({ default: ICAL }) => ({ parse: ICAL.parse }));

export const syslog = installed("nsyslog-parser", ({ default: parse }) => {
  const options = { cef: false, leef: false, fields: false };
  return {
    parse: (text) => parse(text, options),
    accepts: ({ type }: { type: string }) => type === "RFC5424",
  };
});

export const sdp = installed("sdp-transform", ({ parse }) => ({
  parse,
  accepts: ({ media }: { media: unknown[] }, text) => media.length === count(text, /^m=/gm),
}));

export const mail = installed("email-addresses", ({ default: addresses }) => ({
  parse: (input) => addresses.parseAddressList({ input, rfc6532: false }),
  accepts: Array.isArray,
}));

export const disposition = installed("content-disposition", ({ parse }) => {
  const options = { extended: false };
  return {
    // It takes the field's value, where the RFC's rule begins with the field's name.
    prepare: (text) => Buffer.from(text.replace(/^[^:]*: */, "")).toString(),
    parse: (value) => parse(value, options),
  };
});

export const forwarded = installed("forwarded-parse", ({ default: parse }) => ({ parse }));

export const link = installed("http-link-header", ({ default: Link }) => ({
  parse: Link.parse,
  accepts: ({ refs }: { refs: unknown[] }, text) => refs.length >= count(text, /</g),
}));

export const ldap = installed("ldap-filter", ({ default: filters }) => ({ parse: filters.parse }));

export const range = installed("range-parser", ({ default: parse }) => ({
  parse: (text) => parse(1e10, text),
  accepts: Array.isArray,
}));

export const cacheControl = installed("cache-control-parser", ({ parse }) => ({
  parse,
  accepts: (directives: object) => Object.keys(directives).length > 0,
}));

/** `parseSetCookie` would first look for several cookies in the text, and then call this. */
export const setCookie = installed("set-cookie-parser", ({ parseString }) => {
  const options = { decodeValues: false };
  return { parse: (text) => parseString(text, options), accepts: Boolean };
});

export const contentType = installed("fast-content-type-parse", ({ default: { parse } }) => ({ parse }));

export const cookie = installed("cookie", ({ parse }) => {
  const options = { decode: (value: string) => value };
  return {
    parse: (text) => parse(text, options),
    accepts: (cookies: object, text) => Object.keys(cookies).length === text.split("; ").length,
  };
});

export const structured = installed("structured-headers", ({ parseDictionary }) => ({ parse: parseDictionary }));

export const language = installed("bcp-47", ({ parse }) => ({ parse }));

export const papa: Library = {
  ...installed("papaparse", ({ default: Papa }) => ({
    // Without these it guesses them.
    parse: (text) => Papa.parse(text, { delimiter: ",", newline: "\r\n" }),
    accepts: ({ errors }: { errors: unknown[] }) => errors.length === 0,
  })),
  processes: 3,
};

export const toml = installed("smol-toml", ({ parse }) => ({ parse }));

/** One parser for all requests, as on a connection that is kept alive. */
export const http = installed("http-parser-js", ({ HTTPParser }) => {
  const parser = new HTTPParser(HTTPParser.REQUEST);
  let head: unknown;
  parser[HTTPParser.kOnHeadersComplete] = (info: unknown) => {
    head = info;
  };
  return {
    prepare: (text) => Buffer.from(text),
    parse: (request: Buffer) => parser.execute(request) === request.length && head,
  };
});

export const date = builtIn("Date.parse", { parse: Date.parse, accepts: Number.isFinite });

export const json = builtIn("JSON.parse", { parse: JSON.parse });

export const url = builtIn("new URL", { parse: (text: string) => new URL(text) });
