// Each row's second set of inputs: other senders, other habits. It shows what tuning to the first is worth, so tune nothing to it.

import { readdirSync } from "node:fs";
import { dataPath, dataSource } from "../../support/data.js";
import {
  bytes,
  capitalized,
  crlfLines,
  digits,
  foreignWord,
  hex,
  maybe,
  oneOf,
  phrase,
  random,
  rarely,
  repeatTo,
  some,
  times,
  word,
} from "../inputs.js";

const uuid = () => [4, 2, 2, 2, 6].map(hex).join("-");
const base64 = (count: number) => bytes(count).toString("base64");
const privateAddress = () => `10.${random(256)}.${random(256)}.${random(256)}`;
const host = () => `${word()}-${digits(100, 2)}.${oneOf("eu-west-1", "corp", "prod")}.example.net`;
const instant = () => new Date(1.7e12 + 37 * random(2e9));
const version = () => `${random(4)}.${random(30)}.${random(12)}`;
const phone = () => `+1555${digits(1e7, 7)}`;

/** Other projects' test files, with their line ends as they are sent. Not all are valid. */
const saved = (folder: string) =>
  readdirSync(dataPath(folder))
    .sort()
    .map((name) => `${dataSource(`${folder}/${name}`).text.trimEnd()}\n`.replace(/\r?\n/g, "\r\n"));

/** The grammar is that of lines once they are unfolded. */
export const savedCalendars = () => saved("formats/icalendar").map((text) => text.replace(/\r\n[ \t]/g, ""));

export const savedSessions = () => saved("formats/sdp");

export function scimFilter(): string {
  const enterprise = "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User";
  return oneOf(
    `id eq "${uuid()}" and members[value eq "${uuid()}"]`,
    `${enterprise}:${oneOf("employeeNumber", "manager.value")} eq "${random(1e6)}"`,
    some(4, () => `emails.value ew "${word()}.org"`).join(" or "),
    `userType ne "Contractor" and not(addresses.country eq "${oneOf("DE", "US")}" or loginCount lt ${random(50)})`,
    `displayName Eq "${capitalized()} ${foreignWord()}"`,
  );
}

/** Registrations and responses, as they pass a carrier's proxies. */
export function sipMessage(): string {
  const user = `sip:${oneOf(phone(), digits(1e4, 4))}@${host()}`;
  const digest = `Digest realm="example.net", nonce="${hex(16)}", algorithm=MD5`;
  const credentials = `${digest}, username="${word()}", uri="sip:example.net", response="${hex(16)}"`;
  const [start, method, ...particular] = oneOf(
    ["REGISTER sip:example.net SIP/2.0", "REGISTER", `Authorization: ${credentials}`, "Expires: 3600"],
    ["SIP/2.0 401 Unauthorized", "REGISTER", `WWW-Authenticate: ${digest}`],
    ["SIP/2.0 100 Trying", "INVITE"],
    ["SIP/2.0 180 Ringing", "INVITE", `Record-Route: <sip:${privateAddress()};lr;ftag=${hex(4)}>`],
    ["SIP/2.0 200 OK", "OPTIONS", "Allow: INVITE, ACK, CANCEL, OPTIONS, BYE, REFER", "Supported: replaces, timer"],
  );
  const via = () => `Via: SIP/2.0/TLS ${host()};rport=5061;received=${privateAddress()};branch=z9hG4bK-${uuid()}`;
  const head = crlfLines([
    start,
    ...some(3, via),
    `From: <${user};user=phone>;tag=as${hex(4)}`,
    `To: <${user}>`,
    `Call-ID: ${uuid()}`,
    `CSeq: ${101 + random(9)} ${method}`,
    ...particular,
    maybe(`Contact: <${user};transport=tls>;expires=${random(3600)}`),
    rarely(`P-Asserted-Identity: <tel:${phone()}>`),
    "Content-Length: 0",
  ]);
  return `${head}\r\n`;
}

export function syslogLine(): string {
  const stamp = instant()
    .toISOString()
    .replace("Z", `${digits(1000, 3)}+00:00`);
  const rest = oneOf(
    `kernel - - - [${random(1e5)}.${digits(1e6, 6)}] IN=eth0 OUT= SRC=${privateAddress()} PROTO=TCP DPT=443`,
    `app web.${random(9)} - - at=info method=GET path="/${word()}" request_id=${uuid()} status=200`,
    `${word()} ${random(1e5)} - [timeQuality tzKnown="1" isSynced="1" syncAccuracy="${random(1e6)}"] ${phrase(12)}`,
    `RT_FLOW - SESSION_CLOSE [fw@2636.1.1 reason="idle timeout" source-address="${privateAddress()}"] closed`,
    `${word()} ${random(1e5)} - - ${JSON.stringify({ level: "warn", msg: phrase(6), trace: hex(8) })}`,
  );
  return `<${oneOf(4, 14, 30, 134, 190)}>1 ${stamp} ${oneOf(host(), privateAddress())} ${rest}`;
}

