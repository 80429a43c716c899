import { createRequire } from "node:module";
import { Command, InvalidArgumentError, Option } from "commander";
import { EXTRAS } from "../compiler/compile/extras.js";
import { FLAVORS } from "../compiler/patterns/flavors.js";
import { LINT_NAMES } from "../tools/lint/names.js";
import { CONFIG_NAME, type ExitCode } from "./defaults.js";

const GRAMMAR = "an .abnf file, or an RFC or draft as text, XML or Markdown";

const FROM = "a mirror or a folder that has rfcN.txt and errata.json (default: ABNF2TS_FROM, or the RFC Editor)";

const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

function collectExtra(value: string, earlier: readonly string[] = []): string[] {
  if (!EXTRAS.some((extra) => extra === value))
    throw new InvalidArgumentError(`It must be one of ${EXTRAS.join(", ")}.`);
  return collect(value, earlier);
}

const encodingOption = (): Option =>
  new Option("--encoding <name>", "what the grammar's values are (default: utf-8 if it spells that out)").choices([
    "utf-8",
    "code-points",
  ]);

/** What the members say is checked along with the grammar. */
function jsonObject(text: string): object {
  try {
    const value = JSON.parse(text);
    if (value?.constructor === Object) return value;
  } catch {}
  throw new InvalidArgumentError("It must be an object in JSON.");
}

function wholeNumber(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}

function percentage(value: string): number {
  if (!/^\d+(\.\d+)?$/.test(value) || Number(value) > 100) {
    throw new InvalidArgumentError("It must be a number from 0 to 100. A grammar goes before --coverage.");
  }
  return Number(value);
}

const BUDGET = "the steps that the general engine may take on one input";

const COMPARED = "cases to run on both sides; repeatable";

const CONVERT = "a module of functions that turn results into values";

/** The settings that decide what a parser takes and gives. */
const withParserOptions = (command: Command): Command =>
  command
    .option("--octets", "read bytes: a Uint8Array, or a string as its UTF-8")
    .addOption(encodingOption())
    .option("--positions", "give every value its start and end")
    .option("--unfold", "remove each line end that a blank follows, with that blank, before matching")
    .option("--values <json>", `by rule, the conversions that give its value, as in '{"port": "integer"}'`, jsonObject);

/** A command's module is loaded only when it runs, which keeps `--help` and the small commands quick. */
function lazily<Args extends unknown[]>(load: () => Promise<{ run: (...args: Args) => Promise<ExitCode> }>) {
  return async (...args: Args): Promise<void> => {
    process.exitCode = await (await load()).run(...args);
  };
}

