#!/bin/sh
# Uses each program and library of the cuvet that is installed under a prefix, with no GPU. It writes into the current folder.
# If GLIBC is set, the system's C library must have that version.
set -eu
inputs=$(dirname "$0") && root=$inputs/../../.. && cuvet=$1/bin/cuvet && lib=$1/lib/cuvet
fail() { cat out && echo "$1" && exit 1; }
gives() {
  wanted=$1 && shift && status=0
  "$@" > out 2>&1 || status=$?
  [ $status = "$wanted" ] || fail "'$*' gave $status, and not $wanted"
}
says() { grep -q -- "$1" out || fail "that lacks: $1"; }

loader=/lib64/ld-linux-x86-64.so.2
if [ "${GLIBC:-}" ]; then
  gives 0 $loader "$(find /lib64/ /lib/ -name libc.so.6 -print -quit)" && says "version $GLIBC\b"
fi
for file in "$cuvet" $(find "$lib" -type f ! -name '*.h'); do
  ! head -n 1 "$file" | grep -qa '^#!/' || [ -x "$file" ] || fail "$file cannot be run"
  # Only programs and libraries for x86-64 are the loader's business.
  [ "$(head -c 4 "$file" | tail -c 3)" = ELF ] && [ "$(od -An -j18 -N1 -tx1 "$file")" = ' 3e' ] || continue
  gives 0 env LD_TRACE_LOADED_OBJECTS=1 LD_BIND_NOW=1 LD_WARN=1 $loader "$file" && says libc.so.6
  ! grep -q 'not found\|undefined symbol' out || fail "$file does not load"
done

cp "$root/docs/examples/tally.cu" "$root/docs/examples/scale.cu" .
gives 1 "$cuvet" check --cuda-path none --strict tally.cu
says 'tally.cu:5:5: error: all 64 threads' && says '^1 error and 0 warnings; 1 file analysed; '
printf '#include <iostream>\n#include <vector>\n__global__ void idle() {}\n' > standard.cu
gives 0 "$cuvet" check --cuda-path none --strict standard.cu
for source in tally.cu scale.cu; do
  gives 1 "$cuvet" confirm --cuda-path none --device cpu $source && says '^runtime: confirmed'
done
echo '(declare-const n Int) (assert (< n n)) (check-sat)' > question.smt2
gives 0 "$lib/z3" question.smt2 && says '^unsat$'

# The probe finds the stand-in's GPU, the program starts with the heap library, and the shim reports what the stand-in lacks.
gcc -shared -fPIC -DGPUS='"1"' "$root/test/cli/Inputs/driver.c" -o libcuda.so.1
gcc -pthread "$inputs/injected.c" -Wl,--no-as-needed -lpthread -ldl -o injected
gives 2 env LD_LIBRARY_PATH="$PWD" CUVET_SANITIZER="$PWD/libcuda.so.1" "$cuvet" run -- ./injected
says 'a block of 100 bytes' && says 'undefined symbol: cu.*cuvet needs a driver'
test -s "$lib/patches.fatbin"
test -s "$lib"/*.ptx
test -s "$("$cuvet" --cmake-dir)/cuvetConfig.cmake"

# For each work, some words of its notice.
cp "$1/share/doc/cuvet/THIRD-PARTY-NOTICES.txt" out
for words in 'LLVM Exceptions' 'Tim Kientzle' 'Julian R' 'Kirill Simonov' 'Mark Adler' 'Meta Platforms' 'XZ Utils' 'Max Brunsfeld' \
  'Microsoft Corporation' 'NVIDIA Corporation' 'GCC RUNTIME LIBRARY EXCEPTION' 'Unicode, Inc' 'Yann Collet' 'Henry Spencer'; do says "$words"; done
