"""Checks a project from an empty cache, and has clang-tidy check the same files but the headers.
Then checks each file alone, with nothing in the cache but the precompiled headers.

Exits with 1 if the project takes more than 0.25 of clang-tidy's CPU time, or a file more than 10 s
or 1 GB.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from versus_clang_tidy import ROOT, clang_tidy, measure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("flags", nargs="*", help="for clang-tidy alone, after --")
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    parser.add_argument("--toolkit", type=Path, default=Path("/usr/local/cuda"))
    parser.add_argument("--every", type=int, default=1, help="time clang-tidy on every Nth file")
    options = parser.parse_args()

    cache = tempfile.TemporaryDirectory()
    os.environ["XDG_CACHE_HOME"] = cache.name
    report = Path(cache.name, "report.json")
    check = [options.cuvet, "check", "--cuda-path", str(options.toolkit)]
    whole = [*check, str(options.project), "--format", "json", "-o", str(report)]
    seconds, _ = measure(whole, {0, 1})
    files = [file["path"] for file in json.loads(report.read_text())["files"]]
    print(f"cuvet: {len(files)} files in {seconds:.0f} s of CPU time", flush=True)

    def peer_time(file: str) -> float:
        return measure([*clang_tidy(Path(file), options.toolkit), *options.flags], {0, 1})[0]

    def cost_alone(file: str) -> tuple[float, float, str]:
        with tempfile.TemporaryDirectory() as own:
            Path(own, "cuvet").mkdir()
            for header in Path(cache.name).glob("cuvet/*.pch*"):
                Path(own, "cuvet", header.name).hardlink_to(header)
            return *measure(["env", f"XDG_CACHE_HOME={own}", *check, file], {0, 1}), file

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        alone = list(pool.map(cost_alone, files))
        for file_seconds, megabytes, file in sorted(alone, reverse=True)[:10]:
            print(f"{file_seconds:5.1f} s {megabytes:5.0f} MB  {file}")
        slowest, largest, _ = map(max, zip(*alone, strict=True))
        print(f"most memory: {largest:.0f} MB", flush=True)
        units = [file for file in files if file.endswith((".cu", ".cpp", ".c"))]
        peer = statistics.mean(pool.map(peer_time, units[:: options.every])) * len(units)
    ratio = seconds / peer
    print(f"clang-tidy: {len(units)} files in {peer:.0f} s; ratio {ratio:.2f}")
    return int(ratio > 0.25 or slowest > 10 or largest > 1000)


if __name__ == "__main__":
    sys.exit(main())
