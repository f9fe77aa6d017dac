"""Checks each `.cu` file of some projects by itself, as a hook does, with no flags.

The cache starts empty and is kept, so a file finds the headers and the other files that earlier
ones have needed, but never its own result. The peer is the hook's least cost: an empty file.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
MOST_SECONDS = 15


class Cost(NamedTuple):
    seconds: float
    megabytes: int
    status: str
    source: Path


def check(cuvet: str, source: Path) -> Cost:
    command = [cuvet, "check", "--jobs", "1", "--format", "json", str(source)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        report = json.loads(process.stdout.read() if process.stdout else "")
        usage = os.wait4(process.pid, 0)[2]
    seconds = usage.ru_utime + usage.ru_stime
    return Cost(seconds, usage.ru_maxrss // 1024, report["files"][0]["status"], source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", type=Path, nargs="+")
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        for name in ("first.cu", "second.cu"):
            Path(scratch, name).write_text("#include <torch/extension.h>\n")
            peer = check(options.cuvet, Path(scratch, name)).seconds
        for project in options.projects:
            costs = sorted(pool.map(partial(check, options.cuvet), sorted(project.rglob("*.cu"))))
            median = statistics.median(cost.seconds for cost in costs)
            print(
                f"{project}: {dict(Counter(cost.status for cost in costs))}; "
                f"median {median:.1f} s, {median / peer:.0f} times an empty file's; "
                f"worst {costs[-1].seconds:.0f} s and {max(cost.megabytes for cost in costs)} MB"
            )
            for cost in costs:
                if cost.seconds > MOST_SECONDS:
                    print(f"  {cost.seconds:.0f} s: {cost.source}", flush=True)


if __name__ == "__main__":
    main()
