import Handlebars from "handlebars";
import { readAssets } from "./assets.js";

type Render = (template: string, view: object) => string;

/** Fills the templates of a folder, any of which can include another. They are read when one is first needed. */
export function createRenderer(folder: string, options: { noEscape?: boolean; preventIndent: boolean }): Render {
  let handlebars: typeof Handlebars | undefined;
  return (template, view) => {
    if (!handlebars) {
      handlebars = Handlebars.create();
      for (const [file, text] of readAssets(folder)) {
        handlebars.registerPartial(file.replace(/\.hbs$/, ""), handlebars.compile(text, options));
      }
    }
    return handlebars.partials[template](view);
  };
}

/** Fills one of `templates/`. Values go in as they are, so escape them first. */
export const render: Render = createRenderer("emit/templates", { noEscape: true, preventIndent: false });
