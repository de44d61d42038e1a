export const DIALECTS = ["en-US", "en-GB"] as const;
export type Dialect = (typeof DIALECTS)[number];