export function addressList(): string {
  const address = () => `${word()}${oneOf("", `_${random(99)}`, `+${hex(4)}`)}@${oneOf("example.com", host())}`;
  const one = () =>
    oneOf(
      `<${address()}>`,
      `"${address()}" <${address()}>`,
      `=?UTF-8?B?${base64(12)}?= <${address()}>`,
      `${address()} (${capitalized()} ${capitalized()})`,
      `${capitalized()} ${oneOf("J.", "van", "O'Neil")} ${capitalized()} <${address()}>`,
    );
  return oneOf(one(), some(6, one).join(oneOf(",", ",\r\n\t")), `${capitalized()}: ${some(2, address).join(", ")};`);
}

export function disposition(): string {
  const title = `${capitalized()} ${phrase(3)} (${random(9)})`;
  const value = oneOf(
    `attachment;filename="${title}.xlsx"`,
    `attachment; filename*=utf-8''${encodeURIComponent(`${foreignWord()} ${word()}`)}.docx`,
    `inline; filename="IMG_${digits(1e4, 4)}.JPG"; size=${random(1e7)}`,
    `attachment; filename=${uuid()}.zip`,
  );
  return `content-disposition: ${value}`;
}

export const forwarded = () =>
  oneOf(
    `by=${privateAddress()};for=${privateAddress()};host=${host()};proto=http`,
    `proto=https;host="${host()}:8443";for="${privateAddress()}:${random(65_536)}"`,
    some(4, () => `For=${oneOf("unknown", `_${hex(4)}`, privateAddress())}`).join(","),
  );

export function link(): string {
  const one = () =>
    oneOf(
      `<https://${host()}>; rel=preconnect; crossorigin=anonymous`,
      `<https://example.org/wp-json/wp/v2/pages/${random(1e4)}>; rel="alternate"; type="application/json"`,
      `<https://example.org/${word()}/>;rel="alternate";hreflang="${oneOf("de", "en-GB")}";title="${phrase(4)}"`,
      `<../${word()}?cursor=${hex(12)}>; rel="next"`,
    );
  return some(4, one).join(oneOf(", ", ","));
}

export const ldapFilter = () =>
  oneOf(
    `(&(objectCategory=person)(sAMAccountName=${word()}${random(99)})(!(userAccountControl:1.2.840.113556.1.4.803:=2)))`,
    `(memberOf=CN=${capitalized()} Admins,OU=Groups,DC=corp,DC=example,DC=net)`,
    `(|${["givenName", "sn", "displayName"].map((name) => `(${name}=*${word()}*)`).join("")})`,
    `(&(uidNumber>=${random(1e4)})(o=${capitalized()} \\28${word()}\\29))`,
  );

/** Players and download managers ask for aligned blocks, and PDF readers for several. */
export function range(): string {
  const block = (size: number, index = random(4000)) => `${index * size}-${(index + 1) * size - 1}`;
  return `bytes=${oneOf("0-", "0-1", block(2 ** 20), block(2 ** 16), some(5, () => block(4096)).join(","))}`;
}

export const cacheControl = () =>
  oneOf(
    `max-age=${random(1e6)},public`,
    `s-maxage=${random(1e4)}, max-age=0, stale-if-error=${random(1e5)}, no-transform`,
    "no-store, no-cache, must-revalidate, post-check=0, pre-check=0",
    `no-cache="Set-Cookie", max-age=${random(600)}`,
    "private",
  );

export function setCookie(): string {
  const expires = instant().toUTCString();
  return oneOf(
    `JSESSIONID=${hex(16).toUpperCase()}; Path=/${word()}; HttpOnly`,
    `AWSALB=${base64(90)}; Expires=${expires}; Path=/`,
    `_${word()}_session=${encodeURIComponent(base64(40))}; path=/; secure; httponly; samesite=lax`,
    `NID=${random(999)}=${hex(20)}; expires=${expires.replace(/ (\w{3}) /, "-$1-")}; path=/; domain=.example.com`,
    `${word()}=; Max-Age=0`,
  );
}

export const mediaType = () =>
  oneOf(
    oneOf("font/woff2", "video/mp4", "image/svg+xml", "application/octet-stream", "text/event-stream"),
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    `multipart/related; type="application/xop+xml"; boundary="uuid:${uuid()}"`,
    "application/json;odata.metadata=minimal;odata.streaming=true;charset=utf-8",
    "text/html;charset=ISO-8859-1",
  );

