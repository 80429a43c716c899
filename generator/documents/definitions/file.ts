import { CORE_SOURCE } from "../../grammar/syntax/core.js";
import { type Diagnostic, DiagnosticError, fail } from "../../grammar/syntax/diagnostic.js";
import { type Respelling, wholeFile } from "../../grammar/syntax/excerpt.js";
import { LIMITS } from "../../grammar/syntax/limits.js";
import { refuseOtherNotation } from "../../grammar/syntax/other-notations.js";
import { readAbnf } from "../../grammar/syntax/reader.js";
import type { Source } from "../../grammar/syntax/source.js";
import { stemOf } from "../../grammar/syntax/source.js";
import { documentId } from "../finding/document.js";
import { describeDocument, findAbnf } from "../finding/index.js";
import { ByName, ignoringCase, type ReadonlyByName } from "./by-name.js";
import { type FileRule, mergeDuplicates } from "./duplicates.js";
import { keysOf } from "./namesakes.js";
import { inSections, unknownSections } from "./sections.js";

/** One file's rules, before any name is looked up. */
export interface GrammarFile {
  readonly source: Source;
  readonly isDocument: boolean;
  /** Which document it is, such as "RFC3986": by its own word, or else by its file name. */
  readonly id: string | undefined;
  /** From lower-case citation anchors to documents. */
  readonly references: ReadonlyMap<string, string>;
  readonly rules: ReadonlyByName<FileRule>;
  /** Whether it leaves the blanks between words unwritten, as RFCs 822 and 2616 do. */
  readonly impliesBlanks: boolean;
  /** Every syntax error in it. */
  readonly syntaxErrors: readonly Diagnostic[];
  readonly respellings: readonly Respelling[];
  /** What its user should hear whichever rules are used. */
  readonly warnings: readonly Diagnostic[];
  /** What makes the whole file useless. */
  readonly failures: readonly Diagnostic[];
}

export async function readGrammarFile(source: Source, sections: readonly string[] = []): Promise<GrammarFile> {
  try {
    return await read(source, sections);
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return { ...plainFile(source), failures: error.diagnostics };
  }
}

let core: GrammarFile | undefined;

export function coreFile(): GrammarFile {
  core ??= plainFile(CORE_SOURCE, mergeDuplicates(readAbnf(wholeFile(CORE_SOURCE)).definitions, false, ignoringCase));
  return core;
}

function plainFile(source: Source, rules: GrammarFile["rules"] = new ByName(ignoringCase)): GrammarFile {
  const id = documentId(stemOf(source));
  return {
    source,
    isDocument: false,
    impliesBlanks: false,
    id,
    references: new Map(),
    rules,
    syntaxErrors: [],
    respellings: [],
    warnings: [],
    failures: [],
  };
}

/** Whether a file is the document that a citation names, by its own word or by its file name. */
export function isNamed({ id, source }: GrammarFile, document: string): boolean {
  return [id, stemOf(source)].some((name) => name?.toLowerCase() === document.toLowerCase());
}

async function read(source: Source, sections: readonly string[]): Promise<GrammarFile> {
  refuseOver(LIMITS.fileLength, source.text.length, `${source.name} is too large: a file has`);
  const excerpts = await findAbnf(source);
  const isDocument = excerpts !== undefined;
  const length = excerpts?.reduce((sum, { text }) => sum + text.length, 0) ?? source.text.length;
  refuseOver(LIMITS.abnfLength, length, `${source.name} is too large: the ABNF in one file has`);

  const parsed = (excerpts ?? [wholeFile(source)]).map(readAbnf);
  if (!isDocument) refuseOtherNotation(source, parsed[0]!);
  const definitions = parsed.flatMap((one) => one.definitions);
  const keyOf = isDocument ? keysOf(definitions) : ignoringCase;
  const syntaxErrors = parsed.flatMap((one) => one.diagnostics);
  const { id, references, warnings } = await describeDocument(source);
  const file = plainFile(source, mergeDuplicates(inSections(definitions, sections, keyOf), isDocument, keyOf));
  return {
    ...file,
    isDocument,
    impliesBlanks: excerpts?.some(({ impliesBlanks }) => impliesBlanks) ?? false,
    id: id ?? file.id,
    references: new Map([...references].map(([anchor, cited]) => [anchor.toLowerCase(), cited])),
    syntaxErrors,
    warnings,
    respellings: definitions.flatMap(({ respellings }) => respellings),
    failures:
      definitions.length === 0 ? noRules(source, syntaxErrors) : unknownSections(definitions, sections, source.name),
  };
}

function refuseOver(limit: number, length: number, subject: string): void {
  if (length > limit) fail({ code: "limit", message: `${subject} at most ${limit} characters` });
}

function noRules({ name, text }: Source, syntaxErrors: readonly Diagnostic[]): readonly Diagnostic[] {
  const error = { severity: "error", code: "no-rules", message: `found no ABNF rules in ${name}` } as const;
  if (text.includes("\0")) return [{ ...error, hint: "it is binary or UTF-16; save it as UTF-8" }];
  return syntaxErrors.length > 0 ? syntaxErrors : [error];
}
