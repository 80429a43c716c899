// The last step of `npm run build`: works out once what every run would otherwise need a compiler for.

import { writeFileSync } from "node:fs";
import { readDeclarations } from "../compiler/emit/declarations.js";
import { precompileTemplates, TEMPLATE_SETS } from "../compiler/emit/templates.js";

function replaceModule(name: string, source: string): void {
  writeFileSync(new URL(`../compiler/emit/${name}.js`, import.meta.url), `${source}\n`);
}

const json = JSON.stringify(readDeclarations());
replaceModule("declarations", `export const readDeclarations = () => JSON.parse(${JSON.stringify(json)});`);

// As strings, so that only the set in use is parsed.
const sets = JSON.stringify(
  Object.fromEntries(TEMPLATE_SETS.map((set) => [set, `return ${precompileTemplates(set)}`])),
);
replaceModule("templates", `const sets = ${sets};\nexport const loadTemplates = (set) => new Function(sets[set])();`);
