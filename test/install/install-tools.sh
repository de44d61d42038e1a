#!/usr/bin/env bash
# Installs what `npm run test:install` needs on Debian. It needs root for apt.
set -euo pipefail

for program in git strace unshare unzip; do
  if ! command -v "$program" >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends git strace unzip util-linux
  fi
done
