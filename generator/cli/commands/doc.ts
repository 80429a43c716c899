import { renderPage } from "../../page/page.js";
import { withHeader } from "../../project/provenance.js";
import { fail } from "../../syntax/diagnostic.js";
import { printable } from "../../syntax/report.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type GrammarFlags, readGrammar } from "../grammar.js";
import { findStale, writeOutputs } from "../output.js";
import { print, reportDiagnostics, showProgress } from "../terminal.js";

export async function run(path: string, flags: GrammarFlags & { readonly out: string }): Promise<ExitCode> {
  const { out, rule: rules } = flags;
  if (!/\.html?$/.test(out)) {
    fail({ code: "bad-output", message: `cannot write a page to ${out}`, hint: "end the name in .html" });
  }
  showProgress(`Drawing ${path}`);
  const { html, diagnostics } = await renderPage(await readGrammar(path, flags), { rules });
  reportDiagnostics(diagnostics);
  const stale = findStale([{ path: out, text: withHeader({ path: out, origin: [], text: html }) }]);
  writeOutputs(stale);
  print(stale.length ? `wrote ${printable(out)}` : `${printable(out)} is up to date`);
  return EXIT.yes;
}
