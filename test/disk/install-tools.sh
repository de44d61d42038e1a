#!/usr/bin/env bash
# Installs what `npm run test:disk` needs on Debian. It needs root, as that suite does.
set -euo pipefail

for program in mount setfacl setfattr setpriv; do
  if ! command -v "$program" >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends acl attr mount util-linux
  fi
done
