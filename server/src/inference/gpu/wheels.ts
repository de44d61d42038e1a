import { join } from "node:path";
import { entryName, type NamedFile } from "../store/layout.js";

/** Why CUDA cannot be set up on this machine, as a sentence. Undefined where it can. */
export function gpuUnsupportedReason(
  platform: string = process.platform,
  arch: string = process.arch,
): string | undefined {
  if (platform === "linux" && arch === "x64") return undefined;
  const other = {
    win32: " Choose the device dml to use DirectML.",
    darwin: " Choose the device coreml to use Core ML.",
  };
  return `CUDA can be set up on Linux x64 alone, and this is ${platform} ${arch}.${other[platform as keyof typeof other] ?? ""}`;
}

export function gpuDownloadBytes(): number {
  return WHEELS.reduce((sum, wheel) => sum + wheel.file.bytes, 0);
}

/** Where the wheels' libraries lie, side by side. */
export function gpuFolder(storeFolder: string, wheels: Wheel[] = WHEELS): string {
  const hashes = wheels.flatMap((wheel) => wheel.libraries.map((library) => library.sha256));
  return join(storeFolder, entryName("gpu", "cuda", hashes));
}

export interface Wheel {
  project: string;
  version: string;
  file: NamedFile;
  /** What is taken out of the wheel: `member` is the path inside it. */
  libraries: (NamedFile & { member: string })[];
}

/** The provider works only with the binding of the same version. */
export const RUNTIME_VERSION = "1.30.0";

/** What makes pip choose these very files, whichever Python it runs on. None of their Python is used. */
export const PIP_SELECTION = [
  "--no-deps",
  "--only-binary=:all:",
  "--implementation=cp",
  "--python-version=3.12",
  "--platform=manylinux_2_28_x86_64",
  "--platform=manylinux_2_27_x86_64",
  "--platform=manylinux2014_x86_64",
];

/**
 * Microsoft's wheel, and NVIDIA's for the libraries that its provider links to. Those are of CUDA 13.0, which the
 * provider was built with, so that every driver of CUDA 13 serves.
 */
export const WHEELS: Wheel[] = [
  {
    project: "nvidia-cuda-runtime",
    version: "13.0.96",
    file: {
      name: "nvidia_cuda_runtime-13.0.96-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl",
      bytes: 2_243_632,
      sha256: "7f82250d7782aa23b6cfe765ecc7db554bd3c2870c43f3d1821f1d18aebf0548",
    },
    libraries: [
      {
        member: "nvidia/cu13/lib/libcudart.so.13",
        name: "libcudart.so.13",
        bytes: 704_288,
        sha256: "96c42e418cec19054186b9429c321603cc190bf26a18104e19408117a2a817b0",
      },
    ],
  },
  {
    project: "onnxruntime-gpu",
    version: RUNTIME_VERSION,
    file: {
      name: "onnxruntime_gpu-1.30.0-cp312-cp312-manylinux_2_28_x86_64.whl",
      bytes: 246_685_715,
      sha256: "6acc0f4b3d5ac5f2984432faa59dd8fcce6775f8b43a7140afa0f322c7a703b1",
    },
    libraries: [
      {
        member: "onnxruntime/capi/libonnxruntime.so.1.30.0",
        name: "libonnxruntime.so.1",
        bytes: 29_062_976,
        sha256: "5a140dc17c8b60b35b2ceab0bb533e65ac54f06a208948417c1f9c31df6afc4c",
      },
      {
        member: "onnxruntime/capi/libonnxruntime_providers_shared.so",
        name: "libonnxruntime_providers_shared.so",
        bytes: 14_632,
        sha256: "086ec1d5388f64153d9c63470d126693db9a182c8ce236d3a1119068471b8a0d",
      },
      {
        member: "onnxruntime/capi/libonnxruntime_providers_cuda.so",
        name: "libonnxruntime_providers_cuda.so",
        bytes: 272_049_904,
        sha256: "35da2e7ed0dd0d1aec5cdb16ce11a51d06c0c48cf62d1b1c9332946a4fae14fc",
      },
    ],
  },
  {
    project: "nvidia-cublas",
    version: "13.1.0.3",
    file: {
      name: "nvidia_cublas-13.1.0.3-py3-none-manylinux_2_27_x86_64.whl",
      bytes: 423_133_236,
      sha256: "ee8722c1f0145ab246bccb9e452153b5e0515fd094c3678df50b2a0888b8b171",
    },
    libraries: [
      {
        member: "nvidia/cu13/lib/libcublas.so.13",
        name: "libcublas.so.13",
        bytes: 54_177_976,
        sha256: "e70f38efabe986acd5eb683497c62f0f1730a6176ee291d9d24c6e339d1fbf86",
      },
      {
        member: "nvidia/cu13/lib/libcublasLt.so.13",
        name: "libcublasLt.so.13",
        bytes: 541_595_600,
        sha256: "656298c804f5adbb0df930545c17911b9584ab4e5101c0eeb65d1fe881d880f8",
      },
    ],
  },
  {
    project: "nvidia-curand",
    version: "10.4.0.35",
    file: {
      name: "nvidia_curand-10.4.0.35-py3-none-manylinux_2_27_x86_64.whl",
      bytes: 59_544_258,
      sha256: "1aee33a5da6e1db083fe2b90082def8915f30f3248d5896bcec36a579d941bfc",
    },
    libraries: [
      {
        member: "nvidia/cu13/lib/libcurand.so.10",
        name: "libcurand.so.10",
        bytes: 132_698_328,
        sha256: "b53732a66b302b11926e00f762e2c2ba67058347ff93cf4ae709de45e93e06da",
      },
    ],
  },
];
