import type { Rule } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import type { Builder } from "../builders/model.js";
import type { Program } from "../compile/program.js";
import { converterName } from "../shape/infer.js";
import { describeBuilder } from "./builders.js";
import { Decoders } from "./decoders.js";
import { quote } from "./escape.js";
import { describeFormatter, describeInputTypes } from "./format.js";
import { InputWriter } from "./input.js";
import { nameModule } from "./naming.js";
import { render } from "./render.js";
import { describeRule } from "./rules.js";
import { RuntimeUse } from "./runtime.js";
import { TableWriter } from "./tables.js";
import { describeTypes } from "./types.js";
import type { Emitter } from "./values.js";
import { describeWords } from "./vocabulary.js";

/** One self-contained TypeScript module. */
export function emitModule(program: Program): string {
  const { view, emitter, helpers } = describeModule(program, true);
  return render("module", {
    functions: render("functions", view, helpers),
    builders: render("builders", view, helpers),
    tables: render("tables", view, helpers),
    convert: program.shapes.converted.length > 0 && quote(program.settings.convert ?? "./convert.js"),
    hasShortcuts: view.rules.some(({ shortcut }) => shortcut),
    types: [...describeTypes(program, emitter.naming), ...describeInputTypes(program, emitter.naming)],
    // Last, once all that is used is known.
    runtime: emitter.runtime.source(),
  });
}

/** What the templates need, for a module or for a parser in memory. `use` in a template names a part of the runtime. */
export function describeModule(program: Program, hasTypes: boolean) {
  const { grammar, settings, shapes } = program;
  const naming = nameModule(
    program,
    program.rules.map(({ rule }) => rule),
  );
  const runtime = new RuntimeUse(hasTypes ? naming.types : new Set());
  const builderNames = new Map<Builder, string>();
  const callerNames = new Map<Rule, string>();
  const decoders = new Decoders(program, naming, runtime);
  const emitter: Emitter = {
    program,
    naming,
    runtime,
    input: new InputWriter(program, naming, runtime, () => tables.addPredictions(), hasTypes),
    builderName: (builder) =>
      obtain(builderNames, builder, () => naming.constant(`build${naming.ofObject(builder.object)}`)),
    converterCaller: (rule) => obtain(callerNames, rule, () => naming.constant(`convert${naming.ofRule(rule)}`)),
    decoderName: (decoding) => decoders.nameOf(decoding),
    formsOf: (decoding) => decoders.formsOf(decoding),
  };
  const tables: TableWriter = new TableWriter(emitter);
  const described = program.rules.map((rule) => describeRule(emitter, tables, rule));
  const formatters = program.formatters.map((formatter) => describeFormatter(emitter, tables, formatter));
  const formatted = formatters.flatMap(({ rules }) => rules);
  const rules = described.map((rule) => ({ ...rule, formatter: formatted.find(({ name }) => name === rule.name) }));
  const builders = program.builders.map((builder) => describeBuilder(emitter, builder));
  const view = {
    rules,
    formatters,
    builders,
    nestedBuilders: program.builders.flatMap((builder) =>
      builder.nestedOption === undefined ? [] : { option: builder.nestedOption, name: emitter.builderName(builder) },
    ),
    decoders: decoders.views,
    words: describeWords(emitter),
    converters: shapes.converted
      .filter(({ rule }) => callerNames.has(rule))
      .map(({ rule, isTwoWay }) => ({
        isTwoWay,
        caller: callerNames.get(rule),
        name: converterName(grammar, rule, settings),
        quotedRule: quote(rule.name),
        argument: naming.ofArgument(rule),
        type: naming.ofRule(rule),
      })),
    ...tables.describe(),
    sets: emitter.input.sets,
    octets: Boolean(settings.octets),
    unfolds: Boolean(settings.unfold),
    input: settings.octets ? "string | Uint8Array" : "string",
  };
  return { view, emitter, helpers: { use: (name: string) => runtime.use(name) } };
}
