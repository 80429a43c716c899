// The parser of each row: what a user gets from `abnf2ts add N --rule R` or `abnf2ts add NAME`, with no settings.
// The generator is loaded only when it is needed, since most processes that read the rows only time them.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { AddOptions } from "../../../generator/cli/rfcs/add.js";
import type { GrammarInput } from "../../../generator/documents/load.js";
import { corpusPath, hasCorpus } from "../../support/corpus.js";
import { dataSource, hasData } from "../../support/data.js";
import { freshFolder, readOwn, writeFiles } from "../../support/files.js";
import { now } from "../measure.js";

export interface Made {
  /** The module, in TypeScript. */
  source: string;
  /** Its converters, if it has any. */
  converters?: string;
  /** What it was generated from. */
  input: GrammarInput & { rules: string[] };
  /** How long that took. */
  ms: number;
}

/** Further options of `add`. */
export type Choices = Partial<AddOptions>;

export interface Origin {
  /** Fit for a file's name. */
  id: string;
  title: string;
  rule: string;
  /** Whether its files are at hand. */
  available: boolean;
  make: (choices?: Choices) => Promise<Made>;
}

/** What these RFCs say only in words. A patch is used only if `add` reports a gap, as it does with `asPrinted`. */
const GAPS: Record<number, string> = {
  5545: `minver = 1*DIGIT "." 1*DIGIT
maxver = 1*DIGIT "." 1*DIGIT
`,
  6265: `subdomain = label *( "." label )
label = ( ALPHA / DIGIT ) [ *( ALPHA / DIGIT / "-" ) ( ALPHA / DIGIT ) ]
`,
  6266: `ext-token = token "*"
`,
};

async function addAlone(choices: Choices): Promise<Made> {
  const { add } = await import("../../../generator/cli/rfcs/add.js");
  const folder = freshFolder();
  const read = (name: string) => ({ name, text: readFileSync(join(folder, name), "utf8") });
  const { rfc } = choices;
  const options = { from: corpusPath(), config: join(folder, "abnf2ts.config.json"), ...choices };
  try {
    // The data has this one beside the corpus, and `add` uses an RFC that the project already has.
    if (choices.format) writeFiles(folder, { "abnf/rfc8187.txt": dataSource("rfc/rfc8187.txt").text });
    let start = now();
    let report = await add(options);
    if (report.gaps.length > 0 && GAPS[rfc]) {
      writeFiles(folder, { [`abnf/rfc${rfc}-gaps.abnf`]: GAPS[rfc] });
      start = now();
      report = await add(options);
    }
    const ms = now() - start;
    if (report.gaps.length > 0) throw new Error(`RFC ${rfc} lacks ${report.gaps.map(({ name }) => name).join(", ")}`);
    const { grammar, imports = [], patches = [], out, convert, ...settings } = report.module;
    const files = { grammar: read(grammar), imports: imports.map(read), patches: patches.map(read) };
    const converters = convert && read(convert).text;
    return { source: read(out).text, converters, input: { ...settings, ...files } as Made["input"], ms };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const fromRfc = (rfc: number, rule: string): Origin => ({
  id: `rfc${rfc}-${rule}`,
  title: `RFC ${rfc} \`${rule}\``,
  rule,
  available: hasCorpus,
  make: (choices) => addAlone({ rfc, rules: [rule], ...choices }),
});

export const fromCatalog = (format: string): Origin => ({
  id: format,
  title: `\`${format}\``,
  rule: format,
  available: hasCorpus,
  make: (choices) => addAlone({ format, ...choices }),
});

function fromFile(title: string, rule: string, available: boolean, grammar: () => GrammarInput["grammar"]): Origin {
  const make = async () => {
    const { loadGrammar } = await import("../../../generator/documents/load.js");
    const { generateSource } = await import("../../support/generated.js");
    const input = { grammar: grammar(), rules: [rule] };
    const start = now();
    const source = generateSource(await loadGrammar(input), input);
    return { source, input, ms: now() - start };
  };
  return { id: rule, title: `${title} \`${rule}\``, rule, available, make };
}

export const TOML = fromFile("TOML", "toml", hasData, () => dataSource("grammars/toml-lang+toml/toml.abnf"));

/** The project has this RFC's rules, so its row needs no data. */
export const URI = hasCorpus
  ? fromRfc(3986, "URI-reference")
  : fromFile("RFC 3986", "URI-reference", true, () => ({ name: "rfc3986.abnf", text: readOwn("abnf/rfc3986.abnf") }));
