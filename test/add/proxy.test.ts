import { expect, test, vi } from "vitest";
import { feed, newProject, rfc, serve } from "./support.js";

const FILES = { ...rfc(10, "key = 1*ALPHA"), ...feed() };

function answer({ url }, response) {
  const text = FILES[url.split("/").at(-1)];
  response.writeHead(text ? 200 : 404).end(text);
}

function setVariables(variables) {
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"]) {
    for (const spelling of [name, name.toLowerCase()]) vi.stubEnv(spelling, variables[spelling]);
  }
}

test("add and errata go through HTTP_PROXY, but not to a host in NO_PROXY", async () => {
  const [origin, proxy] = [await serve(answer), await serve(answer)];
  const { from } = origin;
  const project = newProject();
  setVariables({ http_proxy: new URL(proxy.from).host, NO_PROXY: "example.com" });
  await project.add(10, { from });
  await project.errata({ from });
  expect(proxy.requests).toEqual([`${from}rfc/rfc10.txt`, `${from}errata.json`, `${from}errata.json`]);
  expect(origin.requests).toEqual([]);

  setVariables({ HTTP_PROXY: proxy.from, NO_PROXY: "example.com, 127.0.0.1" });
  await project.errata({ from });
  expect([origin.requests.length, proxy.requests.length]).toEqual([1, 3]);
});

test("HTTPS_PROXY is asked for a tunnel, and its password is in no error", async () => {
  const [origin, proxy] = [await serve(answer), await serve(answer)];
  const tunnels = new Set();
  proxy.server.on("connect", ({ url, headers }, socket) => {
    tunnels.add(`${url} ${headers["proxy-authorization"]}`);
    socket.end("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
  });
  const failure = (HTTPS_PROXY) => {
    setVariables({ HTTPS_PROXY });
    return newProject()
      .add(10, { from: origin.from.replace("http", "https") })
      .catch(({ message }) => message);
  };
  const messages = [await failure(proxy.from.replace("//", "//me:secret@")), await failure("http://me:secret@[")];
  expect([...tunnels]).toEqual([`${new URL(origin.from).host} Basic ${btoa("me:secret")}`]);
  expect(messages).toEqual([expect.stringContaining("403"), expect.stringContaining("HTTPS_PROXY is not")]);
  expect(messages.join()).not.toContain("secret");
});
