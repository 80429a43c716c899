import type { Readable } from "node:stream";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { LARGEST_FILE } from "../files.js";

/** Replacing bad bytes would let input match that is not text at all. Give `more` unless the bytes are the last. */
export function decoder(name: string): (bytes: Uint8Array | undefined, more?: boolean) => string {
  const utf8 = new TextDecoder("utf-8", { fatal: true });
  return (bytes, more = false) => {
    try {
      return utf8.decode(bytes, { stream: more });
    } catch {
      return fail({ code: "bad-input", message: `${name} is not valid UTF-8`, hint: "match its bytes with --octets" });
    }
  };
}

/** The lines of a stream, in batches as they arrive. They end in LF or CRLF: a lone CR is part of its line. */
export async function* readLines(stream: Readable, asOctets: boolean): AsyncGenerator<(string | Uint8Array)[]> {
  const decode = decoder("standard input");
  const finish = (line: string): string | Uint8Array => {
    const text = line.endsWith("\r") ? line.slice(0, -1) : line;
    return asOctets ? Buffer.from(text, "latin1") : text;
  };
  let rest = "";
  for await (const chunk of stream) {
    const lines: string[] = (asOctets ? chunk.toString("latin1") : decode(chunk, true)).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    if (rest.length > LARGEST_FILE) {
      fail({ code: "limit", message: `a line is longer than the limit of ${LARGEST_FILE / 2 ** 20} MB` });
    }
    yield lines.map(finish);
  }
  decode(undefined);
  if (rest) yield [finish(rest)];
}
