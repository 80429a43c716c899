import type { Source } from "./source.js";

/** RFC 5234, Appendix B.1. */
export const CORE_SOURCE: Source = {
  name: "core rules",
  text: `ALPHA = %x41-5A / %x61-7A
BIT = "0" / "1"
CHAR = %x01-7F
CR = %x0D
CRLF = CR LF
CTL = %x00-1F / %x7F
DIGIT = %x30-39
DQUOTE = %x22
HEXDIG = DIGIT / "A" / "B" / "C" / "D" / "E" / "F"
HTAB = %x09
LF = %x0A
LWSP = *(WSP / CRLF WSP)
OCTET = %x00-FF
SP = %x20
VCHAR = %x21-7E
WSP = SP / HTAB
`,
};

const CORE_NAMES = new Set(CORE_SOURCE.text.toLowerCase().match(/^\w+/gm));

export function isCoreName(name: string): boolean {
  return CORE_NAMES.has(name.toLowerCase());
}
