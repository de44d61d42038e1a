#!/usr/bin/env bash
# Installs what `npm run test:editor` needs on Debian: Chromium, and code-server and Neovim from conda-forge.
# It needs root for apt, and micromamba. The tests look in the folder that it fills, and then on the PATH.
set -euo pipefail

tools="${OSSICLE_EDITOR_TOOLS:-$(cd "$(dirname "$0")/../.." && pwd)/.cache/editor-tools}"

if ! command -v chromium >/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium fonts-dejavu-core
fi

if [ ! -x "$tools/bin/code-server" ] || [ ! -x "$tools/bin/nvim" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is needed, to install code-server and Neovim from conda-forge." >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$tools" --channel conda-forge code-server=4.114.0 "nvim>=0.11"
fi

echo "The editor tools are in $tools"
