export const CONFIG_NAME = "abnf2ts.config.json";

/** As grep and diff have them. */
export const EXIT = { yes: 0, no: 1, trouble: 2 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
