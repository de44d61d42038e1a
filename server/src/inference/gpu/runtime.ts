import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { UserError } from "../../user-error.js";
import { isIntact } from "../store/integrity.js";
import { gpuFolder, gpuUnsupportedReason, WHEELS, type Wheel } from "./wheels.js";

/**
 * The environment in which the bundled binding runs on CUDA, or why there is none. The library path leads the binding
 * to the ONNX Runtime in the store, which finds its provider beside itself. So the package is never written to.
 */
export async function cudaRuntime(
  storeFolder: string,
  wheels: Wheel[] = WHEELS,
): Promise<{ environment: Record<string, string> } | { reason: string }> {
  const folder = gpuFolder(storeFolder, wheels);
  if (!existsSync(folder)) {
    return { reason: gpuUnsupportedReason() ?? "It is not set up. With an NVIDIA GPU, run `ossicle gpu install`." };
  }
  try {
    for (const library of wheels.flatMap((wheel) => wheel.libraries)) {
      const path = join(folder, library.name);
      if (!(await isIntact(path, library))) return { reason: `${path} is damaged. \`ossicle gpu install\` mends it.` };
    }
  } catch (error) {
    if (error instanceof UserError) return { reason: error.message };
    throw error;
  }
  // An empty entry would mean the current folder, which may be a workspace that is not trusted.
  const path = [folder, ...(process.env.LD_LIBRARY_PATH?.split(delimiter) ?? [])].filter(Boolean);
  return { environment: { LD_LIBRARY_PATH: path.join(delimiter) } };
}
