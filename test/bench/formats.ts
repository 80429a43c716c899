// Seeded text in everyday formats, shaped like what programs meet.

import {
  bytes,
  capitalized,
  crlfLines,
  digits,
  flat,
  hex,
  ipv4,
  maybe,
  oneOf,
  phrase,
  random,
  rarely,
  repeatTo,
  some,
  times,
  word,
} from "./inputs.js";

export const mediaType = () =>
  flat(
    oneOf(
      oneOf("application/json", "image/png", "text/css", "application/x-www-form-urlencoded"),
      `${oneOf("text/html", "application/json", "text/plain")}; charset=${oneOf("utf-8", "UTF-8", "iso-8859-1")}`,
      `${oneOf("application/problem+json", "application/javascript", "text/xml")};charset=utf-8`,
      oneOf(
        `multipart/form-data; boundary=----FormBoundary${hex(8)}`,
        `application/vnd.${word()}+json; version=${random(9)}; charset="utf-8"`,
      ),
    ),
  );

const COOKIE_NAMES = "session _ga _gid csrftoken theme lang cart_id consent __Host-id ab_test tz last_seen".split(" ");

/** Names come from a small pool, as on one site, and none is repeated. */
export function cookieString(): string {
  const value = () => oneOf(hex(16), word(), `GA1.2.${random(1e9)}.${random(1e9)}`, bytes(18).toString("base64url"));
  const names = new Set(some(8, () => oneOf(...COOKIE_NAMES)));
  return flat([...names].map((name) => `${name}=${value()}`).join("; "));
}

export function dictionary(): string {
  const item = () => oneOf(`${random(1e5)}`, `${random(100)}.${random(10)}`, word(), `"${phrase(3)}"`, "?0");
  const value = () =>
    oneOf(`=${item()}`, `=${item()}`, "", `=(${some(3, item).join(" ")})`, `=:${bytes(18).toString("base64")}:`);
  return flat(some(4, () => `${word()}${value()}${rarely(`;${word()}=${item()}`)}`).join(", "));
}

export function languageTag(): string {
  const language = oneOf("en", "de", "fr", "es", "pt", "ja", "zh", "sr", "fil");
  const script = rarely(oneOf("-Latn", "-Hant", "-Cyrl"));
  const region = oneOf("", "-US", "-GB", "-BR", "-CH", "-419");
  return flat(language + script + region + rarely(oneOf("-1996", "-valencia", "-u-ca-gregory", "-x-test")));
}

export function dateTime(): string {
  const date = `${digits(2040, 4, 1990)}-${digits(13, 2, 1)}-${digits(29, 2, 1)}`;
  const time = `${digits(24, 2)}:${digits(60, 2)}:${digits(60, 2)}${oneOf("", `.${digits(1000, 3)}`)}`;
  return flat(`${date}T${time}${oneOf("Z", "Z", `${oneOf("+", "-")}${digits(12, 2)}:${oneOf("00", "30")}`)}`);
}

export function csvFile(length: number): string {
  const note = () => oneOf("", phrase(5), `"${phrase(3)}, ${phrase(3)}"`, `${word()}${rarely(" (old)")}`);
  const title = () => (random(20) === 0 ? `"the ""${word()}"" ${word()}"` : phrase(3));
  const record = () =>
    `${random(1e6)},${title()},${word()}@example.org,${dateTime().slice(0, 10)},${random(1e5) / 100},${note()}\r\n`;
  return flat(`id,title,owner,created,price,note\r\n${repeatTo(length, record).join("")}`);
}

