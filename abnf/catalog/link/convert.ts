import type { LinkValueFields, LinkValueInput } from "./parser.js";

export type WebLink = {
  target: string;
  rel: string[];
  anchor: string | undefined;
  title: string | undefined;
  titleLanguage: string | undefined;
  type: string | undefined;
  media: string | undefined;
  hreflang: string[];
  extensions: Map<string, string[]>;
  ignored: { name: string; why: string }[];
};
type Given = Pick<WebLink, "target" | "rel"> & Partial<WebLink>;

export const latin1Chars = (chars: string): string =>
  chars.replace(/%(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

export const badName = (name: string): { name: string; why: string } => ({ name, why: "its value cannot be decoded" });

const isPlain = (text: string) => /^[ -~]*$/.test(text);

export const linkValue = {
  /** A name with "*" wins over that without (RFC 8288, 3.4). */
  decode(fields: LinkValueFields): WebLink {
    const { target, rel: types = "", anchor, extTitle, type, media, hreflang, plain, extended, ignored } = fields;
    const extensions = new Map<string, string[]>();
    const add = (name: string, text: string) => extensions.get(name)?.push(text) ?? extensions.set(name, [text]);
    for (const { name, value = "" } of plain) add(name, value);
    for (const { name } of extended) extensions.set(name, []);
    for (const { name, value } of extended) add(name, value.decoded);
    const rel = types && !types.includes(" ") && !types.includes("\t") ? [types] : types.split(/[ \t]/).filter(Boolean);
    const title = extTitle?.decoded ?? fields.title;
    const titleLanguage = extTitle?.language;
    return { target, rel, anchor, title, titleLanguage, type, media, hreflang, extensions, ignored };
  },
  encode({ rel, title, titleLanguage: language, hreflang = [], extensions, ...rest }: Given): LinkValueInput {
    if (rel.some((one) => one.includes(" "))) throw new Error("a relation type has a space in it");
    const plain = [];
    const extended = [];
    for (const [name, texts] of extensions ?? []) {
      if (texts.every(isPlain)) for (const text of texts) plain.push({ name, value: text || undefined });
      else for (const decoded of texts) extended.push({ name, value: { decoded } });
    }
    const isPlainTitle = language === undefined && isPlain(title ?? "");
    const titles = isPlainTitle ? { title } : { extTitle: { decoded: title ?? "", language } };
    const lowered = { rel: rel.join(" ").toLowerCase(), type: rest.type?.toLowerCase() };
    return { ...rest, ...titles, ...lowered, hreflang, plain, extended, ignored: [] };
  },
};
