// Seeded text in the formats of `published.ts`, shaped like what programs meet.

import { flat, oneOf, random, rarely, repeatTo, some, times, word } from "./inputs.js";

const digits = (below: number, width: number, least = 0) => String(least + random(below - least)).padStart(width, "0");
const bytes = (count: number) => Buffer.from(times(count, () => random(256)));
const hex = (count: number) => bytes(count).toString("hex");
const phrase = (most: number) => some(most, word).join(" ");
const ipv4 = () => `192.0.2.${random(256)}`;
const crlfLines = (lines: string[]) => lines.map((line) => (line ? `${line}\r\n` : "")).join("");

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
