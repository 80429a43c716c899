import type { ChallengeFields, ChallengeInput } from "./parser.js";

/** A challenge, or credentials. It has a token or parameters, and never both. */
export type Auth = { scheme: string; token: string | undefined; parameters: Map<string, string> };
type Given = Pick<Auth, "scheme"> & Partial<Auth>;

const decode = ({ scheme, token, parameters = new Map() }: ChallengeFields): Auth => ({ scheme, token, parameters });

const encode = ({ parameters = new Map(), ...rest }: Given): ChallengeInput =>
  rest.token !== undefined && parameters.size === 0 ? rest : { ...rest, parameters };

type Codec = { decode: (fields: ChallengeFields) => Auth; encode: (auth: Given) => ChallengeInput };

export const challenge: Codec = { decode, encode };
export const authorization: Codec = { decode, encode };