export function cookieString(): string {
  const pairs = [
    `token=${[27, 90, 32].map((count) => bytes(count).toString("base64url")).join(".")}`,
    `ajs_anonymous_id=${uuid()}`,
    `prefs=${encodeURIComponent(JSON.stringify({ view: word() }))}`,
    `_fbp=fb.1.${instant().getTime()}.${random(1e9)}`,
    "logged_in=yes",
  ];
  return [`PHPSESSID=${hex(13)}`, ...pairs.filter(() => random(2))].join("; ");
}

export const dictionary = () =>
  oneOf(
    `u=${random(8)}${maybe(", i")}`,
    `sha-256=:${base64(32)}:`,
    `sig1=("@method" "@authority" "content-digest");created=${random(2e9)};keyid="${word()}"`,
    `camera=(), geolocation=(self "https://${host()}"), fullscreen=*`,
    `limit=${random(5000)}, remaining=${random(500)}, reset=${random(60)}`,
  );

export const languageTag = () =>
  oneOf(
    oneOf("en-us", "nl", "ko-KR", "sv-SE", "it", "pl-PL", "ar", "tr-tr"),
    oneOf("en-AU", "fr-CA", "nb-NO", "haw", "uk-UA", "hi-IN"),
    oneOf("zh-Hans-CN", "az-Cyrl-AZ", "yue-HK", "th-TH-u-nu-thai", "en-001", "zh-cmn-Hans", "sl-rozaj"),
  );

export function dateTime(): string {
  const seconds = instant().toISOString().slice(0, 19);
  return seconds + oneOf(`.${digits(1e6, 6)}+00:00`, `.${digits(1e9, 9)}Z`, "-08:00", `.${digits(1000, 3)}Z`);
}

/** A wide table of measurements, whose writer quotes all text. */
export function csvFile(length: number): string {
  const readings = () => times(9, () => (random(10) ? (random(1e5) - 5e4) / 100 : ""));
  const record = () => `"${uuid()}","${capitalized()} ${word()}",${random(2e9)},${readings()}\r\n`;
  return `"id","station","time",${times(9, (index) => `"r${index}"`)}\r\n${repeatTo(length, record).join("")}`;
}

export function lockFile(length: number): string {
  const entry = () => `[[package]]
name = "${word()}-${word()}"
version = "${version()}"
source = "registry+https://example.org/index"
checksum = "${hex(32)}"
${rarely(`description = """\n${phrase(12)}\n"""\nsize = ${1 + random(999)}_000\n`)}dependencies = [
${some(6, () => ` "${word()}",\n`).join("")}]

`;
  return `version = 3\n\n${repeatTo(length, entry).join("")}`;
}

export function apiRequest(): string {
  const head = crlfLines([
    `${oneOf("GET", "GET", "DELETE", "HEAD")} /v1/${word()}/${uuid()}${maybe(`?fields=${some(4, word)}`)} HTTP/1.1`,
    `host: ${host()}:8080`,
    `user-agent: ${oneOf("curl", "python-requests", "okhttp")}/${version()}`,
    "accept: application/json",
    maybe(`authorization: Bearer ${bytes(120).toString("base64url")}`),
    maybe(`traceparent: 00-${hex(16)}-${hex(8)}-01`),
    maybe(`x-forwarded-for: ${some(2, privateAddress).join(", ")}`),
  ]);
  return `${head}\r\n`;
}

export function eventFeed(length: number, indent: number): string {
  const event = () => ({
    event_id: uuid(),
    created_at: instant().toISOString(),
    actor: { id: random(1e8), avatar_url: `https://${host()}/u/${random(1e8)}?v=4`, site_admin: false },
    geometry: { type: "LineString", coordinates: some(4, () => [random(1.8e8) / 1e6, -random(9e7) / 1e6]) },
    body: some(5, () => phrase(10)).join("\r\n"),
    labels: [],
  });
  const events = repeatTo(length, () => JSON.stringify(event(), null, 2 * indent));
  return `{"total_count":${events.length},"items":[${events}]}`;
}

export const url = () =>
  oneOf(
    `https://${host()}/assets/${word()}.${hex(4)}.min.js`,
    `https://shop.example.com/p/${random(1e6)}?utm_source=${word()}&utm_medium=email&gclid=${hex(12)}`,
    `http://${oneOf("localhost", privateAddress())}:${3000 + random(6000)}/api/v2/${word()}/${uuid()}`,
    `https://id.example.org/authorize?client_id=${hex(6)}&redirect_uri=${encodeURIComponent(`https://${host()}/cb`)}`,
    `https://en.example.org/wiki/${capitalized()}_(${word()})#${capitalized()}`,
  );
