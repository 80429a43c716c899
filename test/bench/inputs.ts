// What the benchmarks read: public data where there is some, and otherwise seeded text shaped like the real thing.

import { isUri } from "@hyperjump/uri";
import fastUri from "fast-uri";
import { pick, seededRandom } from "../../generator/tools/sample/random.js";
import { dataLines, hasData } from "../support/data.js";
import { acceptedBy } from "./measure.js";

const URL_LISTS = ["free-programming-books", "mdn-bcd", "universities"];

const WORDS = "account api archive billing cache docs eu harbor index library map news order river search v2 widget";
const FOREIGN_WORDS = "café straße größe señal привет данные λόγος 東京 検索 데이터 שלום 😀 𠮷田";

let generator = seededRandom(1);
export const random = (below: number) => generator(below);
export function reseed() {
  generator = seededRandom(1);
}

export const oneOf = <T>(...items: T[]) => pick(items, random);
const wordFrom = (words: string[]) => () => pick(words, random);
export const word = wordFrom(WORDS.split(" "));
export const foreignWord = wordFrom(FOREIGN_WORDS.split(" "));

export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
export const some = <T>(most: number, make: () => T) => times(1 + random(most), make);
export const rarely = (text: string) => (random(5) === 0 ? text : "");
export const maybe = (text: string) => oneOf(text, "");

export const digits = (below: number, width: number, least = 0) =>
  String(least + random(below - least)).padStart(width, "0");
export const bytes = (count: number) => Buffer.from(times(count, () => random(256)));
export const hex = (count: number) => bytes(count).toString("hex");
export const phrase = (most: number) => some(most, word).join(" ");
export const capitalized = () => word().replace(/^./, (letter) => letter.toUpperCase());
export const ipv4 = () => `192.0.2.${random(256)}`;
export const crlfLines = (lines: string[]) => lines.map((line) => (line ? `${line}\r\n` : "")).join("");

/** A copy in one piece and, if it can be, one byte a character: the form in which `URL.canParse` is fastest. */
export const flat = (text: string) => Buffer.from(text).toString();

export function repeatTo(length: number, make: () => string): string[] {
  const pieces: string[] = [];
  for (let total = 0; total < length; total += pieces.at(-1).length) pieces.push(make());
  return pieces;
}

export const seededUrls = (count: number, name = word) =>
  times(count, () => {
    const host = `${rarely("www.")}${name()}.${pick(["com", "org", "co.uk"], random)}${rarely(":8080")}`;
    const query = rarely(`?${some(3, () => `${word()}=${name()}%20${random(1000)}`).join("&")}`);
    return flat(`https://${host}/${some(4, name).join("/")}${query}${rarely(`#${name()}`)}`);
  });

export function searchUrl(): string {
  const value = () =>
    oneOf(word(), `${random(1e4)}`, some(3, word).join("+"), encodeURIComponent(`${word()} ${foreignWord()}`));
  return flat(`https://${word()}.example.com/search?${some(8, () => `${word()}=${value()}`).join("&")}`);
}

/** URLs that every peer accepts, in an order that the branch predictor cannot learn from. */
export function urls(): string[] {
  const all = hasData ? URL_LISTS.flatMap((list) => dataLines(`urls/${list}.txt`)) : seededUrls(24_000);
  return acceptedBy(all, isUri, URL.canParse, (url) => !fastUri.parse(url).error)
    .map((url) => ({ url, place: random(2 ** 32) }))
    .sort((a, b) => a.place - b.place)
    .map(({ url }) => flat(url));
}

export const URLS = hasData ? "Real URLs" : "Seeded URLs";

/** The same texts, in turn in each of the forms that V8 has for a string. */
export function mixKinds(texts: readonly string[]): string[] {
  const kinds = [
    flat,
    (text: string) => flat(` ${text}`).slice(1),
    (text: string) => text.slice(0, 8) + text.slice(8),
    (text: string) => [flat(`Ā${text}`).slice(1, -1), text.slice(-1)].join(""),
    (text: string) => Object.keys({ [flat(text)]: true })[0],
  ];
  const mixed = texts.map((text) => pick(kinds, random)(text));
  // A concatenation that is read while young is swapped for a flat string by the next collection. An old one stays.
  gc();
  gc();
  return mixed;
}

/** Half with a long path, half with a long query. */
export const longUrls = (length: number) =>
  times(200, (index) => {
    const segments = repeatTo(index % 2 ? length : 20, () => `/${word()}-${random(10_000)}`);
    const pairs = repeatTo(index % 2 ? 20 : length, () => `${word()}=${word()}${rarely("%2F")}${random(10_000)}&`);
    return flat(`https://${word()}.example.com${segments.join("")}?${pairs.join("")}`);
  });

export function dataUri(length: number): string {
  const bytes = Buffer.alloc(length * 0.75).map(() => random(256));
  return flat(`data:image/png;base64,${bytes.toString("base64")}`);
}

/** An equivalent URL with capitals, a default port, dot segments and needless escapes. */
export const denormalize = (url: string) =>
  flat(
    url
      .replace(/^(https:\/\/[^/:?#]+)\//, "$1:443/")
      .replace(/^(\w+:\/\/[^/?#@]+)\//, (_, origin) => `${origin.toUpperCase()}/${word()}/.././`)
      .replace(/(\/\.\/[^%]*?)o/, "$1%6f"),
  );

/** References as pages have them: most relative, some with dot segments, some absolute. */
export const referenceTo = (url: string) =>
  flat(
    pick([`${word()}.html`, `../${word()}/${word()}`, `/${word()}?page=2`, `#${word()}`, `./${word()}/`, url], random),
  );

export function jsonDocument(length: number, indent: number, text = word): string {
  const record = () => ({
    id: random(1e6),
    name: some(3, text).join(" "),
    active: random(2) === 0,
    score: (random(2e6) - 1e6) / 1000,
    parent: null,
    tags: some(4, text),
    owner: { login: word(), note: `${some(12, text).join(" ")}${rarely('\n"quoted"')}`, place: [random(90), 1e-7] },
  });
  const records = repeatTo(length, () => JSON.stringify(record(), null, indent));
  return flat(`[${records.join(indent ? ",\n" : ",")}]`);
}

export function tomlDocument(length: number): string {
  const table = () => `# ${some(8, word).join(" ")}
[${word()}.${word()}-${random(1e6)}]
name = "${some(4, word).join(" ")}"
path = '/${some(3, word).join("/")}'
port = ${1024 + random(60_000)}
limits.ratio = ${random(100)}.${random(100)} # ${word()}
enabled = ${random(2) === 0}
updated = 20${10 + random(20)}-0${1 + random(9)}-1${random(10)}T07:32:00Z
features = [${some(4, () => `"${word()}"`).join(", ")}]
source = { version = "1.${random(40)}", optional = true }

`;
  return flat(repeatTo(length, table).join(""));
}

export const mailAddresses = (count: number) =>
  times(count, () => flat(`${some(2, word).join(".")}${rarely(`+${word()}`)}@${some(2, word).join(".")}.org`));

export function commentedAddress(length: number): string {
  const comments = () => repeatTo(length / 2, () => `(${word()} ${rarely(`(${word()}\\))`)}) `).join("");
  return flat(`${comments()}user@example.org${comments()}`);
}
