import type { ConnectionFields, MediaFields, SdpFields, Session } from "./parser.js";

type Single = "name" | "information" | "uri" | "connection";
export type Description = Omit<Session, Single> &
  Omit<SdpFields, "session"> & {
    name: string;
    information?: string | undefined;
    uri?: string | undefined;
    connection?: Address | undefined;
  };
export type Stream = Omit<MediaFields, "information"> & { information?: string | undefined };
export type Address = Omit<ConnectionFields, "suffixes"> & { ttl?: number | undefined; count?: number | undefined };

function only<T>(lines: T[]): T | undefined {
  if (lines.length > 1) throw new RangeError("a line that may come once comes twice");
  return lines[0];
}

const listed = <T>(value: T | undefined): T[] => (value === undefined ? [] : [value]);

export const sdp = {
  decode({ origin, session, media }: SdpFields): Description {
    const { emails, phones, bandwidths, times, attributes } = session;
    const [name, information, uri] = [only(session.name), only(session.information), only(session.uri)];
    if (name === undefined) throw new RangeError("the session has no name");
    const connection = only(session.connection);
    return { origin, name, information, uri, emails, phones, connection, bandwidths, times, attributes, media };
  },
  encode({ origin, media, name, information, uri, connection, ...rest }: Description): SdpFields {
    // RFC 8866, 5.7
    if (!connection && media?.some((one) => !one.connections?.length)) throw new RangeError("a stream has no address");
    const singles = {
      name: [name],
      information: listed(information),
      uri: listed(uri),
      connection: listed(connection),
    };
    return { origin, session: { ...rest, ...singles }, media };
  },
};

export const media = {
  decode: (fields: MediaFields): Stream => ({ ...fields, information: only(fields.information) }),
  encode: (stream: Stream): MediaFields => ({ ...stream, information: listed(stream.information) }),
};

/** Only an IPv4 address has a time to live before its count (RFC 8866, 5.7). */
export const connection = {
  decode({ networkType, addressType, address, suffixes }: ConnectionFields): Address {
    const ttl = addressType === "IP4" ? suffixes.shift() : undefined;
    return { networkType, addressType, address, ttl, count: only(suffixes) };
  },
  encode({ ttl, count, ...rest }: Address): ConnectionFields {
    const isIp4 = rest.addressType === "IP4";
    const fits = ttl === undefined ? !isIp4 || count === undefined : isIp4 && ttl < 256;
    if (!fits) throw new RangeError("a time to live is 0 to 255, and stands before the count of IPv4 addresses alone");
    return { ...rest, suffixes: [...listed(ttl), ...listed(count)] };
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
