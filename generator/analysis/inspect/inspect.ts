import type { Program } from "../../compile/program.js";
import { printMachine } from "./machines.js";
import { printProductions } from "./terms.js";

/** Shows what each start rule was compiled to: its automata, and between them the rules with their marks. */
export function inspect({ rules, productions }: Program): string {
  const section = (title: string, lines: readonly string[]): string =>
    [title, ...lines.map((line) => `  ${line}`)].join("\n");
  const sections = rules.flatMap(({ rule, recognizer, extractor, root }) => [
    section(`recognizer of ${rule.name}: ${recognizer.machine.kind}`, printMachine(recognizer.machine)),
    ...(extractor && root
      ? [
          section(`marks of ${rule.name}`, printProductions(productions, root.production)),
          section(`extractor of ${rule.name}: ${extractor.machine.kind}`, printMachine(extractor.machine)),
        ]
      : []),
  ]);
  return sections.join("\n");
}
