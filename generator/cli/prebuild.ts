// The last step of `npm run build`: works out once what every run would otherwise need TypeScript's parser for.

import { writeFileSync } from "node:fs";
import { readDeclarations } from "../emit/declarations.js";

const json = JSON.stringify(readDeclarations());
writeFileSync(
  new URL("../emit/declarations.js", import.meta.url),
  `export const readDeclarations = () => JSON.parse(${JSON.stringify(json)});\n`,
);
