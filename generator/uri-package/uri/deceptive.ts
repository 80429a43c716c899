/** A URI shows no character beyond ASCII, so it needs none of the lists that an IRI has for this. */
export function isDeceptive(_character: string): boolean {
  return true;
}
