"""Grades a class that is made from the corpus, from an empty cache, and has clang-tidy check the
same programs on the same cores. Then grades ten times as many.

Exits with 1 if grading takes over a fifth of clang-tidy's time, or the larger class over twelve
times the time or 1.2 times the memory of the smaller.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from classroom import CORPUS, export, students, zipped
from graded import results_in
from versus_clang_tidy import ROOT, clang_tidy, measure

# Both classes hand in the same programs. Thrust's is there twice, so that both precompile its
# headers, which takes more memory than anything else.
PROGRAMS = sorted(CORPUS.glob("*/*.cu"), key=lambda path: ("thrust/" not in path.read_text(), path))
PROGRAMS = [PROGRAMS[0], *PROGRAMS[:299]]


def watch(process: int) -> tuple[float, float]:
    """Waits for it. Gives the peak megabytes of itself, and of the largest of all its processes."""
    own = 0.0
    while (ended := os.wait4(process, os.WNOHANG))[0] == 0:
        status = Path(f"/proc/{process}/status").read_text()
        if "VmHWM:" in status:
            own = int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
        time.sleep(0.01)
    return own, ended[2].ru_maxrss * 1024 / 1e6


def grade(count: int, cuvet: str, toolkit: Path) -> tuple[float, float]:
    everyone = list(students(count, PROGRAMS))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "class.zip").write_bytes(zipped(export(everyone)))
        command = [cuvet, "grade", "class.zip", "-o", "out", "--cuda-path", str(toolkit)]
        environment = os.environ | {"XDG_CACHE_HOME": folder}
        start = time.monotonic()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
        own, largest = watch(process.pid)
        seconds = time.monotonic() - start
        statuses = {entry["name"]: entry["status"] for entry in results_in(Path(folder, "out"))}
    if statuses != {student.name: student.manner.status for student in everyone}:
        raise SystemExit("some submissions did not get the status that they should")
    print(
        f"{count} submissions: {seconds:.1f} s; the parent {own:.0f} MB, a worker {largest:.0f} MB"
    )
    return seconds, own + len(os.sched_getaffinity(0)) * largest


def time_peer(count: int, toolkit: Path) -> float:
    """It is spared the archives, and the submissions that have nothing to read."""
    sources = [
        s.original for s in students(count, PROGRAMS) if s.manner.status in ("analysed", "partial")
    ]
    start = time.monotonic()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda source: measure(clang_tidy(source, toolkit), {0, 1}), sources))
    seconds = time.monotonic() - start
    print(f"clang-tidy on {len(sources)} programs: {seconds:.1f} s")
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    parser.add_argument("--toolkit", type=Path, default=Path("/usr/local/cuda"))
    parser.add_argument("--students", type=int, default=300)
    options = parser.parse_args()

    seconds, megabytes = grade(options.students, options.cuvet, options.toolkit)
    ratio = seconds / time_peer(options.students, options.toolkit)
    more_seconds, more_megabytes = grade(10 * options.students, options.cuvet, options.toolkit)
    slower, larger = more_seconds / seconds, more_megabytes / megabytes
    print(
        f"{ratio:.3f} of clang-tidy's time; tenfold: {slower:.1f} times, memory {larger:.2f} times"
    )
    return int(ratio > 0.2 or slower > 12 or larger > 1.2)


if __name__ == "__main__":
    sys.exit(main())
