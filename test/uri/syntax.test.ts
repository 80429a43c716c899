import { expect, test } from "vitest";
import { iri, uri } from "./support.js";

const name = (host: string) => ({ authority: host, host, hostKind: "reg-name" });

test.each([
  // RFC 3986, section 1.1.2.
  ["ftp://ftp.is.co.za/rfc/rfc1808.txt", { scheme: "ftp", ...name("ftp.is.co.za"), path: "/rfc/rfc1808.txt" }],
  ["http://www.ietf.org/rfc/rfc2396.txt", { scheme: "http", ...name("www.ietf.org"), path: "/rfc/rfc2396.txt" }],
  [
    "ldap://[2001:db8::7]/c=GB?objectClass?one",
    { scheme: "ldap", ...name("[2001:db8::7]"), hostKind: "IPv6address", path: "/c=GB", query: "objectClass?one" },
  ],
  ["mailto:John.Doe@example.com", { scheme: "mailto", path: "John.Doe@example.com" }],
  ["news:comp.infosystems.www.servers.unix", { scheme: "news", path: "comp.infosystems.www.servers.unix" }],
  ["tel:+1-816-555-1212", { scheme: "tel", path: "+1-816-555-1212" }],
  [
    "telnet://192.0.2.16:80/",
    {
      scheme: "telnet",
      authority: "192.0.2.16:80",
      host: "192.0.2.16",
      hostKind: "IPv4address",
      port: "80",
      path: "/",
    },
  ],
  [
    "urn:oasis:names:specification:docbook:dtd:xml:4.1.2",
    { scheme: "urn", path: "oasis:names:specification:docbook:dtd:xml:4.1.2" },
  ],
  // Where ordered choice goes wrong.
  ["http://192.168.1.10/", { scheme: "http", ...name("192.168.1.10"), hostKind: "IPv4address", path: "/" }],
  ["http://1.2.3.4.example.com/", { scheme: "http", ...name("1.2.3.4.example.com"), path: "/" }],
  ["http://1.1.1.256/", { scheme: "http", ...name("1.1.1.256"), path: "/" }],
  [
    "http://example.com:80/",
    { scheme: "http", ...name("example.com"), authority: "example.com:80", port: "80", path: "/" },
  ],
  ["a://[v1.x]", { scheme: "a", ...name("[v1.x]"), hostKind: "IPvFuture", path: "" }],
  [
    "a://@:?#",
    { scheme: "a", ...name(""), authority: "@:", userinfo: "", port: "", path: "", query: "", fragment: "" },
  ],
])("the components of %s", (text, components) => {
  expect(uri.parseUri(text)).toEqual(components);
  expect(iri.parseIri(text)).toEqual({ ...components, hostKind: components.hostKind?.replace("reg", "ireg") });
});

test("the IRI module has every export of the URI module, and two more", () => {
  const renamed = Object.keys(uri).map((key) => key.replace("Uri", "Iri"));
  expect(Object.keys(iri).sort()).toEqual([...renamed, "toIri", "toUri"].sort());
});
