import { createRequire } from "node:module";
import type TypeScript from "typescript";

/** It is slow to load, so that waits until it is needed. `import` would take 0.3 s more, to search it for exports. */
export function loadTypeScript(): typeof TypeScript {
  return createRequire(import.meta.url)("typescript");
}
