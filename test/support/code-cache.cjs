// Starts the command for tests, which do so some hundreds of times. Most of a short run goes on compiling the command and
// TypeScript, so a first run saves V8's bytecode of both, and the others take it.

const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const Module = require("node:module");
const { basename, dirname, join } = require("node:path");
const { Script } = require("node:vm");

const CACHED = ["command.cjs", "typescript.js"];

const compile = Module.prototype._compile;
Module.prototype._compile = function (source, path, ...rest) {
  if (!CACHED.includes(basename(path))) return compile.call(this, source, path, ...rest);
  const cache = join(__dirname, `${basename(path)}.bytecode`);
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(Module.wrap(source.replace(/^#!.*/, "")), { filename: path, cachedData });
  // By then it has the functions that were compiled on their first call.
  if (!cachedData) process.on("exit", () => writeFileSync(cache, script.createCachedData()));
  return script.runInThisContext()(this.exports, Module.createRequire(path), this, path, dirname(path));
};

require("./command.cjs");
