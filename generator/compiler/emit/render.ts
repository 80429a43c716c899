import { createRequire } from "node:module";
import type Handlebars from "handlebars";
import { loadTemplates, type TemplateSet } from "./templates.js";

type Render = (template: string, view: object, helpers?: Handlebars.HelperDeclareSpec) => string;

/** Fills the templates of a set, any of which can include another. They are loaded when one is first needed. */
export function createRenderer(set: TemplateSet): Render {
  let handlebars: typeof Handlebars | undefined;
  return (template, view, helpers = {}) => {
    if (!handlebars) {
      handlebars = (createRequire(import.meta.url)("handlebars/runtime.js") as typeof Handlebars).create();
      for (const [name, compiled] of Object.entries(loadTemplates(set))) {
        handlebars.registerPartial(name, handlebars.template(compiled));
      }
    }
    return handlebars.partials[template](view, { helpers });
  };
}

/** Fills one of `templates/`. Values go in as they are, so escape them first. */
export const render: Render = createRenderer("module");

/** The same, as JavaScript to run at once. */
export const renderScript: Render = createRenderer("script");
