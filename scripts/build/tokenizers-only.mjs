import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/**
 * An esbuild plugin that narrows @huggingface/transformers to its tokenizers. The whole package loads sharp and its own
 * ONNX sessions as it starts, and we ship neither. Importing anything else from it fails the build.
 */
export const tokenizersOnly = {
  name: "tokenizers-only",
  setup(builder) {
    builder.onResolve({ filter: /^@huggingface\/transformers$/ }, ({ path }) => ({ path, namespace: "tokenizers" }));
    builder.onLoad({ filter: /./, namespace: "tokenizers" }, () => ({ contents: TOKENIZERS, resolveDir: SOURCES }));
    builder.onLoad({ filter: /transformers[\\/]src[\\/]backends[\\/]onnx\.js$/ }, () => ({ contents: NO_BACKEND }));
  },
};

const SOURCES = join(dirname(createRequire(import.meta.url).resolve("@huggingface/transformers")), "..", "src");

const TOKENIZERS = `
  export { env } from "./env.js";
  export { PreTrainedTokenizer } from "./tokenization_utils.js";
  export * from "./models/tokenizers.js";
`;

const NO_BACKEND = `
  function refuse() { throw new Error("Only the tokenizers of @huggingface/transformers are bundled."); }
  export { refuse as Tensor, refuse as createInferenceSession, refuse as runInferenceSession };
  export const isONNXTensor = () => false;
  export const isONNXProxy = () => false;
`;
