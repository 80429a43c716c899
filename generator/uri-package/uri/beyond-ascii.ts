// A URI shows no character beyond ASCII, so it needs none of what an IRI must know of them.

export function wideCharacterAt(_text: string, _at: number): string {
  return "";
}

export function isDeceptive(_character: string): boolean {
  return true;
}

export function isSentencePunctuation(_character: string): boolean {
  return false;
}
