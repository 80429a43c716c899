import type { ForwardedElementFields, ForwardedElementInput } from "./parser.js";

/** `name` is an IP address without brackets, "unknown", or a made-up name that begins with "_", as a port may be too. */
export type Endpoint = { name: string; port?: number | string | undefined };

export type Hop = {
  for: Endpoint | undefined;
  by: Endpoint | undefined;
  host: string | undefined;
  proto: string | undefined;
  extensions: Map<string, string>;
};

/** RFC 7239, 4. Recipients differ on which of two holds, and a client may have written one of them. */
function only<Value>(values: Value[]): Value | undefined {
  if (values.length > 1) throw new Error("a parameter comes twice");
  return values[0];
}

const listOf = <Value>(value: Value | undefined): Value[] => (value === undefined ? [] : [value]);

export const forwardedElement = {
  decode(pairs: ForwardedElementFields): Hop {
    const extensions = new Map<string, string>();
    for (const { name, value } of pairs.extensions) extensions.set(name, value);
    if (extensions.size < pairs.extensions.length) throw new Error("a parameter comes twice");
    return { for: only(pairs.for), by: only(pairs.by), host: only(pairs.host), proto: only(pairs.proto), extensions };
  },
  encode: (hop: Partial<Hop>): ForwardedElementInput => ({
    for: listOf(hop.for),
    by: listOf(hop.by),
    host: listOf(hop.host),
    proto: listOf(hop.proto),
    extensions: Array.from(hop.extensions ?? [], ([name, value]) => ({ name, value })),
  }),
};

export const forwarded = {
  decode: ({ hops }: { hops: Hop[] }): Hop[] => hops,
  encode: (hops: Partial<Hop>[]): { hops: Partial<Hop>[] } => ({ hops }),
};
