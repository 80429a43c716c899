import { LinkifyIt } from "linkify-it";
import { findUris } from "../../../generated/lib/uri/index.js";
import { dataSource, hasData } from "../../support/data.js";
import { flat, oneOf, rarely, some, times, urls, word } from "../inputs.js";
import { race } from "../measure.js";
import { describeInputs, figure, perCharacter, printComparisons, skip } from "../report.js";

/** Without its guesses at names that have no scheme, it has the same job as ours. */
const linkify = new LinkifyIt({ fuzzyLink: false, fuzzyEmail: false });

const contenders = {
  findUris: (text: string) => [...findUris(text)],
  "linkify-it": (text: string) => linkify.match(text) ?? [],
};

function compare(title: string, texts: string[]) {
  const [ours, theirs] = Object.values(contenders).map((run) => figure(texts.flatMap(run).length));
  printComparisons(
    `${describeInputs(title, texts)} Ours finds ${ours}, and the peer ${theirs}.`,
    race(texts, contenders),
    [["findUris", "linkify-it", 2]],
    perCharacter(texts),
  );
}

export function find() {
  const links = urls().slice(0, 2000);
  const words = () => some(12, word).join(" ");
  const sentence = (url: string) =>
    `${rarely("Note: ")}${words()} ${oneOf(url, url, `(${url})`, `<${url}>`, `"${url}"`)}`;
  const messages = links.map((url) => flat(`${sentence(url)}${oneOf(".", ",", "")} ${words()}`));
  compare("Seeded messages, each with a link", messages);
  compare(
    "Seeded messages with none",
    times(2000, () => flat(`${rarely("Note: ")}${words()}. ${words()}`)),
  );
  if (!hasData) return skip("Finding URIs in RFCs");
  compare(
    "RFCs 3986 and 9110",
    [3986, 9110].map((number) => flat(dataSource(`rfc/rfc${number}.txt`).text)),
  );
}
