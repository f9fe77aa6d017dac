"""Counts the corpus's faults that compute-sanitizer (on a GPU) or clang-tidy reports.

A fault counts if the peer has more to say of the faulty program than of the mended one.
"""

import argparse
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from versus_clang_tidy import ROOT, clang_tidy

TOOLS = [["memcheck", "--leak-check", "full"], ["racecheck"], ["initcheck"], ["synccheck"]]


def printed_by(command: list[str]) -> str:
    return subprocess.run(
        ["timeout", "-s", "KILL", "30", *command],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
        check=False,
    ).stdout


def tidy_reports(source: Path) -> list[int]:
    return [printed_by(clang_tidy(source, Path("/usr/local/cuda"))).count("[clang-analyzer-")]


def sanitizer_reports(source: Path) -> list[int]:
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/program"
        flags = ["-w", "-std=c++17", "-arch=native", "--extended-lambda", "-lineinfo"]
        subprocess.run(["nvcc", *flags, str(source), "-o", program], check=True)
        outputs = [printed_by(["compute-sanitizer", "--tool", *tool, program]) for tool in TOOLS]
    return [sum(map(int, re.findall(r"SUMMARY: (\d+) (?:error|hazard)", out))) for out in outputs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=["compute-sanitizer", "clang-tidy"])
    reports = tidy_reports if parser.parse_args().peer == "clang-tidy" else sanitizer_reports

    def is_found(bug: Path) -> bool:
        faulty = reports(bug)
        return any(faulty) and any(map(int.__gt__, faulty, reports(bug.with_name("fixed.cu"))))

    bugs = sorted(ROOT.glob("test/corpus/*/bug.cu"))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        print(f"{sum(pool.map(is_found, bugs))} of {len(bugs)} faults")


if __name__ == "__main__":
    main()
