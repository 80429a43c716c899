import type { SipFields, SipInput } from "./parser.js";

type Needed = "from" | "to" | "callId" | "cseq";

/** A request has `method` and `uri`, and a response `status` and `reason`. `headers` has the rows of the other fields. */
export type Message = Omit<SipFields, Needed | "star" | "contact" | "others" | "contentLength"> & {
  [Key in Needed]: NonNullable<SipFields[Key]>;
} & { contact: SipFields["contact"] | "*"; headers: Map<string, string[]> };

// RFC 3261, 20, then RFCs 3515, 3841, 3892, 4028, 6665 and 8224.
// biome-ignore format: a table
const FULL_NAMES = new Map(Object.entries({
  c: "content-type", e: "content-encoding", k: "supported", s: "subject", r: "refer-to", a: "accept-contact", d: "request-disposition",
  j: "reject-contact", b: "referred-by", x: "session-expires", o: "event", u: "allow-events", y: "identity",
}));

/** RFC 3261, 7.3.1 */
const unfolded = (text: string) => (text.includes("\n") ? text.replace(/\r\n[ \t]+/g, " ") : text);

/** The length counts bytes, and any beyond it are discarded (RFC 3261, 18.3). */
function bounded(body: string, length: number): string {
  const bytes = /[\u0080-\uFFFF]/.test(body) ? new TextEncoder().encode(body) : undefined;
  if ((bytes ?? body).length < length) throw new RangeError("the body is shorter than Content-Length");
  if (!bytes) return body.slice(0, length);
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes.subarray(0, length));
}

/** RFC 3261, 8.1.1, 20.16 and 20.22 */
function check({ method, via, from, to, callId, cseq, maxForwards = 0 }: Partial<Message> | SipFields): void {
  if (!via?.length || !from || !to || !callId || !cseq) throw new RangeError("a required field is missing");
  if (method && method !== cseq.method) throw new RangeError("CSeq names another method");
  if (cseq.number >= 2 ** 32 || maxForwards > 255) throw new RangeError("CSeq or Max-Forwards is too large");
}

export const sip = {
  decode(fields: SipFields): Message {
    check(fields);
    const { method, uri, status, via, maxForwards, route, recordRoute, from, to, callId, cseq, star } = fields;
    if (star && fields.contact.length > 0) throw new RangeError("Contact has more than its asterisk");
    const headers = new Map<string, string[]>();
    for (const { name, value } of fields.others) {
      const fullName = name.length > 1 ? name : (FULL_NAMES.get(name) ?? name);
      if (!headers.get(fullName)?.push(unfolded(value))) headers.set(fullName, [unfolded(value)]);
    }
    const [reason, contact] = [method ? undefined : (fields.reason ?? ""), star ?? fields.contact];
    const body = fields.contentLength === undefined ? fields.body : bounded(fields.body, fields.contentLength);
    // biome-ignore format: a list of names
    return { method, uri, status, reason, via, maxForwards, route, recordRoute, from, to, callId, cseq, contact, headers, body } as Message;
  },
  encode({ contact, headers = new Map(), body = "", ...rest }: Partial<Message>): SipInput {
    check(rest);
    const others = [...headers].flatMap(([name, rows]) => rows.map((value) => ({ name, value })));
    const contentLength = new TextEncoder().encode(body).length;
    return { ...rest, ...(contact === "*" ? { star: contact } : { contact }), others, contentLength, body };
  },
};

export const displayName = {
  decode: (text: string): string =>
    text[0] === '"' ? unfolded(text).slice(1, -1).replace(/\\(.)/g, "$1") : unfolded(text),
  encode: (name: string): string => `"${name.replace(/[^\t !#-[\]-~\u0080-\uFFFF]/g, "\\$&")}"`,
};
