import { release } from "node:os";

/** What to do where ONNX Runtime does not start. Each need is what that platform's binaries ask of the loader. */
export function runtimeRemedy(platform = process.platform, arch = process.arch, kernel = release()): string {
  if (platform === "win32") {
    return (
      "On Windows it needs the latest Microsoft Visual C++ Redistributable. " +
      `Install or update that from https://aka.ms/vs/17/release/vc_redist.${arch}.exe, and try again.`
    );
  }
  if (platform === "linux") return `On Linux it needs glibc 2.28 or later, and not musl. With that, ${REINSTALL}`;
  if (parseInt(kernel) < DARWIN_OF_MACOS_14) return "On a Mac it needs macOS 14 or later.";
  return `This macOS is new enough, so ${REINSTALL}`;
}

const DARWIN_OF_MACOS_14 = 23;
const REINSTALL = "install Ossicle again.";
