import { type ForwardedElementFields, type ForwardedElementInput, parseForwarded } from "./parser.js";

/** `name` is an IP address without brackets, "unknown", or a made-up name that begins with "_", as a port may be too. */
export type Endpoint = { name: string; port?: number | string | undefined };

export type Hop = {
  for: Endpoint | undefined;
  by: Endpoint | undefined;
  host: string | undefined;
  proto: string | undefined;
  extensions: Map<string, string>;
};

export const forwardedElement = {
  /** A parameter comes once (RFC 7239, 4). Recipients differ on which of two holds, and a client may have written one of them. */
  decode(pairs: ForwardedElementFields): Hop {
    const extensions = new Map<string, string>();
    const { extensions: all } = pairs;
    for (let at = 0; at < all.length; at++) extensions.set(all[at]!.name, all[at]!.value);
    if (extensions.size < all.length) throw new Error("a parameter comes twice");
    return { for: pairs.for, by: pairs.by, host: pairs.host, proto: pairs.proto, extensions };
  },
  encode: (hop: Partial<Hop>): ForwardedElementInput => ({
    ...hop,
    extensions: Array.from(hop.extensions ?? [], ([name, value]) => ({ name, value })),
  }),
};

/** The grammar lets no backslash escape a quote or another backslash here, so this is still one value. */
const unescaped = (name: string, quoted: string): Hop => parseForwarded(`${name}=${quoted.replace(/\\/g, "")}`)[0]!;

export const escapedFor = (quoted: string): Endpoint => unescaped("for", quoted).for!;
export const escapedBy = (quoted: string): Endpoint => unescaped("by", quoted).by!;
export const escapedHost = (quoted: string): string => unescaped("host", quoted).host!;
export const escapedProto = (quoted: string): string => unescaped("proto", quoted).proto!;
