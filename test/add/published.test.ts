// Real RFCs, each from an empty folder, on examples that they print.

import { describe, expect, test } from "vitest";
import { corpusPath, hasCorpus } from "../support/corpus.js";
import { newProject } from "./support.js";

const lines = (...all: string[]) => all.map((line) => `${line}\r\n`).join("");

const MAIL = ["From: John Doe <jdoe@machine.example>", "Date: Fri, 21 Nov 1997 09:55:06 -0600"];

const CASES = [
  {
    rfc: 3986,
    rule: "URI",
    accepts: ["ldap://[2001:db8::7]/c=GB?objectClass?one", "tel:+1-816-555-1212"],
    rejects: ["//a"],
  },
  {
    rfc: 6265,
    rule: "set-cookie-string",
    gaps: { subdomain: '1*(ALPHA / DIGIT / "-" / ".")' },
    accepts: ["SID=31d4d96e407aad42; Path=/; Domain=example.com", "lang=en-US; Expires=Wed, 09 Jun 2021 10:18:14 GMT"],
    rejects: ["a b=c"],
  },
  // An editorial erratum would forbid "/" in strings.
  { rfc: 8259, rule: "JSON-text", accepts: ['{"Url": "http://www.example.com/image/481989943"}'], rejects: ['"\t"'] },
  {
    rfc: 8288,
    rule: "Link",
    accepts: ['<http://example.com/TheBook/chapter2>; rel="previous"; title="previous chapter"'],
    rejects: ["/a; rel=b"],
  },
  {
    rfc: 8866,
    rule: "session-description",
    accepts: [
      lines(
        "v=0",
        "o=jdoe 3724394400 3724394405 IN IP4 198.51.100.1",
        "s=Call to John Smith",
        "e=Jane Doe <jane@jdoe.example.com>",
        "t=0 0",
        "m=audio 49170 RTP/AVP 0",
      ),
    ],
    rejects: [lines("v=0", "t=0 0")],
  },
  {
    rfc: 7208,
    rule: "record",
    gaps: { "ip6-network": '1*(HEXDIG / ":")' },
    accepts: ["v=spf1 +mx a:colo.example.com/28 -all", "v=spf1 exists:%{ir}.%{l1r+-}._spf.%{d} -all"],
    rejects: ["v=spf1 ip4:1.2.3"],
  },
  {
    rfc: 4515,
    rule: "filter",
    accepts: ["(&(objectClass=Person)(|(sn=Jensen)(cn=Babs J*)))", "(:DN:2.4.6.8.10:=Dino)"],
    rejects: ["(cn)"],
  },
  {
    rfc: 9051,
    rule: "response",
    accepts: [
      lines("* 172 EXISTS", "* OK [UIDVALIDITY 3857529045] UIDs valid", "A142 OK [READ-WRITE] SELECT completed"),
    ],
    rejects: [lines("A+1 OK done")],
  },
  {
    rfc: 5322,
    rule: "message",
    accepts: [lines(...MAIL, "", "Hello")],
    rejects: [lines(...MAIL, "Subject: a", "no colon", "", "Hello")],
  },
];

describe.skipIf(!hasCorpus)("add", () => {
  test.each(CASES)("RFC $rfc gives $rule", async ({ rfc, rule, gaps = {}, accepts, rejects }) => {
    const project = newProject();
    const report = await project.add(rfc, { rules: [rule], asPrinted: true, from: corpusPath() });
    expect(report.gaps.map(({ name }) => name)).toEqual(Object.keys(gaps));
    if (report.gaps.length > 0) {
      const patch = Object.entries(gaps).map(([name, body]) => `${name} = ${body}\n`);
      project.write({ [`abnf/rfc${rfc}-gaps.abnf`]: patch.join("") });
      await project.generate();
    }
    const [, is] = Object.entries(project.module(rfc)).find(([name]) => name.startsWith("is"));
    expect([...accepts, ...rejects].filter((input) => is(input))).toEqual(accepts);
  });
});
