// Writes the JSON Schema of `.ossicle.json` to the path given. The build runs it, so it follows the registry of rules.
import { writeFileSync } from "node:fs";
import * as z from "zod";
import { configurationSchema } from "../server/src/assistant/configuration/schema.js";

const schema = {
  title: "Ossicle's configuration",
  ...z.toJSONSchema(configurationSchema, { target: "draft-7" }),
  // VS Code's own keywords.
  allowComments: true,
  allowTrailingCommas: true,
};
writeFileSync(process.argv[2], `${JSON.stringify(schema, undefined, 2)}\n`);
