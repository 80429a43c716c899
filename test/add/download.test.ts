import { expect, test } from "vitest";
import { download } from "../../generator/cli/rfcs/download.js";
import { erratum, newProject, rfc, serve } from "./support.js";

const RFCS = {
  ...rfc(10, 'pair = "a=" value ; value is from [RFC11]\nodd = 2other', { normative: [11, 12] }),
  ...rfc(11, "value = 1*DIGIT\nother = 1*BIT"),
};

/** Answers as the RFC Editor does, unless `special` does first. */
function editor(special = (_path, _response) => false, records = []) {
  return serve(({ url, headers }, response) => {
    if (special(url, response)) return;
    const etag = `"${records.length}"`;
    if (url === "/errata.json") response.writeHead(302, { location: "/api/errata" }).end();
    else if (url === "/api/errata" && headers["if-none-match"] === etag) response.writeHead(304).end();
    else if (url === "/api/errata") response.writeHead(200, { etag }).end(JSON.stringify(records));
    else if (RFCS[url.replace("/rfc/", "")]) response.end(RFCS[url.replace("/rfc/", "")]);
    else response.writeHead(404).end("<html>Not found</html>");
  });
}

test("it follows redirects, retries what may pass, and skips a cited RFC that is not there", async () => {
  let failures = 0;
  const { from, requests } = await editor(
    (path, response) => path === "/rfc/rfc11.txt" && failures++ === 0 && response.writeHead(503).end(),
  );
  const project = newProject();
  expect((await project.add(10, { from })).generated).toEqual(["pair", "odd"]);
  expect(project.read("abnf/rfc11.txt")).toBe(RFCS["rfc11.txt"]);
  expect(requests.filter((path) => path.includes("rfc1"))).toEqual([
    "/rfc/rfc10.txt",
    "/rfc/rfc11.txt",
    "/rfc/rfc11.txt",
    "/rfc/rfc12.txt",
  ]);
});

test("a mirror may be a plain folder, with no errata", async () => {
  const { from } = await serve(({ url }, response) => {
    const text = RFCS[url.replace("/mirror/", "")];
    response.writeHead(text ? 200 : 404).end(text);
  });
  const project = newProject();
  const { diagnostics } = await project.add(10, { from: `${from}mirror`, rules: ["pair"] });
  expect(diagnostics).toMatchObject([{ code: "no-feed" }]);
  await expect(project.errata({ from })).rejects.toThrow("has no errata.json");
});

test("the feed is cached, and never stale", async () => {
  const records = [];
  const statuses = [];
  const { from } = await editor((path, response) => {
    if (path === "/api/errata") response.on("finish", () => statuses.push(response.statusCode));
    return false;
  }, records);
  const project = newProject();
  await project.add(10, { from });
  expect((await project.errata({ from })).errata).toEqual([]);
  records.push(erratum(1, 11, "value = 1*DIGIT", "value = 2DIGIT"));
  expect((await project.errata({ from })).errata).toHaveLength(1);
  expect((await project.errata({ from })).errata).toHaveLength(1);
  expect(statuses).toEqual([200, 304, 200, 304]);
});

const half = RFCS["rfc11.txt"].slice(0, 70);

test.each([
  ["a web page", "/rfc/rfc11.txt", (response) => response.end("<!DOCTYPE html><pre>value = 1*ALPHA</pre>"), /web page/],
  ["an empty file", "/rfc/rfc11.txt", (response) => response.end(), /empty/],
  ["a refusal", "/rfc/rfc11.txt", (response) => response.writeHead(403).end(), /answered 403/],
  [
    "a long wait",
    "/rfc/rfc11.txt",
    (response) => response.writeHead(429, { "retry-after": 3600 }).end(),
    /answered 429/,
  ],
  ["a broken download", "/rfc/rfc11.txt", (response) => response.write(half, () => response.destroy()), /cannot get/],
  ["a feed that is a web page", "/api/errata", (response) => response.end("<html>"), /not JSON/],
])("%s saves nothing", async (_, broken, answer, message) => {
  const { from } = await editor((path, response) => path === broken && (answer(response) ?? true) !== undefined);
  const project = newProject();
  await expect(project.add(10, { from })).rejects.toThrow(message);
  expect(project.snapshot()).toEqual({});
});

test("size and time are bounded", async () => {
  const { from } = await serve(({ url }, response) => {
    if (url === "/large") response.end("x".repeat(2 ** 20 + 1));
    const drip = url === "/slow" && setInterval(() => response.write("x"), 5);
    response.on("close", () => clearInterval(drip));
  });
  const get = (path, patience = undefined) => download(new URL(path, from), { largest: 2 ** 20, patience });
  await expect(get("large")).rejects.toThrow("larger than the limit of 1 MB");
  await expect(get("silent", { silence: 50, total: 60_000 })).rejects.toThrow("nothing came");
  await expect(get("slow", { silence: 60_000, total: 50 })).rejects.toThrow("took over");
});

test("a password in --from is refused, and not repeated", async () => {
  const { from, requests } = await editor();
  const error = await newProject()
    .add(10, { from: from.replace("//", "//me:secret@") })
    .catch((thrown) => thrown);
  expect([error.message.includes("secret"), error.diagnostics[0].code, requests]).toEqual([false, "usage", []]);
});
