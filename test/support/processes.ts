import { execFile, spawn } from "node:child_process";
import { delimiter, join } from "node:path";
import { inject, vi } from "vitest";

export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 45_000, interval: 50 });

/** A user's environment: nothing of the test runner's, nor of the npm script that started it. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(?:VITEST|NODE_ENV|npm_package|npm_config_local_prefix)/.test(name),
    ),
  ),
  NO_COLOR: "1",
  PATH: [join(inject("installation"), "bin"), process.env.PATH].join(delimiter),
};

export function run(cwd: string, command: string, ...args: string[]) {
  return new Promise<{ code: unknown; stdout: string; output: string }>((resolve) => {
    execFile(command, args, { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, output: stdout + stderr }),
    );
  });
}

/** Gives the standard output of a command that has to succeed. */
export async function succeed(cwd: string, command: string, ...args: string[]) {
  const { code, stdout, output } = await run(cwd, command, ...args);
  if (code !== 0) throw new Error(`${command} ${args.join(" ")} ended with ${code}:\n${output}`);
  return stdout;
}

/** Runs a Node program that does not end by itself, for as long as `use` takes. */
export async function whileRunning(cwd: string, args: string[], use: (output: () => string) => Promise<void>) {
  const child = spawn("node", args, { cwd, env });
  const ended = new Promise((resolve) => child.on("exit", resolve));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  try {
    await use(() => output);
  } finally {
    child.kill();
    await ended;
  }
}