export function browserRequest(): string {
  const host = `${word()}.example.com`;
  const path = () => `/${some(3, word).join("/")}${rarely(`?${word()}=${random(1000)}`)}`;
  const [destination, accept] = oneOf(
    ["document", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"],
    ["image", "image/avif,image/webp,image/png,image/*;q=0.8,*/*;q=0.5"],
    ["script", "*/*"],
  );
  const version = 120 + random(20);
  const agent = oneOf(
    `(X11; Linux x86_64; rv:${version}.0) Gecko/20100101 Firefox/${version}.0`,
    `(Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version}.0.0.0 Safari/537.36`,
  );
  const head = crlfLines([
    `GET ${path()} HTTP/1.1`,
    `Host: ${host}`,
    `User-Agent: Mozilla/5.0 ${agent}`,
    `Accept: ${accept}`,
    `Accept-Language: ${languageTag()},en;q=0.5`,
    "Accept-Encoding: gzip, deflate, br",
    oneOf("", `Referer: https://${host}${path()}`),
    "Connection: keep-alive",
    oneOf("", `Cookie: ${cookieString()}`),
    `Sec-Fetch-Dest: ${destination}`,
    "Sec-Fetch-Site: same-origin",
    rarely(`If-None-Match: "${hex(8)}"`),
  ]);
  return flat(`${head}\r\n`);
}

export function calendar(events: number): string {
  const stamp = () => `${dateTime().slice(0, 19).replace(/[-:]/g, "")}Z`;
  const event = () =>
    crlfLines([
      "BEGIN:VEVENT",
      `UID:${hex(12)}@example.org`,
      `DTSTAMP:${stamp()}`,
      `DTSTART:${stamp()}`,
      oneOf(`DTEND:${stamp()}`, "DURATION:PT1H30M"),
      `SUMMARY:${phrase(5)}`,
      oneOf("", `DESCRIPTION:${phrase(4)}\\, ${phrase(4)}`),
      rarely("RRULE:FREQ=WEEKLY;COUNT=10;BYDAY=TU,TH"),
      ...some(3, () => `ATTENDEE;CN=${word()};RSVP=TRUE:mailto:${word()}@example.org`),
      "END:VEVENT",
    ]);
  const head = crlfLines(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Example//Calendar 1.0//EN"]);
  return flat(`${head}${times(events, event).join("")}END:VCALENDAR\r\n`);
}

export function sessionDescription(): string {
  const media = () => {
    const formats = some(4, () => 96 + random(30));
    return [
      `m=${oneOf("audio", "video")} ${1024 + random(60_000)} UDP/TLS/RTP/SAVPF ${formats.join(" ")}`,
      `c=IN IP4 ${ipv4()}`,
      rarely(`b=AS:${random(4000)}`),
      `a=ice-ufrag:${hex(4)}`,
      `a=candidate:${random(1e9)} 1 udp ${random(1e9)} ${ipv4()} ${random(60_000)} typ host`,
      "a=sendrecv",
      ...formats.map((format) => `a=rtpmap:${format} ${oneOf("opus/48000/2", "VP8/90000", "H264/90000")}`),
    ];
  };
  const session = [`o=- ${random(1e9)} 2 IN IP4 ${ipv4()}`, `s=${phrase(3)}`, rarely(`e=${word()}@example.org`)];
  return flat(crlfLines(["v=0", ...session, "t=0 0", ...some(3, media).flat()]));
}

function scimComparison(): string {
  return oneOf(
    `userName eq "${word()}@example.com"`,
    `${oneOf("externalId", "id")} eq "${hex(8)}"`,
    `${oneOf("name.familyName", "displayName", "title")} ${oneOf("eq", "co", "sw")} "${capitalized()}"`,
    `meta.lastModified ${oneOf("gt", "ge", "lt")} "${dateTime()}"`,
    oneOf("active eq true", "title pr", `emails[type eq "work" and value co "@${word()}.com"]`),
  );
}

export const scimFilter = () =>
  oneOf(
    scimComparison(),
    scimComparison(),
    times(2, scimComparison).join(oneOf(" and ", " or ")),
    `${scimComparison()} and (${times(2, scimComparison).join(" or ")})`,
  );

const sipVia = () => `Via: SIP/2.0/${oneOf("UDP", "TCP")} ${ipv4()}:5060;branch=z9hG4bK${hex(6)}`;

export function sipRequest(): string {
  const [caller, callee] = times(2, () => `sip:${word()}@${word()}.example.com`);
  const method = oneOf("INVITE", "INVITE", "ACK", "BYE", "OPTIONS");
  const session = ["v=0", `o=- ${random(1e9)} 1 IN IP4 ${ipv4()}`, "s=-", `c=IN IP4 ${ipv4()}`, "t=0 0"];
  const body = method === "INVITE" ? crlfLines([...session, "m=audio 49170 RTP/AVP 0", "a=rtpmap:0 PCMU/8000"]) : "";
  const head = crlfLines([
    `${method} ${callee} SIP/2.0`,
    ...some(2, sipVia),
    "Max-Forwards: 70",
    `To: ${capitalized()} <${callee}>${body ? "" : `;tag=${hex(4)}`}`,
    `From: ${oneOf(capitalized(), `"${phrase(2)}"`)} <${caller}>;tag=${random(1e9)}`,
    `Call-ID: ${hex(8)}@${ipv4()}`,
    `CSeq: ${1 + random(1e4)} ${method}`,
    `Contact: <sip:${word()}@${ipv4()}:5060>`,
    maybe(`User-Agent: ${capitalized()}/${random(9)}.${random(20)}`),
    body && "Content-Type: application/sdp",
    `Content-Length: ${body.length}`,
  ]);
  return `${head}\r\n${body}`;
}

export const syslogElement = () =>
  `[${word()}@32473${some(3, () => ` ${word()}="${oneOf(word(), `${random(1e4)}`)}"`).join("")}]`;

export function syslogLine(): string {
  const origin = `${word()}.example.com ${oneOf("sshd", "nginx", "cron", word())} ${oneOf("-", `${random(65_536)}`)}`;
  const data = oneOf("-", some(2, syslogElement).join(""));
  const message = `${capitalized()} ${phrase(8)}${maybe(` from ${ipv4()} port ${random(65_536)}`)}`;
  return `<${random(192)}>1 ${dateTime()} ${origin} ${oneOf("-", `ID${random(100)}`)} ${data} ${message}`;
}

export function mailbox(): string {
  const address = `${some(2, word).join(".")}@${word()}.${oneOf("com", "org", "co.uk")}`;
  const named = `${capitalized()} ${capitalized()} <${address}>`;
  return oneOf(address, named, named, `"${capitalized()}, ${capitalized()}" <${address}>`);
}

export const addressList = () => some(3, mailbox).join(", ");

export function disposition(): string {
  const name = () => `${some(3, word).join("-")}.${oneOf("pdf", "csv", "png", "tar.gz")}`;
  const value = oneOf(
    `attachment; filename="${name()}"`,
    `${oneOf("attachment", "inline")}; filename=${name()}`,
    `attachment; filename="${name()}"; filename*=UTF-8''%E2%82%AC%20${name()}`,
    oneOf("inline", "attachment", `form-data; name="${word()}"; filename="${name()}"`),
  );
  return `Content-Disposition: ${value}`;
}

export function forwarded(): string {
  const client = () => oneOf(ipv4(), ipv4(), `"[2001:db8::${hex(2)}]:${random(65_536)}"`);
  const hop = () => `for=${client()}${maybe(";proto=https")}${rarely(`;by=${ipv4()}`)}${rarely(`;host=${word()}.com`)}`;
  return some(2, hop).join(", ");
}

export function link(): string {
  const page = (rel: string) => `<https://api.example.com/${word()}?page=${random(90)}&per_page=100>; rel="${rel}"`;
  const preload = () => `</${word()}/${word()}.${oneOf("css>; rel=preload; as=style", "js>; rel=preload; as=script")}`;
  return oneOf(["next", "last"].map(page), [page("next")], some(3, preload)).join(", ");
}

export function ldapFilter(): string {
  const item = () =>
    oneOf(
      `(objectClass=${oneOf("person", "inetOrgPerson", "groupOfNames", "*")})`,
      `(${oneOf("uid", "cn", "sn")}=${word()})`,
      `(${oneOf("cn", "mail")}=${word()}*)`,
      `(mail=${word()}@example.com)`,
    );
  return oneOf(item(), `(&${item()}${item()})`, `(&${item()}(|${item()}${item()})${rarely(`(!${item()})`)})`);
}

export function byteRange(): string {
  const start = random(1e7);
  return oneOf(`${start}-${start + random(1e6)}`, `0-${random(1e4)}`, `${start}-`, `-${1 + random(1e4)}`);
}

export const range = () => `bytes=${byteRange()}${rarely(`, ${byteRange()}`)}`;

export function cacheControl(): string {
  const age = oneOf(0, 60, 300, 3600, 86_400, 31_536_000);
  return oneOf(
    oneOf("no-cache", "no-store", `max-age=${age}`),
    `public, max-age=${age}${maybe(", immutable")}`,
    `private, max-age=${age}, must-revalidate`,
    oneOf("no-cache, no-store, must-revalidate", `public, s-maxage=${age}, stale-while-revalidate=60`),
  );
}

export function setCookie(): string {
  const expiry = `Expires=${new Date(1.8e12 + 1000 * random(1e8)).toUTCString()}`;
  return [
    `${oneOf(...COOKIE_NAMES)}=${oneOf(hex(16), word(), bytes(18).toString("base64url"))}`,
    "Path=/",
    oneOf("", expiry, `Max-Age=${1 + random(1e6)}`),
    rarely(`Domain=${word()}.example.com`),
    maybe("Secure"),
    maybe("HttpOnly"),
    maybe(`SameSite=${oneOf("Lax", "Strict", "None")}`),
  ]
    .filter(Boolean)
    .join("; ");
}

export const dhallBindings = (count: number) =>
  flat(`${times(count, (index) => `{- ${phrase(3)} -}\nlet item${index} = ${random(1000)}\n`).join("")}in item0\n`);

export const dhallStrings = (count: number) => flat(`[ ${times(count, () => `''\n${phrase(4)}\n''`).join(", ")} ]\n`);

export const accept = () =>
  flat(
    oneOf(
      "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
      "image/avif,image/webp,image/png,image/*;q=0.8,*/*;q=0.5",
      "application/json, text/plain, */*",
      `application/vnd.${word()}+json; version=${random(9)}, application/json; q=0.${1 + random(9)}`,
      "*/*",
    ),
  );

/** A fetched message is of up to about `mostBytes`. */
export function imapReply(mostBytes = 2_000): string {
  const literal = (text: string) => `{${text.length}}\r\n${text}`;
  const message = () => crlfLines(repeatTo(1 + random(mostBytes), () => phrase(12)));
  const number = 1 + random(50_000);
  return oneOf(
    () => `* ${number} FETCH (UID ${number + 7} FLAGS (\\Seen ${word()}) RFC822.SIZE ${random(1e5)})\r\n`,
    () => `* ${number} FETCH (UID ${number + 7} BODY[] ${literal(message())})\r\n`,
    () => `* LIST (\\HasNoChildren) "/" "${word()}/${word()}"\r\n`,
    () => `a${number} OK ${phrase(4)}\r\n`,
  )();
}
