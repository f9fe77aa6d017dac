"""same_result.py SCRATCH: a report depends neither on the cache nor on the order of the files.

A project is edited at random. After each edit it is checked with the cache that the earlier rounds
left, with an empty one and with none, under flags that the precompiled headers must not see.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

FILES = {
    "include/size.h": "#pragma once\n#ifndef N\n#define N 64\n#endif\n#define BLOCK 64\n",
    "kernel.cuh": '#include "size.h"\n__global__ void fill(int *p) { p[threadIdx.x] = 64; }\n',
    "fill.cu": '#include "kernel.cuh"\nvoid run(int *p) { fill<<<1, BLOCK>>>(p); }\n',
    "count.cpp": "int count() { return 64; }\n",
    "main.cu": """#include "size.h"
void run(int *p);
int count();
int main() {
  int *p, host[64];
  if (cudaMalloc(&p, count() * sizeof(int))) return 1;
  run(p);
  return cudaMemcpy(host, p, N * sizeof(int), cudaMemcpyDeviceToHost);
}
""",
    # These three come and go. The last two are named as the standard headers' own.
    "size.h": "#define N 32\n#define BLOCK 32\n",
    "include/features.h": "#define BLOCK_OF_FEATURES 64\n",
    "include/time.h": "long now();\n",
}
OPTIONAL = list(FILES)[-3:]
FLAGS = [
    "-DN=1024",
    "-DCUDA_API_PER_THREAD_DEFAULT_STREAM",
    "-DNDEBUG",
    "-Iinclude",
    "-Dsize=64",
    "-U_GNU_SOURCE",
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    scratch = options.scratch.resolve()
    project = scratch / "project"
    for folder in ".git", "include":
        (project / folder).mkdir(parents=True)
    for name in FILES.keys() - OPTIONAL:
        (project / name).write_text(FILES[name])

    def report(paths: list[str], flags: list[str], cache: str, *more: str) -> str:
        command = ["cuvet", "check", "--format", "json", *more, *paths, "--", *flags]
        environment = os.environ | {"XDG_CACHE_HOME": str(scratch / cache)}
        run = subprocess.run(
            command, cwd=project, env=environment, stdout=subprocess.PIPE, text=True, check=False
        )
        if run.returncode > 1:
            raise SystemExit(f"{command} failed:\n{run.stdout}")
        return run.stdout

    seen = set()
    for number in range(options.count):
        name = chance.choice(list(FILES))
        if name in OPTIONAL and (project / name).exists():
            (project / name).unlink()
        else:
            size = str(chance.choice([32, 64, 128, 2048]))
            (project / name).write_text(FILES[name].replace("64", size))
        flags = chance.sample(FLAGS, chance.randrange(4))
        paths = chance.sample(["main.cu", "fill.cu", "kernel.cuh", "."], chance.randint(1, 3))
        shutil.rmtree(scratch / "empty", ignore_errors=True)
        reports = {
            "warm": report(paths, flags, "kept"),
            "again": report(paths, flags, "kept"),
            "cold": report(paths[::-1], flags, "empty", "-j1"),
            "none": report(paths, flags, "empty", "--no-cache"),
        }
        if len(set(reports.values())) > 1:
            print(f"round {number}: {paths} {flags}", *reports.items(), sep="\n")
            return 1
        seen.add(reports["warm"])
    print(f"{options.count} rounds agree, with {len(seen)} different reports")
    return len(seen) < 2


if __name__ == "__main__":
    sys.exit(main())
