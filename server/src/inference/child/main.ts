import type { Request, Requests, Response } from "../requests.js";
import type { CachedDecoder } from "./cached-decoder.js";
import { LoadedModel } from "./loaded-model.js";
import { Runtime } from "./runtime.js";

let runtime: Runtime;
const models: Record<string, LoadedModel> = {};
const decoders = new Map<number, CachedDecoder>();

const requests: Requests = {
  async start(provider, threads) {
    runtime = await Runtime.start(provider, threads);
  },
  async load(spec, installedFolder) {
    models[spec.name] = await LoadedModel.load(runtime, spec, installedFolder);
  },
  tokenize: (model, texts) => texts.map((text) => models[model].tokenizer.encode(text)),
  detokenize: (model, sequences) => sequences.map((tokens) => models[model].tokenizer.decode(tokens)),
  vocabulary: (model) => models[model].tokenizer.vocabulary(),
  predictMasked: (model, source, positions, wanted) => models[model].predictMasked(source, positions, wanted),
  predictMaskRuns: (model, ...parameters) => models[model].predictMaskRuns(...parameters),
  tag: (model, tokens) => models[model].tag(tokens),
  judge: (model, text, drafts) => models[model].judge(text, drafts),
  async openDecoder(decoder, model, source) {
    decoders.set(decoder, await models[model].openDecoder(source));
  },
  extendDecoder: (decoder, tokens, wanted) => decoders.get(decoder)!.extend(tokens, wanted),
  closeDecoder(decoder) {
    decoders.delete(decoder);
  },
};

async function answer({ id, name, parameters }: Request): Promise<Response> {
  try {
    return { id, result: await (requests[name] as (...parameters: unknown[]) => unknown)(...parameters) };
  } catch (error) {
    return { id, error: (error as Error).message };
  }
}

let queue = Promise.resolve();
process.on("message", (request: Request) => {
  queue = queue.then(async () => void process.send?.(await answer(request)));
});
process.on("disconnect", () => process.exit());
