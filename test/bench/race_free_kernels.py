"""Counts the races that cuvet reports in the CUDA kernels of GPUVerify's race-free benchmarks.

Each is checked with the grid and block of its second line, and without its planted MUTATION.
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RACES = {"same-address-write", "data-race", "barrier-divergence", "warp-sync"}
# GPUVerify's annotations: a precondition is an assert, and the invariants are dropped.
PRELUDE = """
#include <assert.h>
#include <cuda_runtime.h>
__device__ int __other_int(int);
#define __requires(...) assert((__VA_ARGS__))
#define __implies(a, b) (!(a) || (b))
#define __is_pow2(x) (((x) & ((x) - 1)) == 0)
#define __mod_pow2(x, y) ((x) & ((y) - 1))
#define __add_noovfl(a, b) true
#define saturate __saturatef
#define __assume(...) ((void)0)
#define __ensures(...) ((void)0)
#define __invariant(...) ((void)0)
#define __global_invariant(...) ((void)0)
"""


def outcomes_of(file: Path, headers: list[Path], cuvet: str) -> list[str]:
    text = file.read_text(errors="replace")
    launch = text.splitlines()[1]
    command = [cuvet, "check", "--jobs", "1", "--format", "json", str(file)]
    for name, shape in re.findall(r"--(grid|block)Dim=\[?([\d,]+)", launch):
        command += [f"--{name}", shape]
    command += ["--", "-UMUTATION", *re.findall(r"-D\S+", launch)]
    for header in [*headers, *(["curand_kernel.h"] if "curand" in text else [])]:
        command += ["-include", str(header)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        print(f"{file}: {done.stderr.strip()}")
        return ["refused"]
    report = json.loads(done.stdout)
    outcomes = [report["files"][0]["status"]]
    outcomes += {f"races {kernel['races']}" for kernel in report["kernels"]}
    if checks := sorted({finding["check"] for finding in report["findings"]} & RACES):
        print(f"{file}: {', '.join(checks)}", flush=True)
        outcomes.append("reported, with --warp-sync" if "--warp-sync" in launch else "reported")
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmarks", type=Path)
    parser.add_argument("samples", type=Path, help="cuda-samples, for its vector operators")
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    options = parser.parse_args()

    files = sorted(options.benchmarks.rglob("*.cu"))
    with tempfile.TemporaryDirectory() as scratch:
        headers = [Path(scratch, "prelude.h"), options.samples.resolve() / "Common/helper_math.h"]
        headers[0].write_text(PRELUDE)
        counts = Counter(o for file in files for o in outcomes_of(file, headers, options.cuvet))
    print(f"{len(files)} files: {dict(sorted(counts.items()))}")


if __name__ == "__main__":
    main()
