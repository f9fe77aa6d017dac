"""Compares cuvet's CPU time and memory with clang-tidy's on the corpus, file by file in one run.

Exits with 1 if the median file takes more than 0.10 of clang-tidy's time, or more than 1.5 of it
from an empty cache, or any file more than 300 MB.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOST_RATIO = 0.10
MOST_FIRST_RATIO = 1.5
MOST_MEGABYTES = 300


def measure(command: list[str], statuses: set[int]) -> tuple[float, float]:
    """CPU seconds and peak megabytes of a command and its children."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise SystemExit(f"exit status {process.returncode}: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def forget_results(cache: Path) -> None:
    """Leaves only the precompiled headers."""
    for kind in ("result", "unit", "walk"):
        for entry in cache.glob(f"cuvet/*.{kind}"):
            entry.unlink()


def clang_tidy(source: Path, toolkit: Path) -> list[str]:
    flags = f"""-x cuda -std=c++17 --cuda-device-only --cuda-gpu-arch=sm_80 -nocudalib -w
        --cuda-path={toolkit} -Xclang -target-sdk-version=12.9 -Wno-unknown-cuda-version
        -isystem {toolkit}/include/cccl"""
    checks = "--config={Checks: 'clang-analyzer-*'}"
    return ["clang-tidy-22", checks, str(source), "--", *flags.split()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    parser.add_argument("--toolkit", type=Path, default=Path("/usr/local/cuda"))
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    options = parser.parse_args()

    cache = tempfile.TemporaryDirectory()
    rows = []
    for source in sorted(ROOT.glob("test/corpus/*/fixed.cu"))[:: options.every]:
        cuvet = [options.cuvet, "check", "--cuda-path", str(options.toolkit), str(source)]
        with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
            first, _ = measure(cuvet, {0})
        os.environ["XDG_CACHE_HOME"] = cache.name
        # Headers are precompiled when they are wanted a second time.
        for _ in range(3):
            forget_results(Path(cache.name))
            seconds, megabytes = measure(cuvet, {0})
        peer, _ = measure(clang_tidy(source, options.toolkit), {0})
        rows.append((seconds / peer, first / peer, seconds, peer, megabytes))

    ratio, first, seconds, peer, _ = map(statistics.median, zip(*rows, strict=True))
    worst, worst_first, _, _, megabytes = map(max, zip(*rows, strict=True))
    print(f"{len(rows)} files; median CPU time: cuvet {seconds:.3f} s, clang-tidy {peer:.3f} s")
    print(f"ratio: median {ratio:.3f}, worst {worst:.3f}; most memory: {megabytes:.0f} MB")
    print(f"from an empty cache: median {first:.2f}, worst {worst_first:.2f}")
    return int(ratio > MOST_RATIO or first > MOST_FIRST_RATIO or megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
