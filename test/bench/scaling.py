"""Times made-up programs of two sizes.

Exits with 1 if ten times the kernels, launches or lines cost more than twelve times as much, or a
billion threads or rounds more than twice what a few thousand do.
"""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from versus_clang_tidy import ROOT, forget_results, measure

BODY = "long i = blockIdx.x * 256L + threadIdx.x; if (i < n)"


def kernel(name: str, work: str = "v[i] += 1;") -> str:
    return f"__global__ void {name}(float *v, long n) {{\n  {BODY} {{ {work} }}\n}}\n"


def launch(name: str) -> str:
    return f"  {name}<<<(n + 255) / 256, 256>>>(v, n);\n  if (cudaGetLastError()) return 1;\n"


def program(kernels: str, steps: str, elements: int = 4000) -> str:
    return f"""{kernels}int main(int count, char **) {{
  const long n = {elements};
  float *v;
  if (cudaMalloc(&v, n * sizeof(float)) || cudaMemset(v, 0, n * sizeof(float))) return 1;
{steps}  return cudaFree(v);
}}
"""


def repeated(part: Callable[[int], str], count: int) -> str:
    return "".join(map(part, range(count)))


def kernels(count: int) -> str:
    return program(
        repeated(lambda i: kernel(f"k{i}"), count), repeated(lambda i: launch(f"k{i}"), count)
    )


def findings(count: int) -> str:
    return program(
        repeated(lambda i: kernel(f"k{i}", "*v = i;"), count),
        repeated(lambda i: f"  k{i}<<<1, 32>>>(v, n);\n", count),
    )


def host_lines(count: int) -> str:
    lines = repeated(lambda i: f"  {{ int x = count + {i}; if (x % 3) sum += x; }}\n", count)
    return program(kernel("k"), f"  int sum = 0;\n{lines}{launch('k')}")


def kernel_lines(count: int) -> str:
    return program(
        kernel("k", repeated(lambda i: f"\n v[i] = v[i] * {i} + 1;", count)), launch("k")
    )


def kernel_loop(count: int) -> str:
    return program(kernel("k", f"for (int r = 0; r < {count}; ++r) v[i] += r;"), launch("k"))


def host_loop(count: int) -> str:
    return program(kernel("k"), f"  for (int r = 0; r < {count}; ++r) {{\n{launch('k')}  }}\n")


SHAPES: dict[str, tuple[Callable[[int], str], int, int, float]] = {
    "kernels": (kernels, 100, 1000, 12),
    "launches": (lambda count: program(kernel("k"), launch("k") * count), 100, 1000, 12),
    "findings": (findings, 200, 2000, 12),
    "host lines": (host_lines, 1000, 10_000, 12),
    "kernel lines": (kernel_lines, 100, 1000, 12),
    "threads": (lambda count: program(kernel("k"), launch("k"), count), 4000, 10**9, 2),
    "kernel rounds": (kernel_loop, 4000, 10**9, 2),
    "host rounds": (host_loop, 4000, 10**9, 2),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    cuvet = parser.parse_args().cuvet
    scratch = tempfile.TemporaryDirectory()
    os.environ["XDG_CACHE_HOME"] = scratch.name
    source, report = Path(scratch.name, "made.cu"), Path(scratch.name, "report.json")

    def cost(text: str) -> tuple[float, str]:
        source.write_text(text)
        times = []
        for _ in range(3):
            forget_results(Path(scratch.name))
            command = [cuvet, "check", str(source), "--format", "json", "-o", str(report)]
            times.append(measure(command, {0, 1})[0])
        return min(times), json.loads(report.read_text())["files"][0]["status"]

    has_failed = False
    for name, (make, small, large, most) in SHAPES.items():
        (less, _), (more, status) = cost(make(small)), cost(make(large))
        print(f"{name}: {less:.2f} s for {small}, {more:.2f} s for {large}", end="")
        print(f"; {more / less:.1f} times, {status}", flush=True)
        has_failed |= more / less > most or status != "analysed"
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
