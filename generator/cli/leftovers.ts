import { lstatSync } from "node:fs";
import type { Diagnostic } from "../grammar/syntax/diagnostic.js";
import { tidy } from "../project/drafts.js";
import { PACKAGE_FOLDERS } from "../project/package.js";
import { isGeneratedBy, isUntouched } from "../project/provenance.js";
import { LARGEST_FILE, listFiles } from "./files.js";
import { followLinks, isTemporary, readOutput } from "./output.js";

interface Project {
  /** From a path in the config to a path from the working directory. */
  readonly locate: (path: string) => string;
  readonly command: string;
  readonly outputs: readonly string[];
}

export interface Leftovers {
  readonly removable: readonly string[];
  /** One for each file that has the header, but may hold someone's work. */
  readonly warnings: readonly Diagnostic[];
}

/** What this command wrote into a package earlier and no longer does. It would be published with the rest. */
export function findLeftovers(directory: string, { locate, command, outputs }: Project): Leftovers {
  const inUse = new Set(outputs.map(followLinks));
  const removable: string[] = [];
  const warnings: Diagnostic[] = [];
  for (const folder of Object.values(PACKAGE_FOLDERS).map((name) => `${directory}/${name}`)) {
    for (const name of listFiles(locate(folder), { followsLinks: false }) ?? []) {
      const written = tidy(`${folder}/${name}`);
      const path = locate(written);
      const text = isTemporary(path) ? "" : spareText(path, inUse);
      if (!isGeneratedBy(command, text)) continue;
      if (isUntouched(written, text)) removable.push(path);
      else warnings.push(keptWarning(path));
    }
  }
  return { removable, warnings };
}

/** Empty for a file that is in use, or that cannot be read: another run may just have removed it. */
function spareText(path: string, inUse: ReadonlySet<string>): string {
  try {
    return inUse.has(followLinks(path)) || lstatSync(path).size > LARGEST_FILE ? "" : readOutput(path);
  } catch {
    return "";
  }
}

const keptWarning = (path: string): Diagnostic => ({
  severity: "warning",
  code: "kept-file",
  message: `${path} has abnf2ts's header but is not an output; it is kept, since it may hold your work`,
  hint: "delete it, or remove its first line to make it your own",
});
