import * as hyperjump from "@hyperjump/uri";
import { fullFormats } from "ajv-formats/dist/formats.js";
import fastUri from "fast-uri";
import { parseIriReference } from "../../../generated/lib/iri/index.js";
import { isUriReference, parseUriReference, tryParseUriReference } from "../../../generated/lib/uri/index.js";
import * as inputs from "../inputs.js";
import { acceptedBy, bytesPerCall, type Contender, isSuccess, race } from "../measure.js";
import { describeInputs, figure, outcome, perCharacter, printComparisons, printTable } from "../report.js";

const ajvFormat = fullFormats["uri-reference"] as RegExp;
const { charCodeAt } = String.prototype;

function readCharacters(text: string) {
  let sum = 0;
  for (let index = 0, { length } = text; index < length; index++) sum = (sum + charCodeAt.call(text, index)) | 0;
  return sum;
}

const validators = {
  isUriReference,
  parseUriReference,
  "ajv-formats": (url: string) => ajvFormat.test(url),
  "@hyperjump/uri is": hyperjump.isUriReference,
  "@hyperjump/uri parse": hyperjump.parseUriReference,
};

const everyone = {
  ...validators,
  "reading each character": readCharacters,
  "URL.canParse": (url: string) => URL.canParse(url),
  "new URL": (url: string) => new URL(url),
  "fast-uri": (url: string) => fastUri.parse(url),
};

export function realUrls() {
  const urls = inputs.urls();
  compareOn(`${inputs.URLS}, each a flat string`, urls);
  compareOn(`${inputs.URLS}, as lines split from one text`, inputs.flat(urls.join("\n")).split("\n"));
}

function compareOn(title: string, urls: string[]) {
  printComparisons(describeInputs(title, urls), race(urls, everyone), [
    ["isUriReference", "reading each character", { within: 1.2 }],
    ["isUriReference", "URL.canParse", 2],
    ["isUriReference", "ajv-formats", 3],
    ["isUriReference", "@hyperjump/uri is", 3],
    ["parseUriReference", "new URL", 2.4],
    ["parseUriReference", "@hyperjump/uri parse", 3],
    ["parseUriReference", "fast-uri", 8],
  ]);
}

export function mixedStrings() {
  const urls = inputs.mixKinds(inputs.urls());
  const title = `${inputs.URLS} as flat, sliced, concatenated, two-byte and interned strings`;
  printComparisons(describeInputs(title, urls), race(urls, everyone), [
    ["isUriReference", "reading each character", null],
    ["isUriReference", "URL.canParse", 2],
    ["isUriReference", "ajv-formats", 2],
    ["isUriReference", "@hyperjump/uri is", 2],
    ["parseUriReference", "new URL", 2],
    ["parseUriReference", "@hyperjump/uri parse", 2],
    ["parseUriReference", "fast-uri", 2],
  ]);
}

