#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image.
set -euo pipefail
source=${AUTOGRADER:-/autograder}/source

if ! command -v g++ > /dev/null || ! command -v xz > /dev/null; then
  apt-get update
  apt-get install -y g++ xz-utils
fi
mkdir -p "$source/cuvet"
tar -xf "$source"/cuvet-*.tar.xz -C "$source/cuvet" --strip-components 1
"$source/cuvet/bin/cuvet" --version
