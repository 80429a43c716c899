import { holdsOctets, octetString, octetsOfString, toOctets } from "./octets.js";

/** A piece of a stream. */
export type Chunk = string | Uint8Array;

const NO_BYTES: Uint8Array = /* @__PURE__ */ new Uint8Array(0);

function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** The length of UTF-8 without a last character that is cut short. */
export function wholeCharacters(bytes: Uint8Array): number {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const byte = bytes[bytes.length - back]!;
    if (byte < 0x80) break;
    if (byte >= 0xc0) return back < Math.clz32(~byte << 24) ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

/** Readies bytes to be decoded, and tells how many of them need not wait for the next chunk. */
export type Settler = (bytes: Uint8Array) => [bytes: Uint8Array, settled: number];

/** Turns chunks, cut anywhere, into pieces of text that hold whole characters, and can give back all that is unread. */
export class Inbox {
  /** Bytes from the first that is not UTF-8, such as a body after a head. Only `takeRest` gets past that one. */
  private opaque: Uint8Array[] = [];
  /** The text that is waiting: `later` in order, after `sooner` from its end. */
  private sooner: string[] = [];
  private later: string[] = [];
  /** The start of a character that the next chunk may finish. */
  private cutBytes: Uint8Array = NO_BYTES;
  private cutUnit = "";
  private hasBytes = false;
  private readonly givesOctets: boolean;
  private readonly settle: Settler;
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  constructor(givesOctets: boolean, settle: Settler = (bytes) => [bytes, wholeCharacters(bytes)]) {
    this.settle = settle;
    this.givesOctets = givesOctets;
  }

  /** Whether bytes that are not UTF-8 come after the text that is waiting. */
  get isBlocked(): boolean {
    return this.opaque.length > 0;
  }

  push(chunk: Chunk): void {
    if (!holdsOctets(chunk)) throw new TypeError("Expected a Uint8Array or a string");
    if (chunk.length === 0) return;
    if (typeof chunk === "string") {
      this.flushBytes();
      const text = this.cutUnit + chunk;
      const endsInHighSurrogate = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
      this.cutUnit = endsInHighSurrogate ? text.slice(-1) : "";
      this.addText(endsInHighSurrogate ? text.slice(0, -1) : text);
    } else {
      this.flushUnit();
      this.hasBytes = true;
      if (this.givesOctets) this.later.push(octetString(chunk));
      else this.addBytes(this.cutBytes.length ? joinBytes([this.cutBytes, chunk]) : chunk);
    }
  }

  /** No character that was cut short will be finished. */
  end(): void {
    this.flushBytes();
    this.flushUnit();
  }

  takePiece(): string | undefined {
    if (!this.sooner.length) [this.sooner, this.later] = [this.later.reverse(), this.sooner];
    return this.sooner.pop();
  }

  putBack(piece: string): void {
    if (piece) this.sooner.push(piece);
  }

  /** Bytes if any were pushed, and otherwise a string. */
  takeRest(): Chunk {
    this.end();
    const text = [...this.sooner.splice(0).reverse(), ...this.later.splice(0)].join("");
    if (this.givesOctets) return octetsOfString(text);
    return this.hasBytes ? joinBytes([toOctets(text), ...this.opaque.splice(0)]) : text;
  }

  private addText(text: string): void {
    if (this.isBlocked) this.opaque.push(toOctets(text));
    else if (text) this.later.push(this.givesOctets ? octetString(toOctets(text)) : text);
  }

  private addBytes(given: Uint8Array): void {
    let [bytes, length] = this.isBlocked ? [given, 0] : this.settle(given);
    let text = this.decoder.decode(length === bytes.length ? bytes : bytes.subarray(0, length));
    // U+FFFD stands for itself or for bytes that are not UTF-8, and only the first encodes back to the same bytes.
    const wrong = text.includes("\ufffd") ? toOctets(text).findIndex((byte, index) => byte !== bytes[index]) : -1;
    if (wrong >= 0) {
      length = wholeCharacters(bytes.subarray(0, wrong));
      text = this.decoder.decode(bytes.subarray(0, length));
    }
    if (text) this.later.push(text);
    // A copy, since the caller may fill the chunk again.
    this.cutBytes = length === bytes.length ? NO_BYTES : new Uint8Array(bytes.subarray(length));
    if (wrong >= 0 || this.isBlocked) this.flushBytes();
  }

  private flushBytes(): void {
    if (this.cutBytes.length) this.opaque.push(this.cutBytes);
    this.cutBytes = NO_BYTES;
  }

  private flushUnit(): void {
    if (this.cutUnit) this.addText(this.cutUnit);
    this.cutUnit = "";
  }
}
