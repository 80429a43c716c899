import { createRenderer } from "../compiler/emit/render.js";

/** Fills one of `templates/`. Values go in as they are, so escape them first. */
export const render = createRenderer("project");
