// Compiles the templates. That takes longer than filling them, so `npm run build` replaces this module in `dist/` by one
// that only returns the result.

import Handlebars from "handlebars";
import { readAssets } from "../../support/assets.js";

/** In a template, what only a TypeScript module needs stands «like this»: types, `export` and documentation. */
const TYPESCRIPT_ONLY = /«([^»]*)»/g;

const SETS = {
  module: { folder: "compiler/emit/templates", options: { noEscape: true }, typeScriptOnly: "$1" },
  script: { folder: "compiler/emit/templates", options: { noEscape: true }, typeScriptOnly: "" },
  project: { folder: "project/templates", options: { noEscape: true }, typeScriptOnly: "$&" },
  page: { folder: "tools/page/templates", options: { preventIndent: true }, typeScriptOnly: "$&" },
};

export type TemplateSet = keyof typeof SETS;

export const TEMPLATE_SETS = Object.keys(SETS) as TemplateSet[];

/** The source of an object that has each template of a set under its name. */
export function precompileTemplates(set: TemplateSet): string {
  const { folder, options, typeScriptOnly } = SETS[set];
  const members = [...readAssets(folder)].map(([file, text]) => {
    const compiled = Handlebars.precompile(text.replace(TYPESCRIPT_ONLY, typeScriptOnly), options);
    return `${JSON.stringify(file.replace(/\.hbs$/, ""))}: ${compiled}`;
  });
  return `{ ${members.join(", ")} }`;
}

export function loadTemplates(set: TemplateSet): Record<string, TemplateSpecification> {
  return new Function(`return ${precompileTemplates(set)}`)();
}
