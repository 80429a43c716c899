import type { ContentDispositionFields, ContentDispositionInput } from "./parser.js";

export type Disposition = {
  type: string;
  filename: string | undefined;
  parameters: Map<string, string>;
  ignored: { name: string; why: string }[];
};
type Given = Pick<Disposition, "type"> & Partial<Disposition>;

export const latin1Chars = (chars: string): string =>
  chars.replace(/%(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** What some recipients misread in a plain file name: all but printable ASCII, escapes, and "%" before two digits (RFC 6266, D). */
const UNSAFE = /[^ -~]|["\\]|%(?=[\da-f]{2})/giu;

/** Letters lose their accents. No other character is decomposed, since some would give "/" or ".". */
const fallbackFor = (filename: string) => filename.normalize("NFD").replace(/\p{M}/gu, "").replace(UNSAFE, "_");

const UNDECODABLE = "its value cannot be decoded";

const isPlain = (text: string) => /^[ -~]*$/.test(text);

function mapOf<Value>(parameters: { name: string; value: Value }[]): Map<string, Value> {
  const map = new Map<string, Value>();
  for (const { name, value } of parameters) map.set(name, value);
  if (map.size < parameters.length) throw new Error("a parameter comes twice");
  return map;
}

export const contentDisposition = {
  /** A name with "*" wins over that without, if its value can be decoded (4.3, and RFC 8187, 3.2.1). */
  decode({ type, filename, extFilename, plain, extended }: ContentDispositionFields): Disposition {
    const parameters = mapOf(plain);
    const ignored: Disposition["ignored"] = [];
    if (extFilename && extFilename.decoded === undefined) ignored.push({ name: "filename*", why: UNDECODABLE });
    if (extended.length > 0) {
      for (const [name, { decoded }] of mapOf(extended)) {
        if (decoded === undefined) ignored.push({ name: `${name}*`, why: UNDECODABLE });
        else parameters.set(name, decoded);
      }
    }
    return { type, filename: extFilename?.decoded ?? filename, parameters, ignored };
  },
  encode({ filename, parameters, ignored: _, ...rest }: Given): ContentDispositionInput {
    const fallback = filename === undefined ? undefined : fallbackFor(filename);
    const others = [...(parameters ?? [])];
    return {
      ...rest,
      filename: fallback,
      extFilename: fallback === filename ? undefined : { decoded: filename },
      plain: others.flatMap(([name, value]) => (isPlain(value) ? { name, value } : [])),
      extended: others.flatMap(([name, decoded]) => (isPlain(decoded) ? [] : { name, value: { decoded } })),
    };
  },
};
