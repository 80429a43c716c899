import type { ListForm } from "../grammar/lists.js";
import type { Grammar, Rule } from "../grammar/model.js";
import { didYouMean } from "../grammar/nearest.js";
import { usedRules } from "../grammar/select.js";
import type { Diagnostic } from "../grammar/syntax/diagnostic.js";
import type { Source } from "../grammar/syntax/source.js";
import { obtain } from "../support/maps.js";
import { ByName, ignoringCase } from "./definitions/by-name.js";
import { corrects, withErrata } from "./definitions/errata.js";
import { coreFile, type GrammarFile, readGrammarFile } from "./definitions/file.js";
import { link } from "./linking/link.js";
import { suppliedBy } from "./linking/lookup.js";
import { applyIncrements, applyPatch } from "./linking/overlay.js";
import { type Scopes, scopeOf } from "./linking/scope.js";

export interface GrammarInput {
  /** An ABNF file, or a document as text, XML or Markdown. So is each import and patch. */
  readonly grammar: Source;
  readonly imports?: readonly Source[] | undefined;
  /** Applied in order. */
  readonly patches?: readonly Source[] | undefined;
  /** Takes the main document's rules from these sections, such as "5.6" or "A". */
  readonly sections?: readonly string[] | undefined;
  readonly lists?: ListForm | undefined;
}

/** Reads the files and resolves their names. Whatever is wrong with them is in the result: see `assertUsable`. */
export async function loadGrammar(input: GrammarInput): Promise<Grammar> {
  const { grammar: source, imports = [], patches = [], sections, lists = "recipient" } = input;
  const patchFiles = await Promise.all(patches.map((file) => readOnce(file)));
  const mainFile = withErrata(await readOnce(source, sections), patchFiles);
  const importFiles = await Promise.all(imports.map(async (file) => withErrata(await readOnce(file), patchFiles)));
  const overlays = patchFiles.filter((patch) => ![mainFile, ...importFiles].some((file) => corrects(patch, file)));

  const scopes: Scopes = {
    main: scopeOf(mainFile),
    imports: importFiles.map(scopeOf),
    core: scopeOf(coreFile()),
    supplied: new ByName(ignoringCase),
  };
  for (const scope of [...scopes.imports, scopes.main]) applyIncrements(scopes, scope);
  const added = overlays.flatMap((patch) => applyPatch(scopes, patch));
  const { rules, names, ids } = link(scopes, added, lists);

  const needRules = [mainFile, ...importFiles, ...patchFiles.filter((file) => !isAllComments(file))];
  const addedRules = added.flatMap((entry) => rules[ids.get(entry) ?? -1] ?? []);
  const diagnostics = new Set([
    ...needRules.flatMap((file) => [...file.failures, ...file.warnings]),
    ...[mainFile, ...patchFiles].flatMap(fatalSyntaxErrors),
    ...importFiles.flatMap((file) => idleIncrements(file, scopes)),
    ...unusedPatchRules(addedRules, rules),
  ]);
  const respellings = [mainFile, ...patchFiles].flatMap((file) => file.respellings);
  const supplies = new Map(
    scopes.imports.map((scope) => [
      scope.file.source,
      suppliedBy(scopes, scope).flatMap((entry) => ids.get(entry) ?? []),
    ]),
  );
  return { rules, names, source, imports, patches, supplies, diagnostics: [...diagnostics], respellings };
}

const filesBySource = new WeakMap<Source, Map<string, Promise<GrammarFile>>>();

/** Reading a document is most of the work of loading, and errata are judged by loading it again for each. */
export function readOnce(source: Source, sections: readonly string[] = []): Promise<GrammarFile> {
  const bySections = obtain(filesBySource, source, () => new Map());
  return obtain(bySections, JSON.stringify(sections), () => readGrammarFile(source, sections));
}

/** A patch may say only that there is nothing to change, as one of errata does when none is verified. */
function isAllComments({ source }: GrammarFile): boolean {
  return source.text.includes(";") && !/^[^\S\r\n]*[^\s;]/m.test(source.text);
}

/** Users can mend their own ABNF, but not a published document: an error there stays with its rule. */
function fatalSyntaxErrors(file: GrammarFile): readonly Diagnostic[] {
  return file.isDocument || file.failures.length > 0 ? [] : file.syntaxErrors;
}

/** An import cannot see the main file, so its `=/` on a rule there would pass unnoticed. */
function idleIncrements({ rules, source }: GrammarFile, { main, imports }: Scopes): Diagnostic[] {
  const isImported = (key: string): boolean => imports.some(({ file }) => file.rules.get(key)?.base);
  return [...rules]
    .filter(([key]) => main.file.rules.get(key)?.base && !isImported(key))
    .map(([, { increments }]) => ({
      severity: "warning",
      code: "idle-increment",
      message: `an import does not extend the main grammar's "${increments[0]!.name}"`,
      span: increments[0]!.span,
      hint: `give ${source.name} with --patch instead`,
    }));
}

/** Each hint searches all the names, so only the first warnings get one. */
const HINTS_PER_GRAMMAR = 100;

function unusedPatchRules(added: readonly Rule[], rules: readonly Rule[]): Diagnostic[] {
  if (added.length === 0) return [];
  const used = usedRules(rules);
  const names = rules.map(({ name }) => name);
  return added
    .filter(({ id }) => !used.has(id))
    .map(({ name, span }, index) => ({
      severity: "warning",
      code: "unused-patch-rule",
      message: `patch rule "${name}" replaces no rule, and no rule uses it`,
      span,
      hint:
        (index < HINTS_PER_GRAMMAR && didYouMean(name, names)) || "that is as it should be only for a new start rule",
    }));
}
