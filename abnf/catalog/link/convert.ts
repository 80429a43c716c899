import type { ExtValueFields, LinkValueFields } from "./parser.js";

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
};
type Given = Pick<WebLink, "target" | "rel"> & Partial<WebLink>;
type Text = { text: string; language?: string | undefined };

export const extValue = {
  decode: ({ language, utf8, latin1 = "" }: ExtValueFields): Text => ({
    text: utf8 ?? latin1.replace(/%(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    language,
  }),
  encode: ({ text, language }: Text): Partial<ExtValueFields> => ({ utf8: text, language }),
};

const listOf = <Value>(value: Value | undefined): Value[] => (value === undefined ? [] : [value]);
const isPlain = (text: string) => /^[ -~]*$/.test(text);

export const linkValue = {
  /** Of a parameter that may come once, the first holds. A name with "*" wins over that without (RFC 8288, 3.3 and 3.4). */
  decode({ target, rel, anchor, title, extTitle, type, media, hreflang, plain, extended }: LinkValueFields): WebLink {
    const extensions = new Map<string, string[]>();
    const add = (name: string, text: string) => extensions.get(name)?.push(text) ?? extensions.set(name, [text]);
    for (const { name, value = "" } of plain) add(name, value);
    for (const { name } of extended) extensions.set(name, []);
    for (const { name, value } of extended) add(name, value.text);
    const types = rel[0] ?? "";
    return {
      target,
      rel: types.includes(" ") || types.includes("\t") ? types.split(/[ \t]/).filter(Boolean) : types ? [types] : [],
      anchor: anchor[0],
      title: extTitle[0]?.text ?? title[0],
      titleLanguage: extTitle[0]?.language,
      type: type[0],
      media: media[0],
      hreflang,
      extensions,
    };
  },
  encode({
    target,
    rel,
    anchor,
    title,
    titleLanguage,
    type,
    media,
    hreflang = [],
    extensions,
  }: Given): LinkValueFields {
    if (rel.some((one) => one.includes(" "))) throw new Error("a relation type has a space in it");
    const isPlainTitle = titleLanguage === undefined && isPlain(title ?? "");
    const all = [...(extensions ?? [])];
    return {
      target,
      rel: [rel.join(" ")],
      anchor: listOf(anchor),
      title: isPlainTitle ? listOf(title) : [],
      extTitle: isPlainTitle ? [] : [{ text: title ?? "", language: titleLanguage }],
      type: listOf(type),
      media: listOf(media),
      hreflang,
      plain: all.flatMap(([name, texts]) =>
        texts.every(isPlain) ? texts.map((text) => ({ name, value: text || undefined })) : [],
      ),
      extended: all.flatMap(([name, texts]) =>
        texts.every(isPlain) ? [] : texts.map((text) => ({ name, value: { text } })),
      ),
    };
  },
};

export const link = {
  decode: ({ links }: { links: WebLink[] }): WebLink[] => links,
  encode: (links: Given[]): { links: Given[] } => ({ links }),
};
