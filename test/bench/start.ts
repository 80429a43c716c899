import { execFileSync } from "node:child_process";
import { checkout } from "../support/files.js";
import { CLOCK } from "./measure.js";

export interface Start {
  specifier: string;
  /** An expression in `module` and `input`, which must be truthy. */
  call: string;
  input: string;
  /** A module to import before the clock starts. */
  after?: string;
}

/** Milliseconds to import a module and to call it once, in a new process with no loader. */
export function startOnce({ specifier, call, input, after }: Start): { import: number; call: number; both: number } {
  const script = `
    const input = ${JSON.stringify(input)};
    const now = ${CLOCK};
    ${after ? `await import(${JSON.stringify(after)});` : ""}
    now();
    const start = now();
    const module = await import(${JSON.stringify(specifier)});
    const imported = now();
    if (!${call}) throw new Error("the input was rejected");
    const end = now();
    console.log(JSON.stringify({ import: imported - start, call: end - imported, both: end - start }));`;
  const options = { cwd: checkout, encoding: "utf8", input: script } as const;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module"], options));
}
