"""Would cuvet have stopped the faults of real_fixes.tsv, which projects committed and later fixed?

Each row's file is checked with no compiler flags, as a hook would, and with `size-limit` on. A
fault is found if a fitting check reports at one of its lines, and has less to say after the fix.
CLONES is as for real_code.py.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from real_code import export, rows_of

ROOT = Path(__file__).resolve().parents[2]
# One fault may fairly be reported by any check of its group.
RELATED = [
    {"data-race", "same-address-write", "warp-sync"},
    {"out-of-bounds", "alloc-size", "memcpy-size", "shared-memory-size"},
    {"incomplete-coverage", "uninitialized-memory"},
    {"launch-config", "incomplete-coverage"},
    {"launch-config", "size-limit"},
    {"index-overflow", "size-limit"},
    {"bad-free", "unallocated-pointer"},
]


def findings_at(
    commit: str, row: dict[str, str], options: argparse.Namespace
) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as scratch:
        export(options.clones, row["repository"], commit, row["folders"], Path(scratch))
        command = [options.cuvet, "check", "--enable", "scale", "--timeout", "300"]
        command += ["--format", "json", row["path"]]
        done = subprocess.run(command, cwd=scratch, stdout=subprocess.PIPE, check=False)
    return list(json.loads(done.stdout)["findings"])


def is_at_fault(place: dict[str, Any], row: dict[str, str]) -> bool:
    spans = [span.split("-") for span in row["lines"].split(",")]
    return place["path"] == row["path"] and any(
        int(span[0]) <= place["line"] <= int(span[-1]) for span in spans
    )


def said(findings: list[dict[str, Any]], check: str) -> int:
    return sum(1 + len(finding["notes"]) for finding in findings if finding["check"] == check)


def checks_that_find(row: dict[str, str], options: argparse.Namespace) -> set[str]:
    fitting = {row["kind"]}.union(*(checks for checks in RELATED if row["kind"] in checks))
    before = findings_at(row["parent"], row, options)
    hits = {
        finding["check"]
        for finding in before
        if finding["check"] in fitting
        and any(is_at_fault(place, row) for place in [finding, *finding["notes"]])
    }
    after = findings_at(row["fix"], row, options) if hits else []
    return {check for check in hits if said(after, check) < said(before, check)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--cuvet", type=Path, default=ROOT / "build/bin/cuvet")
    options = parser.parse_args()
    options.cuvet = options.cuvet.resolve()

    results = []
    for row in rows_of("real_fixes.tsv"):
        results.append(checks_that_find(row, options))
        outcome = "found " if results[-1] else "missed"
        print(outcome, row["repository"], row["path"], row["kind"], flush=True)
    print(
        f"found {sum(map(bool, results))} of {len(results)}, "
        f"{results.count({'size-limit'})} of them only as a size-limit hint"
    )


if __name__ == "__main__":
    main()
