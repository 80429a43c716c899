// Input may be secret, so neither an error nor the process keeps more of it than it must.

import { describe, expect, test } from "vitest";
import { isUri, parseUri, tryParseUri } from "../../generated/src/uri/index.js";
import { ONE_TRY_IN } from "../../generator/runtime/shortcut.js";
import { moduleOf, thrown } from "../support/generated.js";

const everythingIn = (error) => JSON.stringify(Object.getOwnPropertyNames(error).map((name) => error[name]));

describe.each([undefined, "general"])("on engine %s", (engine) => {
  const settings = () =>
    moduleOf('settings = *( name "=" token LF )\nname = 1*ALPHA\ntoken = 1*( ALPHA / DIGIT )', { engine });

  test("an error has a line and a column, and of the input only the offending character", async () => {
    const { parseSettings } = await settings();
    const error = thrown(() => parseSettings("user=alice\nkey=hunter2^swordfish\n"));
    expect(error).toMatchObject({ offset: 22, line: 2, column: 12 });
    expect(error.message).toContain('unexpected "^" at offset 22 (line 2, column 12)');
    expect(everythingIn(error)).not.toMatch(/alice|hunter|sword/);
  });

  test("a long run leaves no input behind as the last match of a regular expression", async () => {
    const { isSettings, tryParseSettings } = await settings();
    for (const run of [isSettings, tryParseSettings]) {
      for (const end of ["\n", "^"]) {
        run(`key=${"hunter2".repeat(2000)}${end}`);
        expect(RegExp.input.includes("hunter2")).toBe(false);
      }
    }
  });
});

test("an error names the part being read only where that is certain", () => {
  const error = thrown(() => parseUri("postgres://app:hunter2^x@db/prod"));
  expect(error).toMatchObject({ part: "userinfo", offset: 22, line: 1, column: 23 });
  expect(error.message).toContain("in userinfo");
  expect(everythingIn(error)).not.toMatch(/hunter|app:/);
  // This could still be a host.
  expect(thrown(() => parseUri("postgres://app^")).part).not.toBe("userinfo");
});

test.each([isUri, tryParseUri])("a shortcut leaves no input behind: %o", (run) => {
  for (const input of ["https://example.com/?key=hunter2", "https://a:hunter2@example.com/", "https://hunter2^"]) {
    for (let call = 0; call < ONE_TRY_IN; call++) {
      run(input);
      expect(RegExp.input.includes("hunter2")).toBe(false);
    }
  }
});
