import type { AddrSpecFields } from "./parser.js";

/** Whether a text is atoms, with one separator between each two. */
const isAtoms = (text: string, separator: string): boolean =>
  text.split(separator).every((atom) => /^[\w!#-'*+/=?^`{-~\u0080-\uFFFF-]+$/.test(atom));

/** Blanks and comments between words mean one space (RFC 5322, 3.2.2). */
export const phrase = {
  decode: (words: string[]): string => (words.length === 1 ? words[0]! : words.join(" ")),
  encode: (name: string): string[] => (isAtoms(name, " ") ? name.split(" ") : [name]),
};

/** An address has one spelling: no comments, and quotes only where it needs them (RFC 5322, 3.4.1). */
export const addrSpec = {
  decode({ words, labels, literal }: AddrSpecFields): string {
    const local = words.join(".");
    const domain = literal?.replace(/(\\.)|[ \t\r\n]/gs, "$1") ?? labels.join(".");
    return `${isAtoms(local, ".") ? local : `"${local.replace(/["\\\0\r\n]/g, "\\$&")}"`}@${domain}`;
  },
  encode: (address: string): string => address,
};
