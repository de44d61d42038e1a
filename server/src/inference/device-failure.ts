import { stripVTControlCharacters } from "node:util";

/**
 * The real cause of a device's failure, as sentences. ONNX Runtime's exceptions bury it in C++ signatures or leave it
 * out: a missing library is named only on stderr, which arrives as the error's `cause`.
 */
export function explainDeviceFailure(provider: string, { message, cause }: Error): string {
  const said = `${message}\n${typeof cause === "string" ? stripVTControlCharacters(cause) : ""}`;
  if (/backend not found/.test(said)) {
    return `ONNX Runtime has no ${provider} provider on ${process.platform} ${process.arch}.`;
  }
  if (/Failed to get a WebGPU adapter/.test(said)) {
    const vulkan = /Couldn't load Vulkan: (\S+):/.exec(said)?.[1];
    return `No GPU was found that supports it${vulkan ? `: Vulkan's ${vulkan} is missing` : ""}.`;
  }
  const missing = /(\S+): cannot open shared object file/.exec(said)?.[1];
  if (missing === "libcuda.so.1") return "No NVIDIA driver is installed: libcuda.so.1 is missing.";
  if (missing) return `The library ${missing} is missing.`;
  const unloadable = /Failed to load library .* with error: (.*)/.exec(said)?.[1];
  if (unloadable) return asSentence(`A library did not load: ${unloadable}`);

  const failure = /(CUDA|CUBLAS|CUDNN|CURAND) failure (\d+): (.*?) ;/.exec(said);
  if (failure) {
    const [, library, code, text] = failure;
    const advice = library === "CUDA" ? (CUDA_ADVICE[code] ?? "") : "";
    return `${asSentence(`${text} (${library} failure ${code})`)}${advice}`;
  }
  if (/Failed to allocate memory/.test(said)) return "The GPU has too little free memory.";
  const ending = /The model process stopped \((.*?)\)/.exec(message)?.[1];
  if (ending) return `It crashed the model process (${ending}).`;
  return asSentence(message.trim().split("\n")[0].slice(0, LONGEST_QUOTE));
}

/** Whether a request failed within ONNX Runtime's run, and not because of what was asked. */
export function isFailureOfRun(error: unknown): error is Error {
  return (
    error instanceof Error && /Non-zero status code|CU[A-Z]+ failure \d|Failed to allocate memory/.test(error.message)
  );
}

/** By the codes of CUDA's `cudaError`. */
const CUDA_ADVICE: Record<string, string> = {
  35: " CUDA 13 needs NVIDIA's driver 580 or later.",
  209: " This GPU is not one that ONNX Runtime was built for.",
};
const LONGEST_QUOTE = 400;

function asSentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1).replace(/\.?\s*$/, ".");
}
