#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}"

if ! type g++ make xz bwrap > /dev/null 2>&1; then
  apt-get update
  apt-get install -y g++ make xz-utils bubblewrap
fi
mkdir -p cuvet
tar -xf source/cuvet-*.tar.xz -C cuvet --strip-components 1
cuvet/bin/cuvet --version
