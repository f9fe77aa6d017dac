"""Unrelated kernels, calls and files before a fault change no finding and no kernel's account.

Each faulty program of a corpus is checked alone, and again with costly kernels, many CUDA calls and
long host loops in front of its `main`, beside other files. The added code takes one line, which
the program that is alone leaves empty.
"""

import argparse
import random
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from report import check

MAIN = re.compile(r"\bint\s+main\s*\([^)]*\)\s*\{")
KERNELS = (
    "__shared__ float t[16][16]; int x = threadIdx.x % 16, y = threadIdx.x / 16; float s = 0;"
    " for (int k = 0; k < n / 16; k++) { t[y][x] = a[k * 256 + threadIdx.x]; __syncthreads();"
    " for (int j = 0; j < 16; j++) s += t[y][j] * t[j][x]; __syncthreads(); } b[i] = s;",
    "float s = 0; for (int j = 0; j < 40; j++) s += a[(i + j * 7) % n]; b[i] = s;",
    "if (a[i] > 0) atomicAdd(b, a[i]);",
)


def crowd(chance: random.Random, pieces: int) -> str:
    """Correct code on one line: `crowd_run()`, and all that it calls."""
    text = "static void crowd_must(cudaError_t e) { if (e != cudaSuccess) __builtin_trap(); }"
    calls = []
    for piece in range(pieces):
        n = 256 * chance.randint(4, 40)
        text += (
            f" __global__ void crowd_kernel{piece}(const float *a, float *b, int n)"
            f" {{ int i = blockIdx.x * 256 + threadIdx.x; {chance.choice(KERNELS)} }}"
            f" static void crowd_step{piece}() {{ static float h[{n * 16}]; float *a, *b;"
            f" for (int r = 0; r < 4; r++) for (int j = 0; j < {n}; j++) h[j] = j % 7 + r;"
            " crowd_must(cudaMalloc(&a, sizeof h)); crowd_must(cudaMalloc(&b, sizeof h));"
            " crowd_must(cudaMemcpy(a, h, sizeof h, cudaMemcpyHostToDevice));"
            " crowd_must(cudaMemset(b, 0, sizeof h));"
            f" crowd_kernel{piece}<<<{n // 256}, 256>>>(a, b, {n}); crowd_must(cudaGetLastError());"
            " crowd_must(cudaFree(a)); crowd_must(cudaFree(b)); }"
        )
        calls.append(f"crowd_step{piece}();")
    return f"{text} static void crowd_run() {{ {' '.join(calls)} }}"


def results(report: dict[str, Any], folder: Path) -> dict[str, set[tuple[object, ...]]]:
    found: dict[str, set[tuple[object, ...]]] = {}

    def add(path: str, *entry: object) -> None:
        relative = Path(path).resolve().relative_to(folder.resolve())
        if relative.name == "bug.cu":
            found.setdefault(relative.parent.name, set()).add(entry)

    for file in report["files"]:
        add(file["path"], file["status"])
    for f in report["findings"]:
        add(f["path"], f["line"], f["check"], f["severity"], f["message"])
    for k in report["kernels"]:
        if not k["name"].startswith("crowd_"):
            add(k["path"], k["name"], k["bounds"], k["races"])
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--cuvet", default="build/bin/cuvet")
    parser.add_argument("--count", type=int, default=1000, help="the most programs to take")
    parser.add_argument("--pieces", type=int, default=8, help="kernels in front of each")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    chance = random.Random(options.seed)
    programs = sorted(p for corpus in options.corpora for p in corpus.glob("*/bug.cu"))
    programs = [p for p in programs if MAIN.search(p.read_text())]
    programs = chance.sample(programs, min(options.count, len(programs)))
    shutil.rmtree(options.scratch, ignore_errors=True)
    for program in programs:
        text = program.read_text()
        crowded = MAIN.sub(lambda main: main[0] + " crowd_run();", text, count=1)
        files = {
            "alone/{}/bug.cu": f"\n{text}",
            "crowded/{}/bug.cu": f"{crowd(chance, options.pieces)}\n{crowded}",
            "crowded/{}/a.cu": f"{crowd(chance, 1)} void crowd_other() {{ crowd_run(); }}\n",
        }
        for name, contents in files.items():
            path = options.scratch / name.format(program.parent.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(contents)

    alone, crowded_results = (
        results(check(options.cuvet, [options.scratch / side]), options.scratch / side)
        for side in ("alone", "crowded")
    )
    changed = [name for name in alone if alone[name] != crowded_results.get(name)]
    for name in changed:
        print(name, alone[name] ^ crowded_results.get(name, set()))
    print(f"{len(alone) - len(changed)} of {len(programs)} programs have the same results")
    return bool(changed) or len(alone) != len(programs) or not programs


if __name__ == "__main__":
    sys.exit(main())
