import { z } from "zod";
import { EXTRAS } from "../compiler/compile/extras.js";
import { FLAVORS } from "../compiler/patterns/flavors.js";
import type { ComponentFields } from "../compiler/shape/model.js";
import { REPEATS, TEXT_CONVERSIONS } from "../compiler/shape/values/model.js";

const path = z.string().regex(/^[^\0]+$/, "expected a path");
const paths = z.array(path);
const ruleNames = z.array(z.string());
const someRules = z.union([z.string(), ruleNames.min(1, "expected at least one rule")]);

const fields: z.ZodType<ComponentFields> = z
  .record(
    z.string().min(1),
    z.union(
      [
        someRules,
        z.strictObject({ rules: someRules, fields: z.lazy(() => fields) }),
        z.strictObject({
          resultOf: someRules,
          repeats: z
            .enum(REPEATS)
            .optional()
            .describe("What a second match does. By default the field is an array of all."),
        }),
        z.strictObject({ kindOf: someRules }),
      ],
      'expected a rule, a list of rules, or an object with "rules" and "fields", "resultOf" or "kindOf"',
    ),
  )
  .refine((record) => Object.keys(record).length > 0, "expected at least one field");

const conversion = z.enum(TEXT_CONVERSIONS);

const map = z.strictObject({
  key: someRules.describe("The rule that begins an entry, and gives its key."),
  value: someRules.describe("The rule that gives the entry's value."),
  repeats: z.enum(REPEATS).optional().describe("What a key that comes again does. By default the first stays."),
});

const value = z.union(
  [
    conversion,
    z.array(conversion).min(1, "expected at least one conversion"),
    z.strictObject({ map }),
    z.strictObject({ list: someRules.describe("The rule that gives the array's items.") }),
  ],
  `expected ${TEXT_CONVERSIONS.map((name) => `"${name}"`).join(", ")}, a list of those, or an object with "map" or "list"`,
);

const patternsSchema = z.strictObject({
  out: path.describe("The file to write: .json or .ts."),
  rules: ruleNames.optional().describe("The rules that get a pattern. The default is the module's."),
  flavor: z.enum(FLAVORS).optional().describe("The engine that is to run them. The default is js."),
  depth: z.int().min(0).optional().describe("Unrolls recursion: how often a rule may stand inside itself."),
  groups: z.boolean().optional().describe("Names a group for each field that is sure to be the parser's."),
});

export const moduleSchema = z.strictObject({
  grammar: path.describe("An ABNF file, or an RFC or draft as text, XML or Markdown."),
  out: path.describe("The module to write: .ts, or .js, .mjs or .cjs with declarations."),
  imports: paths.optional().describe("Grammars that supply the names which this one leaves undefined."),
  patches: paths.optional().describe("ABNF to lay over the grammar, in order."),
  sections: z.array(z.string()).optional().describe("The sections of a document to take rules from."),
  lists: z.enum(["recipient", "sender"]).optional().describe("The form of HTTP's # lists. The default is recipient."),
  rules: ruleNames.optional().describe("The rules that get is, parse and tryParse functions."),
  pending: ruleNames.optional().describe("Rules that join those in rules once patches have filled their gaps."),
  recognizers: ruleNames.optional().describe("The rules that get an is function alone."),
  components: z
    .record(z.string(), z.union([z.string(), fields], 'expected an object of fields, "text" or a rule'))
    .optional()
    .describe('By rule, the fields of its result, "text" for none, or another rule listed here to take them from.'),
  names: z
    .record(z.string(), z.string().regex(/^[A-Za-z][A-Za-z0-9_]*$/, "expected a letter, then letters, digits or _"))
    .optional()
    .describe("By rule, the name to use in generated code."),
  positions: z.boolean().optional().describe("Gives every value its start and end."),
  octets: z.boolean().optional().describe("Reads a Uint8Array, or a string as its UTF-8 bytes."),
  encoding: z
    .enum(["utf-8", "code-points"])
    .optional()
    .describe("What the grammar's values are. The default is UTF-8 if it spells out UTF-8's bytes, else code points."),
  unfold: z
    .boolean()
    .optional()
    .describe("Removes each line end that a blank follows, with that blank, before matching."),
  values: z.record(z.string(), value).optional().describe("By rule, the built-in conversions that give its value."),
  convert: path.optional().describe("A module of converters, named as fields are, that turn results into values."),
  with: z.array(z.enum(EXTRAS)).optional().describe("More functions for each start rule."),
  pureConverters: z
    .boolean()
    .optional()
    .describe("The converters have no effects, so they may run before the match is sure."),
  parseOnly: ruleNames.optional().describe("Rules that parse accepts and format never writes."),
  words: z.boolean().optional().describe("False leaves keywords and names out of errors, for the smallest module."),
  patterns: z.array(patternsSchema).optional().describe("Files of regular expressions to keep current."),
  typical: z
    .array(z.string())
    .optional()
    .describe("Inputs whose like should be fastest, the commonest first. They change no result."),
  cases: paths.optional().describe("Files of inputs with their verdicts and results, one a line, for abnf2ts test."),
  accept: z
    .record(z.string(), ruleNames)
    .optional()
    .describe("By the name of a lint or other warning, the rules in which abnf2ts check accepts it."),
});

const includeSchema = z.strictObject({
  from: path.describe("A .ts or .md file, or a folder of them."),
  to: path.describe("The file or folder to copy it to."),
});

const packageSchema = z.strictObject({
  directory: path.describe("The package's folder. TypeScript written under its src/ is compiled into its lib/."),
  manifest: z.looseObject({ name: z.string(), version: z.string() }).describe("Members of its package.json."),
  exports: z
    .record(z.string().regex(/^\.(\/.+)?$/, 'expected "." or "./name"'), path)
    .describe("By subpath, a module under src/."),
  readme: path.optional().describe("A Markdown file to ship as README.md."),
  license: path.optional().describe("A text file to ship as LICENSE.md."),
});

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  modules: z.array(moduleSchema).min(1, "expected at least one module").describe("The modules to generate."),
  include: z.array(includeSchema).optional().describe("Hand-written files to copy beside them."),
  package: packageSchema.optional().describe("Makes the output a package that can be published."),
});

export type Config = z.infer<typeof configSchema>;
export type ModuleConfig = z.infer<typeof moduleSchema>;
export type PatternsConfig = z.infer<typeof patternsSchema>;
export type PackageConfig = z.infer<typeof packageSchema>;
