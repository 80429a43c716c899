import { lookaheadsOf } from "../../compiler/builders/blocks.js";
import type { CompiledRule, Program } from "../../compiler/compile/program.js";
import { printDfa, printMachine } from "./machines.js";
import { printProductions } from "./terms.js";

const section = (title: string, lines: readonly string[]): string =>
  [title, ...lines.map((line) => `  ${line}`)].join("\n");

/** Shows what each start rule was compiled to, and then the automata that builders look ahead with. */
export function inspect({ rules, productions, builders, predictions }: Program): string {
  const parserOf = ({ rule, extractor, root }: CompiledRule): string[] => {
    if (root?.isOnePass) return [`parser of ${rule.name}: one pass`];
    if (!extractor || !root) return [];
    return [
      `parser of ${rule.name}: marks, since ${root.obstacle}`,
      section(`marks of ${rule.name}`, printProductions(productions, root.production)),
      section(`extractor of ${rule.name}: ${extractor.machine.kind}`, printMachine(extractor.machine)),
    ];
  };
  return [
    ...rules.flatMap((compiled) => {
      const { machine } = compiled.recognizer;
      return [
        section(`recognizer of ${compiled.rule.name}: ${machine.kind}`, printMachine(machine)),
        ...parserOf(compiled),
      ];
    }),
    ...lookaheadsOf(builders).map((dfa) => section(`lookahead ${predictions!.starts.get(dfa)}`, printDfa(dfa))),
  ].join("\n");
}
