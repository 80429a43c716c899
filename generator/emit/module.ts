import { type CompiledRule, type Engine, type Program, recognizesFirst } from "../compile/program.js";
import { upperFirst } from "../shape/names.js";
import { obtain } from "../support/maps.js";
import { describeBuilder, describeShortcutResult } from "./builders.js";
import { fencedAbnf, quote } from "./escape.js";
import { type Naming, nameModule } from "./naming.js";
import { render } from "./render.js";
import { runtimeAlias, runtimeSource } from "./runtime.js";
import { describeTypes } from "./types.js";

interface Part {
  readonly key: string;
  readonly value: string;
}

interface TableView {
  readonly name: string;
  readonly type: string;
  readonly parts: readonly Part[];
}

/** One self-contained TypeScript module. */
export function emitModule(program: Program): string {
  const naming = nameModule(
    program,
    program.rules.map(({ rule }) => rule),
  );
  const tables = new Map<object, TableView>();
  const results = naming.constant("results");
  const rules = program.rules.map((rule) => describeRule(program, naming, tables, rule));
  const view = {
    rules,
    types: describeTypes(program, naming),
    ...shareParts([...tables.values()], naming),
    octets: program.settings.octets,
    input: program.settings.octets ? "string | Uint8Array" : "string",
    results: rules.some(({ parser }) => parser?.builds) && {
      name: results,
      type: runtimeAlias("Results", naming.types),
      captures: quote(program.results.captures),
      builders: program.results.constructions.map((construction) => describeBuilder(program, naming, construction)),
    },
  };
  const functions = render("functions", view);
  return render("module", { ...view, functions, runtime: runtimeSource(functions, naming.types) });
}

/** A part that several tables have in common is written once, as a constant. */
function shareParts(tables: readonly TableView[], naming: Naming) {
  const uses = new Map<string, number>();
  for (const { value } of tables.flatMap(({ parts }) => parts)) uses.set(value, (uses.get(value) ?? 0) + 1);
  const names = new Map<string, string>();
  const share = ({ key, value }: Part): Part => {
    if (uses.get(value) === 1) return { key, value };
    return { key, value: obtain(names, value, () => naming.constant(`shared${upperFirst(key)}`)) };
  };
  return {
    tables: tables.map((table) => ({ ...table, parts: table.parts.map(share) })),
    shared: [...names].map(([value, name]) => ({ name, value })),
  };
}

function describeRule(program: Program, naming: Naming, tables: Map<object, TableView>, compiled: CompiledRule) {
  const { rule, recognizer, extractor, result } = compiled;
  const { octets, positions } = program.settings;
  const name = naming.ofRule(rule);

  const describeMachine = (engine: Engine, role: string) => {
    const isNetwork = engine.kind === "network";
    const { name: table } = obtain(tables, engine.tables, () => ({
      name: naming.constant(isNetwork ? `${role}Network` : naming.ofRule(engine.owner) + role),
      type: runtimeAlias(isNetwork ? "Network" : "Automaton", naming.types),
      parts: Object.entries(engine.tables).flatMap(([key, text]) =>
        typeof text === "string" ? { key, value: quote(text) } : [],
      ),
    }));
    const object = engine === extractor && result?.shape.kind === "object" && result.shape;
    return {
      engine: engine.kind,
      tables: isNetwork ? `${table}, ${engine.entry}` : table,
      shortcuts: engine.shortcuts.map((shortcut, tier) => {
        const match = tier ? "wider" : "match";
        return {
          name: naming.constant(`${name + role}${tier ? "Wider" : ""}Shortcut`),
          source: shortcut.source,
          match,
          properties: object && describeShortcutResult(program, object, shortcut, match),
        };
      }),
    };
  };

  return {
    name,
    rule: rule.name,
    quotedRule: quote(rule.name),
    abnf: fencedAbnf(rule.abnf),
    recognizer: describeMachine(recognizer, "Recognizer"),
    parser: result && {
      capture: result.capture,
      builds: Boolean(extractor || octets || positions),
      recognizesFirst: recognizesFirst(compiled),
      extractor: extractor && describeMachine(extractor, "Extractor"),
    },
  };
}