/** To meet the target against each peer is to meet it against the faster. `URL` cannot parse a relative reference alone. */
export function otherShapes() {
  const urls = inputs
    .urls()
    .filter((url) => /^https?:\/\/[^:@/]+\//.test(url))
    .slice(0, 5000);
  const { random, word, oneOf, times } = inputs;
  const group = () => random(0x10000).toString(16);
  const shapes: Record<string, (start: string, host: string) => string> = {
    "a port": (start, host) => `${start}${host}:${1024 + random(9000)}`,
    "an IPv4 host": (start) => start + times(4, () => random(256)).join("."),
    "an IPv6 host": (start) => `${start}[${oneOf("::1", `2001:db8::${group()}`, times(8, group).join(":"))}]`,
    "a userinfo": (start, host) => `${start}${word()}${oneOf("", `:${word()}`)}@${host}`,
    "no scheme or host": () => oneOf("", ".", "..", word()),
  };
  const newUrl = everyone["new URL"];
  const compare = (
    title: string,
    texts: string[],
    ours: Record<string, Contender<string>>,
    theirs: Contender<string>,
  ) => {
    const [name] = Object.keys(ours);
    const peers = { "@hyperjump/uri": theirs, ...(URL.canParse(texts[0]) && { "new URL": newUrl }) };
    const accepted = acceptedBy(texts, ...Object.values(peers));
    printComparisons(
      describeInputs(title, accepted),
      race(accepted, { ...ours, ...peers }),
      Object.keys(peers).map((peer) => [name, peer, 1.6]),
    );
  };
  for (const [shape, origin] of Object.entries(shapes)) {
    const texts = urls.map((url) =>
      inputs.flat(url.replace(/^(.*?\/\/)([^/]*)/, (_, start, host) => origin(start, host))),
    );
    compare(`${inputs.URLS}, with ${shape}`, texts, { parseUriReference }, hyperjump.parseUriReference);
  }
  const iris = inputs.seededUrls(5000, inputs.foreignWord).filter((iri) => URL.canParse(iri));
  compare("Seeded IRIs in many scripts", iris, { parseIriReference }, hyperjump.parseIriReference);
}

export function longUrls() {
  for (const [title, urls] of [
    ["2 KB URLs", inputs.longUrls(2000)],
    ["A 10 MB `data:` URI", [inputs.dataUri(10_000_000)]],
  ] as const) {
    printComparisons(
      `${describeInputs(title, urls)} Peers without a target do not validate RFC 3986.`,
      race(urls, everyone),
      [
        ["isUriReference", "ajv-formats", 2],
        ["isUriReference", "@hyperjump/uri is", 2],
        ["isUriReference", "URL.canParse", null],
        ["parseUriReference", "@hyperjump/uri parse", 2],
        ["parseUriReference", "new URL", null],
        ["parseUriReference", "fast-uri", null],
      ],
      perCharacter(urls),
    );
  }
}

export function allocation() {
  const urls = inputs.urls();
  const rows = [
    [inputs.URLS, urls, 200_000],
    ["Mixed string kinds", inputs.mixKinds(urls), 200_000],
    ["2 KB URLs", inputs.longUrls(2000), 20_000],
  ] as const;
  printTable(
    ["inputs", "parseUriReference, bytes a call", "isUriReference, bytes a call", "target", "result"],
    rows.map(([title, texts, calls]) => {
      const [parsing, recognizing] = [parseUriReference, isUriReference].map((run) => bytesPerCall(texts, run, calls));
      return [title, figure(parsing), recognizing.toFixed(2), "under 1", outcome(recognizing < 1)];
    }),
  );
}

export function failingUrls() {
  const good = inputs.urls().slice(0, 4000);
  const caught = (parse: (url: string) => unknown) => (url: string) => {
    try {
      return parse(url);
    } catch (error) {
      return error.message === "";
    }
  };
  const contenders = {
    ...validators,
    tryParseUriReference,
    parseUriReference: caught(parseUriReference),
    "@hyperjump/uri parse": caught(hyperjump.parseUriReference),
    "URL.canParse": everyone["URL.canParse"],
    "new URL": caught(everyone["new URL"]),
  };
  for (const [title, spoil] of [
    ["URLs with a `^` in the host", (url: string) => url.replace("//", "//a^")],
    ["URLs that end in ` x`, which `URL` accepts", (url: string) => `${url} x`],
  ] as const) {
    const urls = good.filter((url) => /^https?:\/\/[^@]*\/[^@]*$/.test(url)).map((url) => inputs.flat(spoil(url)));
    printComparisons(
      `${describeInputs(title, urls)} A parse throws, and its message is read.`,
      race(urls, contenders, (result) => !isSuccess(result)),
      [
        ["isUriReference", "URL.canParse", null],
        ["isUriReference", "ajv-formats", null],
        ["isUriReference", "@hyperjump/uri is", null],
        ["tryParseUriReference", "@hyperjump/uri is", null],
        ["parseUriReference", "new URL", null],
        ["parseUriReference", "@hyperjump/uri parse", null],
      ],
    );
  }
}
