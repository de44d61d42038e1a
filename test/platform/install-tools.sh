#!/usr/bin/env bash
# Installs what `OSSICLE_TEST_WINE=1 npm run test:platform` needs on Debian x64: Wine, and from conda-forge Node for
# Windows and the Visual C++ runtime. It needs root for apt, and micromamba.
set -euo pipefail

tools="${OSSICLE_WINE_TOOLS:-$(cd "$(dirname "$0")/../.." && pwd)/.cache/wine-tools}"

if ! command -v wine >/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends wine wine64
fi

if [ ! -f "$tools/node/node.exe" ]; then
  micromamba create --yes --quiet --prefix "$tools/node" --platform win-64 --channel conda-forge nodejs=22 vc14_runtime
fi

# Node refuses to start on the Windows 7 that Wine may claim to be.
if [ ! -f "$tools/prefix/ready" ]; then
  export WINEPREFIX="$tools/prefix" WINEDEBUG=-all
  wine winecfg -v win10 </dev/null
  wineserver --wait
  touch "$tools/prefix/ready"
fi
