import { defineConfig } from "vitest/config";
import { importTheBuild } from "./test/support/install.js";
import { SlowestFirst } from "./test/support/sequencer.js";
import { nurseryOf, OPTIMIZE_LESS } from "./test/support/v8.js";

export default defineConfig({
  plugins: [importTheBuild()],
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/install.ts",
    forceRerunTriggers: ["**/generator/**"],
    // A worker that keeps its modules loads TypeScript once, and runs the compiler warm.
    isolate: false,
    execArgv: [...OPTIMIZE_LESS, ...nurseryOf(128)],
    sequence: { sequencer: SlowestFirst },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: "100%",
  },
});
