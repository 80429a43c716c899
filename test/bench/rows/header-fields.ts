// Libraries and inputs for the catalog's header fields, where the row of an RFC's grammar has none that fit.

import * as first from "../formats.js";
import { bytes, flat, hex, maybe, oneOf, phrase, random, some, word } from "../inputs.js";
import type { Library } from "./libraries.js";
import { both, ROWS } from "./rows.js";

/** With no types to choose from, it parses and does not sort. */
const negotiator: Library = {
  name: "negotiator",
  async load() {
    const { default: Negotiator } = await import("negotiator");
    return { parse: (accept) => new Negotiator({ headers: { accept } }).mediaTypes([]), accepts: Array.isArray };
  },
};

function apiAccept(): string {
  const type = () => oneOf("application/json", "application/hal+json", "text/csv", "text/*", `application/x-${word()}`);
  return some(4, () => `${type()}${maybe(";charset=UTF-8")}${maybe(`;q=0.${1 + random(9)}`)}`).join(", ");
}

export const accept = { library: negotiator, sets: both(first.accept, apiAccept) };

/** The field's value without its name, and with `filename*` decoded on both sides. */
export const disposition = {
  library: { name: "content-disposition", load: () => import("content-disposition") },
  sets: ROWS.disposition.sets.map((set) => () => set().map((text) => flat(text.replace(/^[^:]*: */, "")))),
};

// auth-header reads one challenge at most, so each input has one.

const challenge = () =>
  oneOf(
    `Basic realm="${phrase(2)}"${maybe(', charset="UTF-8"')}`,
    `Bearer realm="${word()}", error="invalid_token", error_description="${phrase(5)}"`,
    `Digest realm="${word()}@example.org", qop="auth", algorithm=SHA-256, nonce="${hex(16)}", opaque="${hex(16)}"`,
  );

const serviceChallenge = () =>
  oneOf(
    `Bearer realm="https://auth.${word()}.io/token",service="${word()}.io",scope="repository:${word()}/${word()}:pull"`,
    `Negotiate ${bytes(48).toString("base64")}`,
    `DPoP algs="ES256 PS256"${maybe(", error=use_dpop_nonce")}`,
  );

export const authenticate = {
  library: { name: "auth-header", load: () => import("auth-header") },
  sets: both(challenge, serviceChallenge),
};
