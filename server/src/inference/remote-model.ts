import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { InferenceProcess } from "./inference-process.js";
import type { LanguageModel } from "./language-model.js";
import type { ModelSpec } from "./manifest.js";

/** A model in `host`, for the length of one request: once `signal` fires, it starts no more work. */
export function remoteModel(host: InferenceProcess, spec: ModelSpec, signal?: AbortSignal): LanguageModel {
  const call: InferenceProcess["call"] = (name, ...parameters) =>
    signal?.aborted ? Promise.reject(signal.reason) : host.call(name, ...parameters);
  return {
    spec,
    tokenize: (texts) => call("tokenize", spec.name, texts),
    detokenize: (sequences) => call("detokenize", spec.name, sequences),
    vocabulary: () => call("vocabulary", spec.name),
    irregularWordStarts: async () => JSON.parse(await readFile(join(spec.folder, "word-starts.json"), "utf8")),
    predictMasked: (source, positions, wanted) => call("predictMasked", spec.name, source, positions, wanted),
    predictMaskRuns: (...parameters) => call("predictMaskRuns", spec.name, ...parameters),
    tag: (tokens) => call("tag", spec.name, tokens),
    judge: (text, drafts) => call("judge", spec.name, text, drafts),
    async decode(source, work) {
      const decoder = nextDecoder++;
      try {
        // The process answers in order, so the decoder's first run can wait there for the encoder's to end.
        const [, result] = await Promise.all([
          call("openDecoder", decoder, spec.name, source),
          work({ extend: (tokens, wanted) => call("extendDecoder", decoder, tokens, wanted) }),
        ]);
        return result;
      } finally {
        // This fails only when the process has gone, and the cache with it.
        host.call("closeDecoder", decoder).catch(() => undefined);
      }
    },
  };
}

let nextDecoder = 0;
