import Handlebars from "handlebars";
import { readAssets } from "./assets.js";

const OPTIONS = { noEscape: true, preventIndent: false };

let handlebars: typeof Handlebars | undefined;

/** Fills one of `templates/`, any of which can include another. Values go in as they are, so escape them first. */
export function render(template: string, view: object): string {
  if (!handlebars) {
    handlebars = Handlebars.create();
    for (const [file, text] of readAssets("emit/templates")) {
      handlebars.registerPartial(file.replace(/\.hbs$/, ""), handlebars.compile(text, OPTIONS));
    }
  }
  return handlebars.partials[template](view);
}
