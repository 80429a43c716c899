import type { Address, Cseq, SipFields, SipInput } from "./parser.js";

/** A request has `method` and `uri`, and a response `status` and `reason`. */
export interface Message extends Pick<SipFields, "via" | "route" | "recordRoute" | "body"> {
  method?: string | undefined;
  uri?: string | undefined;
  status?: number | undefined;
  reason?: string | undefined;
  maxForwards?: number | undefined;
  from: Address;
  to: Address;
  callId: string;
  cseq: Cseq;
  contact: Address[] | "*";
  /** The rows of each other field, by its full name in lower case. */
  headers: Map<string, string[]>;
}

// RFC 3261, 20, then RFCs 3515, 3841, 3892, 4028, 6665 and 8224.
// biome-ignore format: a table
const FULL_NAMES = new Map(Object.entries({
  c: "content-type", e: "content-encoding", k: "supported", s: "subject", r: "refer-to", a: "accept-contact", d: "request-disposition",
  j: "reject-contact", b: "referred-by", x: "session-expires", o: "event", u: "allow-events", y: "identity",
}));

/** RFC 3261, 7.3.1 */
const unfolded = (text: string) =>
  text.includes("\n")
    ? text
        .split("\r\n")
        .map((line) => line.replace(/^[ \t]+/, ""))
        .join(" ")
    : text;

function one<T>(rows: T[]): T {
  if (rows.length !== 1) throw new RangeError("a field that must come once is missing or repeated");
  return rows[0]!;
}

/** The length counts bytes, and any beyond it are discarded (RFC 3261, 18.3). */
function bounded(body: string, length: number): string {
  const bytes = /[\u0080-\uFFFF]/.test(body) ? new TextEncoder().encode(body) : undefined;
  if ((bytes ?? body).length < length) throw new RangeError("the body is shorter than Content-Length");
  return bytes
    ? new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes.subarray(0, length))
    : body.slice(0, length);
}

export const sip = {
  decode(fields: SipFields): Message {
    const { method, uri, status, via, route, recordRoute, star, contentLength } = fields;
    const [from, to, callId, cseq] = [one(fields.from), one(fields.to), one(fields.callId), one(fields.cseq)];
    if (via.length === 0) throw new RangeError("Via is missing");
    if (method && method !== cseq.method) throw new RangeError("CSeq names another method");
    const headers = new Map<string, string[]>();
    for (const { name, value } of fields.others) {
      const fullName = FULL_NAMES.get(name) ?? name;
      if (!headers.get(fullName)?.push(unfolded(value))) headers.set(fullName, [unfolded(value)]);
    }
    const reason = method ? undefined : (fields.reason ?? "");
    const maxForwards = fields.maxForwards.length ? one(fields.maxForwards) : undefined;
    const contact = star.length ? (one([...star, ...fields.contact]) as "*") : fields.contact;
    const body = contentLength.length ? bounded(fields.body, one(contentLength)) : fields.body;
    return {
      method,
      uri,
      status,
      reason,
      via,
      maxForwards,
      route,
      recordRoute,
      from,
      to,
      callId,
      cseq,
      contact,
      headers,
      body,
    };
  },
  encode: ({ maxForwards, from, to, callId, cseq, contact, headers, body = "", ...rest }: Message): SipInput => ({
    ...rest,
    from: [from],
    to: [to],
    callId: [callId],
    cseq: [cseq],
    maxForwards: maxForwards === undefined ? [] : [maxForwards],
    ...(contact === "*" ? { star: [contact] } : { contact }),
    others: [...(headers ?? [])].flatMap(([name, rows]) => rows.map((value) => ({ name, value }))),
    contentLength: [new TextEncoder().encode(body).length],
    body,
  }),
};

export const displayName = {
  decode: (text: string): string =>
    text[0] === '"' ? unfolded(text).slice(1, -1).replace(/\\(.)/g, "$1") : unfolded(text),
  encode: (name: string): string => `"${name.replace(/[^\t !#-[\]-~\u0080-\uFFFF]/g, "\\$&")}"`,
};
