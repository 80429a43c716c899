import Handlebars from "handlebars";
import { readAssets } from "./assets.js";

type Render = (template: string, view: object, helpers?: Handlebars.HelperDeclareSpec) => string;

interface RenderOptions {
  readonly noEscape?: boolean;
  readonly preventIndent: boolean;
}

/** Fills the templates of a folder, any of which can include another. They are read when one is first needed. */
export function createRenderer(
  folder: string,
  options: RenderOptions,
  prepare = (text: string): string => text,
): Render {
  let handlebars: typeof Handlebars | undefined;
  return (template, view, helpers = {}) => {
    if (!handlebars) {
      handlebars = Handlebars.create();
      for (const [file, text] of readAssets(folder)) {
        handlebars.registerPartial(file.replace(/\.hbs$/, ""), handlebars.compile(prepare(text), options));
      }
    }
    return handlebars.partials[template](view, { helpers });
  };
}

const CODE: RenderOptions = { noEscape: true, preventIndent: false };

/** In a template, what only a TypeScript module needs stands «like this»: types, `export` and documentation. */
const TYPESCRIPT_ONLY = /«([^»]*)»/g;

/** Fills one of `templates/`. Values go in as they are, so escape them first. */
export const render: Render = createRenderer("emit/templates", CODE, (text) => text.replace(TYPESCRIPT_ONLY, "$1"));

/** The same, as JavaScript to run at once. */
export const renderScript: Render = createRenderer("emit/templates", CODE, (text) => text.replace(TYPESCRIPT_ONLY, ""));
