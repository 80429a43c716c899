import { defineConfig } from "vitest/config";
import { importTheBuild } from "./test/support/install.js";
import { SlowestFirst } from "./test/support/sequencer.js";

export default defineConfig({
  plugins: [importTheBuild()],
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/install.ts",
    forceRerunTriggers: ["**/generator/**"],
    // A worker that keeps its modules loads TypeScript once, and runs the compiler warm.
    isolate: false,
    // Most of what the compiler allocates is soon garbage, and a small nursery would copy it before it is.
    execArgv: ["--min-semi-space-size=128", "--max-semi-space-size=128"],
    sequence: { sequencer: SlowestFirst },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: "100%",
  },
});
