import { createRenderer } from "../../compiler/emit/render.js";

/** Fills one of `templates/`. Values in double braces are escaped for HTML, and the lines of a `<pre>` keep their place. */
export const render = createRenderer("page");
