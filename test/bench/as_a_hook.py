"""Times what a hook's user waits for, in one run: a one-file commit, and a second run on a project.

Exits with 1 if the median commit takes more than 0.2 of the time of `nvcc -c` for its file, or the
second run more than 0.05 of the first.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from codecs import BOM_UTF8
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOST_OF_NVCC = 0.2
MOST_OF_FIRST_RUN = 0.05


def timed(command: list[str], folder: Path) -> tuple[float, subprocess.CompletedProcess[bytes]]:
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return time.perf_counter() - start, result


def check(cuvet: str, path: str, project: Path) -> tuple[float, bytes]:
    seconds, result = timed([cuvet, "check", "--fail-on", "never", path], project)
    result.check_returncode()
    return seconds, result.stdout


def commit_ratios(cuvet: str, project: Path, every: int, flags: list[str]) -> list[float]:
    """For the files that nvcc compiles. Each is changed, so only its related units are cached."""
    ratios = []
    for source in sorted(project.rglob("*.cu"))[::every]:
        peer, result = timed(["nvcc", "-c", str(source), "-o", os.devnull, *flags], project)
        if result.returncode == 0:
            source.write_bytes(b"// changed\n" + source.read_bytes().removeprefix(BOM_UTF8))
            ratios.append(check(cuvet, str(source), project)[0] / peer)
    return ratios


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, help="a folder, which is copied")
    parser.add_argument("flags", nargs="*", help="for nvcc alone, after --")
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    parser.add_argument("--every", type=int, default=1, help="commit only every Nth file")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        project = shutil.copytree(options.project, Path(scratch, "project"), symlinks=True)
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        first, report = check(options.cuvet, ".", project)
        second, again = check(options.cuvet, ".", project)
        if again != report:
            raise SystemExit("the second report differs from the first")
        print(f"first run {first:.1f} s, second {second:.2f} s: {second / first:.4f}")
        ratios = commit_ratios(options.cuvet, project, options.every, options.flags)
    median = statistics.median(ratios)
    within = sum(ratio <= MOST_OF_NVCC for ratio in ratios)
    print(f"one file, against nvcc: median {median:.3f}, worst {max(ratios):.3f}")
    print(f"{within} of {len(ratios)} files take at most {MOST_OF_NVCC}")
    return int(median > MOST_OF_NVCC or second / first > MOST_OF_FIRST_RUN)


if __name__ == "__main__":
    sys.exit(main())
