import type { AddressListFields, AddrSpecFields, PhraseFields } from "./parser.js";

const ATOMS = /^[\w!#-'*+/=?^`{-~\u0080-\uFFFF-]+(?: [\w!#-'*+/=?^`{-~\u0080-\uFFFF-]+)*$/;
const DOT_ATOM = /^[\w!#-'*+/=?^`{-~\u0080-\uFFFF-]+(?:\.[\w!#-'*+/=?^`{-~\u0080-\uFFFF-]+)*$/;

export const addressList = {
  decode: ({ addresses }: AddressListFields): AddressListFields["addresses"] => addresses,
  encode: (addresses: AddressListFields["addresses"]): AddressListFields => ({ addresses }),
};

/** Blanks and comments between words mean one space (RFC 5322, 3.2.2). */
export const phrase = {
  decode: ({ words }: PhraseFields): string => (words.length === 1 ? words[0]! : words.join(" ")),
  encode: (name: string): PhraseFields => ({ words: ATOMS.test(name) ? name.split(" ") : [name] }),
};

/** An address has one spelling: no comments, and quotes only where it needs them (RFC 5322, 3.4.1). */
export const addrSpec = {
  decode({ words, labels, literal }: AddrSpecFields): string {
    const local = words.join(".");
    const domain = literal?.replace(/(\\.)|[ \t\r\n]/gs, "$1") ?? labels.join(".");
    return `${DOT_ATOM.test(local) ? local : `"${local.replace(/["\\\0\r\n]/g, "\\$&")}"`}@${domain}`;
  },
  encode: (address: string): string => address,
};
