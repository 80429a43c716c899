import type { SyslogFields, SyslogInput } from "./parser.js";

export interface Entry {
  facility: number;
  severity: number;
  timestamp?: string | undefined;
  hostname?: string | undefined;
  appName?: string | undefined;
  procId?: string | undefined;
  msgId?: string | undefined;
  /** Each element's parameters, each with all its values. */
  structuredData: Map<string, Map<string, string[]>>;
  message?: string | undefined;
}

// A message in UTF-8 begins with a byte-order mark, which is no part of its text (RFC 5424, 6.4).
const BOM = "\uFEFF";
const BEYOND_ASCII = /[\u0080-\uFFFF]/;

export const syslog = {
  decode(fields: SyslogFields): Entry {
    const { priority, timestamp, hostname, appName, procId, msgId, structuredData } = fields;
    const [facility, severity] = [priority >> 3, priority & 7];
    const message = fields.message?.[0] === BOM ? fields.message.slice(1) : fields.message;
    return { facility, severity, timestamp, hostname, appName, procId, msgId, structuredData, message };
  },
  encode({ facility, severity, message, ...rest }: Entry): SyslogInput {
    if (!Number.isInteger(facility) || severity !== (severity & 7))
      throw new RangeError("no such facility or severity");
    const marked = message && BEYOND_ASCII.test(message) ? BOM + message : message;
    return { ...rest, priority: facility * 8 + severity, message: marked };
  },
};

/** Only three characters are escaped, and any other keeps the backslash before it (RFC 5424, 6.3.3). */
export const paramValue = {
  decode: (text: string): string => (text.includes("\\") ? text.replace(/\\(["\\\]])/g, "$1") : text),
  encode: (value: string): string => value.replace(/["\\\]]/g, "\\$&"),
};
