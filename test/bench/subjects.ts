// The grammars other than RFC 3986's, and the parsers that we and the peers generate from them.

import { parseString } from "abnf";
import apg from "apg-js";
import { Parser } from "apg-lite";
import peggy from "peggy";
import { loadGrammar } from "../../generator/documents/load.js";
import { reachableRules, startRules } from "../../generator/grammar/select.js";
import { dataRecords, dataSource } from "../support/data.js";
import { generateModule } from "../support/generated.js";
import { functionsOf } from "./rows/exports.js";

export interface Subject {
  file: string;
  /** The start rule, unless each input names its own. */
  rule?: string;
  /** Laid over the grammar for the peers only. */
  peerPatch?: string;
}

export interface Case {
  rule: string;
  input: string;
}

export const SUBJECTS = {
  json: { file: "rfc/rfc8259.txt", rule: "JSON-text" },
  email: { file: "grammars/martinthomson+abnf2regex/rfc5322.abnf", rule: "addr-spec" },
  toml: { file: "grammars/toml-lang+toml/toml.abnf", rule: "toml" },
  jsonpath: {
    file: "grammars/ietf-wg-jsonpath+draft-ietf-jsonpath-base/jsonpath-collected.abnf",
    rule: "jsonpath-query",
  },
  odata: { file: "grammars/oasis-tcs+odata-abnf/odata-abnf-construction-rules.txt" },
} satisfies Record<string, Subject>;

export const matchingCases = (suite: keyof typeof SUBJECTS): Case[] =>
  dataRecords(`suites/${suite}.jsonl`).filter(({ matches }) => matches);

/** Our functions for each rule. */
export async function ourParsers({ file }: Subject, rules: string[]) {
  const module = await generateModule({ grammar: dataSource(file), rules });
  return new Map(rules.map((rule) => [rule, functionsOf(module, rule)]));
}

export const ourParser = async (subject: Subject) => (await ourParsers(subject, [subject.rule])).get(subject.rule);

/** The peers' functions for each rule. Peggy always builds its arrays; apg-lite is asked for a verdict only. */
export async function peerParsers(subject: Subject, rules: string[]) {
  const abnf = await plainAbnf(subject, rules);

  const tree = parseString(abnf);
  const peggyName = (rule: string) => tree.defs[rule.toUpperCase()].name.replaceAll("-", "_");
  const generated = peggy.generate(tree.toFormat({ startRule: rules }), { allowedStartRules: rules.map(peggyName) });

  const api = new apg.apgApi(abnf);
  api.generate();
  if (api.errors.length > 0) throw new Error(api.errorsToAscii());
  const opcodes = api.toObject();
  const interpreter = new Parser();

  const parsersFor = (rule: string, options = { startRule: peggyName(rule) }) => ({
    peggy: (input: string) => generated.parse(input, options),
    apgLite: (input: string) => interpreter.parse(opcodes, rule, input).success,
  });
  return new Map(rules.map((rule) => [rule, parsersFor(rule)]));
}

/** The rules in use, as written and with the core rules, since the peers read neither documents nor patches. */
async function plainAbnf({ file, peerPatch }: Subject, starts: string[]): Promise<string> {
  const patches = peerPatch ? [{ name: "peers.abnf", text: peerPatch }] : [];
  const grammar = await loadGrammar({ grammar: dataSource(file), patches });
  const used = reachableRules(grammar, startRules(grammar, starts));
  // apg-js takes only ASCII, even in comments.
  return used.map(({ abnf }) => `${abnf.replace(/\P{ASCII}/gu, "?")}\n`).join("");
}
