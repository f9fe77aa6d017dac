"""Checks some projects with no flags, and counts their files, their proofs and their findings.

A finding that labels.tsv lists counts as real or as a false alarm. Missing checks and leaks are
only counted, since the code plainly has them.
"""

import argparse
import json
import os
import resource
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from real_code import rows_of

ROOT = Path(__file__).resolve().parents[2]
PLAIN = ("unchecked-", "leak")
LABELS = {
    (row["project"], row["place"], row["check"]): row["label"] for row in rows_of("labels.tsv")
}


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def counts_of(project: str, report: dict[str, Any], lists: bool) -> Counter[str]:
    counts = Counter(file["status"] for file in report["files"] if file["path"].endswith(".cu"))
    counts["kernels"] = len(report["kernels"])
    for aspect in ("bounds", "races"):
        counts[f"{aspect} proved"] = sum(k[aspect] == "proved" for k in report["kernels"])
    for finding in report["findings"]:
        key = project, f"{finding['path']}:{finding['line']}", finding["check"]
        label = "plain" if finding["check"].startswith(PLAIN) else LABELS.get(key, "unlabelled")
        counts[f"{label} findings"] += 1
        if lists and label == "unlabelled":
            print(*key, finding["severity"], finding["message"], sep="\t")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", type=Path, nargs="+")
    parser.add_argument("--cuvet", type=Path, default=ROOT / "build/bin/cuvet")
    parser.add_argument("--jobs", default="1")
    parser.add_argument("--unlabelled", action="store_true", help="list those findings")
    options = parser.parse_args()

    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        command = [options.cuvet.resolve(), "check", ".", "--jobs", options.jobs, "--format=json"]
        for project in options.projects:
            start = processor_seconds()
            done = subprocess.run(command, cwd=project, stdout=subprocess.PIPE, check=False)
            counts = counts_of(project.resolve().name, json.loads(done.stdout), options.unlabelled)
            print(f"{project}: {dict(counts)} in {processor_seconds() - start:.0f} s", flush=True)
            total += counts
    print(f"in all: {dict(total)} in {processor_seconds():.0f} s of CPU time")


if __name__ == "__main__":
    main()
