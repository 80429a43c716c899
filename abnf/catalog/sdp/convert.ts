import type { ConnectionInput, SdpFields, SdpInput } from "./parser.js";

export type Description = SdpFields & { name: string };

const MULTICAST = /^(?:(?:22[4-9]|23\d)(?:\.\d+){3}$|ff[\da-f]{2}:)/i;

/** RFC 8866, 5.7 */
function checkSuffixes({ addressType, address, ttl, count }: ConnectionInput): void {
  if (!MULTICAST.test(address)) {
    if ((ttl ?? count) !== undefined) throw new RangeError("only a multicast address has a time to live or a count");
  } else if (addressType === "IP4" && ttl === undefined) throw new RangeError("the address needs a time to live");
}

export const sdp = {
  decode(fields: SdpFields): Description {
    if (fields.name === undefined) throw new RangeError("the session has no name");
    return fields as Description;
  },
  encode(fields: SdpInput): SdpInput {
    const { name, times, connection, media = [] } = fields;
    if (name === undefined || !times?.length) throw new RangeError("the session needs a name and a time");
    const streams = media.map((one) => (typeof one === "string" ? [] : (one.connections ?? [])));
    // RFC 8866, 5.7
    if (!connection && streams.some((all) => all.length === 0)) throw new RangeError("a stream has no address");
    if (typeof connection === "object" && (connection.count ?? 1) > 1)
      throw new RangeError("a session has one address");
    for (const one of [connection, ...streams.flat()]) if (typeof one === "object") checkSuffixes(one);
    return fields;
  },
};

const UNITS: Record<string, number> = { d: 86_400, h: 3600, m: 60 };

/** In seconds (RFC 8866, 5.10). */
export const interval = {
  decode(text: string): number {
    const seconds = Number.parseInt(text, 10) * (UNITS[text.slice(-1)] ?? 1);
    if (!Number.isSafeInteger(seconds)) throw new RangeError("the span is too long");
    return seconds;
  },
  encode: (seconds: number): string => String(seconds),
};
export { interval as duration, interval as offset, interval as shift };
