import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { once } from "../memo.js";
import { UserError } from "../user-error.js";

/** The models that a folder such as `models/` defines. `models/train` writes the manifest. */
export function readManifest(folder: string): ModelSpec[] {
  const path = join(folder, "manifest.json");
  try {
    const { models } = manifestSchema().parse(JSON.parse(readFileSync(path, "utf8")));
    return models.map((model) => ({ ...model, folder: join(folder, model.name) }));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new UserError(`${path} is not a model manifest: ${cause}`);
  }
}

export type ModelSpec = z.infer<ReturnType<typeof manifestSchema>>["models"][number] & {
  /** Holds the model's graphs, its adapter and the layout of its weights. */
  folder: string;
  /** Set where an adopted model has taken this one's seat, and only its tagger is still used. */
  onlyTags?: boolean;
};
export type ModelGroup = ModelSpec["group"];
export type PinnedFile = ModelSpec["weights"];

/** The adapters that stand beside the first in a model's graphs, in the order of their gains. */
export function furtherAdapters({ hasProseAdapter, hasClinicAdapter }: ModelSpec): FurtherAdapter[] {
  return [...(hasProseAdapter ? ["prose" as const] : []), ...(hasClinicAdapter ? ["clinic" as const] : [])];
}

export type FurtherAdapter = "prose" | "clinic";

/** The name by which the graphs point at the assembled weights. */
export const WEIGHTS_FILE = "weights.bin";

const manifestSchema = once(() => {
  const nameSchema = z.string().regex(/^[a-z0-9][a-z0-9-]*$/);
  const pinnedFileSchema = z.object({ bytes: z.int().positive(), sha256: z.string().regex(/^[0-9a-f]{64}$/) });
  const modelSchema = z.object({
    name: nameSchema,
    group: z.enum(["search", "summary"]),
    architecture: z.enum(["distilbert", "modernbert", "bart", "t5", "pegasus", "deberta-v2"]),
    /** The bundled model whose seat this one takes. */
    replaces: nameSchema.optional(),
    repository: z.string(),
    revision: z.string(),
    licence: z.string(),
    /** What is downloaded from the repository. */
    files: z.object({ "model.safetensors": pinnedFileSchema, "tokenizer.json": pinnedFileSchema }),
    /** What assembly makes of `model.safetensors`. It does not depend on the adapter. */
    weights: pinnedFileSchema,
    /** The most tokens that the encoder reads at once. */
    window: z.int().positive(),
    /** The tokens that open the decoder's input. */
    decoderStart: z.array(z.int()),
    endToken: z.int(),
    maskToken: z.int().optional(),
    /** What stands before the input, by the kind of text. */
    prompts: z.object({ question: z.string(), prose: z.string() }),
    /** Whether its group also works without it. */
    isOptional: z.boolean().optional(),
    /** False where it runs as it was published. */
    hasAdapter: z.boolean().optional(),
    /** Whether a second adapter summarizes prose. Without one, the base model does. */
    hasProseAdapter: z.boolean().optional(),
    /** Whether a third summarizes messages to a clinic. Without one, the first does. */
    hasClinicAdapter: z.boolean().optional(),
    /** Whether the encoder, under an adapter of its own, also scores each token of a text. */
    hasTagger: z.boolean().optional(),
    /** Whether it writes nothing, and scores the others' drafts. */
    isJudge: z.boolean().optional(),
  });
  return z.object({ format: z.literal(1), models: z.array(modelSchema) });
});
