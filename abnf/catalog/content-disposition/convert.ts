import type { ContentDispositionFields, ExtValueFields } from "./parser.js";

export type Disposition = { type: string; filename: string | undefined; parameters: Map<string, string> };
type Parameter = { name: string; value: string };

export const extValue = {
  decode: ({ utf8, latin1 = "" }: ExtValueFields): string =>
    utf8 ?? latin1.replace(/%(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
  encode: (utf8: string): { utf8: string } => ({ utf8 }),
};

/** What some recipients misread in a plain file name: all but printable ASCII, escapes, and "%" before two digits (RFC 6266, D). */
const UNSAFE = /[^ -~]|["\\]|%(?=[\da-f]{2})/giu;

/** Letters lose their accents. No other character is decomposed, since some would give "/" or ".". */
const fallbackFor = (filename: string) => filename.normalize("NFD").replace(/\p{M}/gu, "").replace(UNSAFE, "_");

const isPlain = ({ value }: Parameter) => /^[ -~]*$/.test(value);

function mapOf(parameters: Parameter[]): Map<string, string> {
  const map = new Map<string, string>();
  for (const { name, value } of parameters) map.set(name, value);
  if (map.size < parameters.length) throw new Error("a parameter comes twice");
  return map;
}

export const contentDisposition = {
  decode({ type, filenames, extFilenames, plain, extended }: ContentDispositionFields): Disposition {
    if (filenames.length > 1 || extFilenames.length > 1) throw new Error("a parameter comes twice");
    const parameters = mapOf(plain);
    if (extended.length > 0) for (const [name, value] of mapOf(extended)) parameters.set(name, value);
    return { type, filename: extFilenames[0] ?? filenames[0], parameters };
  },
  encode({ type, filename, parameters }: Pick<Disposition, "type"> & Partial<Disposition>): ContentDispositionFields {
    const filenames = filename === undefined ? [] : [filename];
    const others = Array.from(parameters ?? [], ([name, value]) => ({ name, value }));
    return {
      type,
      filenames: filenames.map(fallbackFor),
      extFilenames: filenames.filter((name) => fallbackFor(name) !== name),
      plain: others.filter(isPlain),
      extended: others.filter((parameter) => !isPlain(parameter)),
    };
  },
};
