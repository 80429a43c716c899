import { readFileSync } from "node:fs";
import { minVersion, subset } from "semver";
import { expect, test } from "vitest";

const { engines } = JSON.parse(readFileSync("package.json", "utf8"));
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));

// The `overrides` in package.json hold back those of our tools' dependencies whose latest versions would fail this.
test("everything that installs supports our oldest Node", () => {
  const oldest = minVersion(engines.node).version;
  const needs = Object.keys(packages).map((path) => [path, packages[path].engines?.node ?? "*"]);
  expect(needs.length).toBeGreaterThan(100);
  expect(needs.filter(([, range]) => !subset(oldest, range))).toEqual([]);
});
