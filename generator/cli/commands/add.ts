import { spell } from "../../documents/definitions/prose.js";
import { type Diagnostic, fail } from "../../grammar/syntax/diagnostic.js";
import { formatBriefly, formatDiagnostic, printable } from "../../grammar/syntax/report.js";
import { catalogRfcs, listFormats } from "../../project/catalog/catalog.js";
import { abridge } from "../../support/text.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type AddOptions, type AddReport, add } from "../rfcs/add.js";
import { columns, diagnosticAsData, plural, print, showProgress, toJson, warn } from "../terminal.js";

interface Flags {
  readonly rule?: string[];
  readonly section?: string[];
  readonly out?: string;
  readonly from?: string;
  readonly config?: string;
  readonly asPrinted?: boolean;
  readonly strict?: boolean;
  readonly list?: boolean;
  readonly json?: boolean;
  readonly verbose?: boolean;
}

const NAMES_SHOWN = 8;

/** Their lines are long, and an RFC with many start rules can have one for each. */
const AMBIGUITIES_SHOWN = 3;

const list = (names: readonly string[]): string => abridge(names, NAMES_SHOWN);

export async function run(name: string | undefined, flags: Flags): Promise<ExitCode> {
  const { rule: rules, section: sections, list: isListing, json, verbose = false, ...options } = flags;
  if (isListing && name === undefined) return showCatalog(json);
  if (isListing || name === undefined) {
    const hint = 'as in "abnf2ts add 3986", "abnf2ts add content-type" or "abnf2ts add --list"';
    fail({ code: "usage", message: "give an RFC's number, a format's name, a file, or --list", hint });
  }
  const subject = subjectOf(name);
  const report = await add({ ...options, ...subject, rules, sections, onProgress: showProgress });
  if (json) {
    const asData = (open: AddReport["gaps"]) =>
      open.map(({ name, problem }) => ({ name, problem: diagnosticAsData(problem) }));
    const [gaps, ambiguities] = [asData(report.gaps), asData(report.ambiguities)];
    const examples = { ...report.examples, mismatches: report.examples.mismatches.map(diagnosticAsData) };
    print(toJson({ ...report, gaps, ambiguities, examples, diagnostics: report.diagnostics.map(diagnosticAsData) }, 2));
  } else show(report, subject.rfc ? `RFC ${subject.rfc}` : name, verbose);
  return report.pending.length > 0 ? EXIT.no : EXIT.yes;
}

/** No format's name has a dot or a slash. */
function subjectOf(name: string): Pick<AddOptions, "rfc" | "format" | "file"> {
  const digits = /^(?:rfc[ -]?)?(\d{1,6})$/i.exec(name)?.[1];
  if (digits) return { rfc: Number(digits) };
  return /[./\\]/.test(name) ? { file: name } : { format: name.toLowerCase() };
}

function showCatalog(json: boolean | undefined): ExitCode {
  const [formats, rfcs] = [listFormats(), catalogRfcs()];
  const table = columns(formats.map(({ name, description }) => [name, description]));
  print(json ? toJson({ formats, rfcs }, 2) : `${table}\n\nRFCs, by number: ${rfcs.join(", ")}`);
  return EXIT.yes;
}

function show(report: AddReport, title: string, verbose: boolean): void {
  const { diagnostics, imports, errata, changed, generated, pending, gaps, ambiguities, gapsFile } = report;
  const say = (lines: readonly string[]): void => {
    for (const line of lines) print(printable(line));
  };
  const tell = (all: readonly Diagnostic[], most: number = Infinity, lister: string | undefined = gapsFile): void => {
    for (const one of verbose ? all : all.slice(0, most)) warn(verbose ? formatDiagnostic(one) : formatBriefly(one));
    if (!verbose && all.length > most) warn(printable(`and ${all.length - most} more, which ${lister} lists`));
  };
  const tellOpen = (open: AddReport["gaps"], most: number): string => {
    tell(
      open.map(({ problem }) => problem),
      most,
    );
    return list(open.map(({ name }) => name));
  };

  tell(diagnostics);
  say(imports.map(({ rfc, names }) => `from ${spell(rfc)}: ${list(names)}`));
  say(errata.map(({ rfc, id, rules }) => `erratum ${id} of ${spell(rfc)} corrects ${list(rules)}`));
  const { found, mismatches } = report.examples;
  tell(mismatches, NAMES_SHOWN, "--verbose");
  if (found > 0)
    say([
      `${found - mismatches.length} of ${plural(found, "example")} in ${title} ${found === 1 ? "matches" : "match"}`,
    ]);
  if (ambiguities.length > 0) {
    const names = tellOpen(ambiguities, AMBIGUITIES_SHOWN);
    warn(printable(`hint: to settle which reading you get, rewrite ${names} in ${gapsFile}`));
  }
  say(changed.length > 0 ? changed.map((path) => `wrote ${path}`) : ["no file changed"]);
  if (generated.length > 0) say([`start rules: ${list(generated)}`]);
  if (gaps.length === 0) return;
  const names = tellOpen(gaps, NAMES_SHOWN);
  warn(printable(`not generated yet: ${list(pending)}`));
  warn(printable(`hint: define ${names} in ${gapsFile}, then run "abnf2ts generate"`));
}
