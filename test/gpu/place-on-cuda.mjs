// Opens the graph on stdin with CUDA alone, as written and with no falling back to the CPU. So it fails if ONNX
// Runtime's own registry lacks a CUDA kernel for any node, at that node's opset and types.
import { buffer } from "node:stream/consumers";
import { InferenceSession } from "onnxruntime-node";

const [weightsFolder] = process.argv.slice(2);
await InferenceSession.create(await buffer(process.stdin), {
  executionProviders: ["cuda"],
  graphOptimizationLevel: "disabled",
  extra: { session: { disable_cpu_ep_fallback: "1", model_external_initializers_file_folder_path: weightsFolder } },
});
