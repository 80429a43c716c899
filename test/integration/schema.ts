import { z } from "zod";
import { configSchema } from "../../generator/project/schema.js";

/** What config.schema.json must hold. `npm run schema` writes it. */
export const jsonSchema = {
  ...z.toJSONSchema(configSchema, { target: "draft-7", io: "input" }),
  title: "abnf2ts.config.json",
  // For VS Code, which would otherwise mark both as mistakes.
  allowComments: true,
  allowTrailingCommas: true,
};