export function createProgram(): Command {
  const program = new Command("abnf2ts")
    .description("Turns an RFC's ABNF, unedited, into exact and fast TypeScript parsers.")
    .version(createRequire(import.meta.url)("../../package.json").version)
    .addHelpText(
      "after",
      "\nExit codes: 0 yes, 1 no (mismatch, stale, differs), 2 trouble (usage, bad grammar, bad file).",
    )
    .configureOutput({ outputError: (text, write) => write(text.replace(/(?!\n)\p{Cc}/gu, "\uFFFD")) })
    .exitOverride();

  const grammarCommand = (name: string, description: string, rule: string): Command =>
    program
      .command(name)
      .description(description)
      .option("-r, --rule <name>", `${rule}; repeatable`, collect)
      .option("-i, --import <file>", "a grammar that supplies undefined names; repeatable", collect)
      .option("-p, --patch <file>", "ABNF to lay over the grammar; repeatable", collect)
      .option("--section <number>", "take a document's rules from this section; repeatable", collect)
      .addOption(
        new Option("--lists <form>", "the form of HTTP's # lists (default: recipient)").choices([
          "recipient",
          "sender",
        ]),
      );

  program
    .command("add")
    .description("get an RFC, a format or a draft, with what it cites and its errata, and generate its module")
    .argument("[what]", "an RFC's number, a format's name, or the path of any other document")
    .option("--list", "show the formats, and the RFCs that have corrections")
    .option("-r, --rule <name>", "a start rule (default: the usual ones); repeatable", collect)
    .option("-o, --out <file>", "the module to write (default: in generated/, under src/ if there is one)")
    .option("--as-printed", "leave out the corrections that say in ABNF what an RFC says in words")
    .option("--strict", "for a format: do not accept common slips")
    .option("--section <number>", "take the RFC's rules from this section; repeatable", collect)
    .option("--from <url-or-folder>", FROM)
    .option("-c, --config <file>", `use this config in place of ${CONFIG_NAME}`)
    .option("--verbose", "show each note with the RFC's own line and a hint")
    .option("--json", "report as JSON")
    .action(lazily(() => import("./commands/add.js")));

  withParserOptions(grammarCommand("generate", `write one module, or all that ${CONFIG_NAME} lists`, "a start rule"))
    .argument("[grammar]", GRAMMAR)
    .option("-o, --out <file>", "the module to write: .ts, or .js, .mjs or .cjs with declarations")
    .option("--convert <file>", CONVERT)
    .option("--with <name>", `more functions for each start rule: ${EXTRAS.join(", ")}; repeatable`, collectExtra)
    .option("-c, --config <file>", `use this config in place of ${CONFIG_NAME}`)
    .addOption(new Option("--check", "write nothing, and fail if the output is stale").conflicts("watch"))
    .option("-w, --watch", "generate again whenever an input changes")
    .option("-v, --verbose", "tell each rule's engine, size and worst-case time")
    .option("--json", "report as JSON")
    .action(lazily(() => import("./commands/generate.js")));

  withParserOptions(
    grammarCommand("match", "print an input's components as JSON, or why it does not match", "the start rule"),
  )
    .argument("<grammar>", GRAMMAR)
    .option("--input <text>", "the text to match (default: each line of standard input)")
    .addOption(new Option("--file <file>", "match this file's whole text").conflicts("input"))
    .addOption(new Option("--cases", "read each line as a case, or as a JSON string").conflicts(["input", "file"]))
    .option("--budget <steps>", BUDGET, wholeNumber)
    .option("--json", "print JSON even on a terminal, and a mismatch as JSON too")
    .action(lazily(() => import("./commands/match.js")));

  withParserOptions(grammarCommand("test", "run cases: inputs with their verdicts and results", "a start rule"))
    .argument("[grammar]", `${GRAMMAR} (default: every module of ${CONFIG_NAME})`)
    .option("--cases <file>", "with a grammar: a file with a case on each line; repeatable", collect)
    .option("--convert <file>", CONVERT)
    .option("-c, --config <file>", `use this config in place of ${CONFIG_NAME}`)
    .addOption(new Option("-u, --update", "write gives and failsAt from today's results").conflicts("watch"))
    .option(
      "--coverage [percent]",
      "list the alternatives and options that no case reaches; fail below this",
      percentage,
    )
    .option("-w, --watch", "test again whenever an input changes")
    .option("--budget <steps>", BUDGET, wholeNumber)
    .option("--json", "report as JSON")
    .action(lazily(() => import("./commands/test.js")));

  grammarCommand("check", "report errors and lints; fail on errors", "check only what this start rule reaches")
    .argument("[grammar]", `${GRAMMAR} (default: every module of ${CONFIG_NAME})`)
    .option("-c, --config <file>", `use this config in place of ${CONFIG_NAME}`)
    .option("--disable <lints...>", `switch lints off: ${LINT_NAMES.join(", ")}`)
    .option("--strict", "fail on warnings too")
    .option("--all", "show every finding, not just the first few of each lint, and a config's notes")
    .option("--json", "report as JSON")
    .action(lazily(() => import("./commands/check.js")));

  grammarCommand("extract", "print a document's ABNF", "print only what this rule reaches")
    .argument("<document>", GRAMMAR)
    .option("--examples", "print its examples instead, as cases")
    .action(lazily(() => import("./commands/extract.js")));

  grammarCommand(
    "errata",
    "check the config's modules for new errata, or tell what each erratum does to a grammar",
    "judge the effect on this rule",
  )
    .argument("[grammar]", `${GRAMMAR} (default: every module of ${CONFIG_NAME})`)
    .argument("[feed]", "with a grammar: the RFC Editor's errata feed, as JSON")
    .option("--from <url-or-folder>", `without a grammar: ${FROM}`)
    .option("--apply", "without a grammar: save the patches, and generate again")
    .option("-c, --config <file>", `use this config in place of ${CONFIG_NAME}`)
    .option("--rfc <number>", "the grammar's RFC, if the feed holds several and the file does not say", wholeNumber)
    .option("--id <number>", "print this erratum as a patch; repeatable", (value, earlier: number[] = []) => [
      ...earlier,
      wholeNumber(value),
    ])
    .option("--cases <file>", `with a grammar: ${COMPARED}`, collect)
    .option("--verified", "print the verified errata as a patch")
    .addOption(new Option("--json", "report as JSON").conflicts(["id", "verified"]))
    .action(lazily(() => import("./commands/errata.js")));

  grammarCommand(
    "diff",
    "show the strings that each rule gains, loses or parses differently",
    "compare this rule, or OLD:NEW for two names",
  )
    .argument("<old>", GRAMMAR)
    .argument("[new]", "the grammar to compare it with; patches apply to this side (default: the same one)")
    .option(
      "--old-patch <file>",
      "a patch for the old side (default: each --patch that fills a gap there); repeatable",
      collect,
    )
    .option("--cases <file>", COMPARED, collect)
    .option("--json", "report as JSON")
    .action(lazily(() => import("./commands/diff.js")));

  grammarCommand("inspect", "print the automata that a rule is compiled to", "the start rule")
    .argument("<grammar>", GRAMMAR)
    .action(lazily(() => import("./commands/inspect.js")));

  grammarCommand("sample", "print test strings, one JSON string a line", "the start rule")
    .argument("<grammar>", GRAMMAR)
    .option("-n, --count <number>", "how many (default: enough to cover every alternative)", wholeNumber)
    .option("--seed <number>", "the same seed gives the same strings (default: 0)", wholeNumber)
    .option("--invalid", "near misses that do not match")
    .option("--cases", "print each as a case, for abnf2ts test")
    .addOption(encodingOption())
    .action(lazily(() => import("./commands/sample.js")));

  grammarCommand("regex", "print a regular expression that matches exactly a rule's strings", "the rule")
    .argument("<grammar>", GRAMMAR)
    .addOption(new Option("--flavor <name>", "the engine that is to run it (default: js)").choices(FLAVORS))
    .option("--depth <number>", "unroll recursion: how often a rule may stand inside itself", wholeNumber)
    .option("--groups", "name a group for each field that is sure to be the parser's")
    .addOption(encodingOption())
    .action(lazily(() => import("./commands/regex.js")));

  grammarCommand("doc", "write one HTML page: railroad diagrams and a try-it box", "show only what this rule reaches")
    .argument("[grammar]", `${GRAMMAR} (default: the module of ${CONFIG_NAME})`)
    .requiredOption("-o, --out <file>", "the .html file to write")
    .option("-c, --config <file>", `use this config in place of ${CONFIG_NAME}`)
    .option("--module <file>", 'of several modules, the one with this "out"')
    .action(lazily(() => import("./commands/doc.js")));

  grammarCommand("init", `write a starter ${CONFIG_NAME}`, "a start rule")
    .argument("[grammar]", `${GRAMMAR} (default: the .abnf file in this folder, or else an example)`)
    .option("-o, --out <file>", "the module that the config is to name")
    .action(lazily(() => import("./commands/init.js")));

  return program;
}
