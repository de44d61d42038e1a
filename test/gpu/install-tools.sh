#!/bin/bash
# Fetches what `npm run test:gpu` needs into a folder (.cache/gpu-tools, or OSSICLE_GPU_TOOLS): the pinned wheels,
# NVIDIA's stub driver, and CUDA's headers for idle-cuda.c. It needs pip and micromamba; the tests also need cc.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=${OSSICLE_GPU_TOOLS:-$PWD/.cache/gpu-tools}

# pip leaves alone a wheel that is there already.
mapfile -t selection < <(node --import tsx --input-type=module --eval '
  import { PIP_SELECTION, WHEELS } from "./server/src/inference/gpu/wheels.ts";
  console.log([...PIP_SELECTION, ...WHEELS.map(({ project, version }) => `${project}==${version}`)].join("\n"));
')
python3 -m pip download --quiet --no-cache-dir --dest "$tools/wheels" "${selection[@]}"

if [ ! -d "$tools/cuda/targets" ]; then
  micromamba create --yes --no-deps --prefix "$tools/cuda" --channel conda-forge \
    cuda-driver-dev_linux-64=13.0 cuda-cudart-dev_linux-64=13.0 cuda-crt-dev_linux-64=13.0
fi
