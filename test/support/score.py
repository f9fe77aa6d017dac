"""Scores cuvet on the corpus: each fault must be found, and each correct program must be analysed
and draw no finding. The kernels of a program with a race or an overrun must not all be proved free
of it. A case with a `known_limit` must still fail.
"""

import argparse
import json
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from report import check

# Checks that describe a kind of fault as well as the check of that name does.
ALSO_RIGHT = {
    "same-address-write": ["data-race"],
    "data-race": ["same-address-write"],
    "warp-sync": ["data-race"],
    "alloc-size": ["memcpy-size", "out-of-bounds"],
    "shared-memory-size": ["launch-config", "out-of-bounds"],
    "bad-free": ["use-after-free"],
    "incomplete-coverage": ["uninitialized-memory"],
}
PROPERTY = {"out-of-bounds": "bounds", "data-race": "races", "same-address-write": "races"}


def is_found(case: dict[str, Any], findings: list[dict[str, Any]]) -> bool:
    checks = (case["kind"], *case.get("also", ()), *ALSO_RIGHT.get(case["kind"], ()))
    return any(
        place["line"] in case["lines"]
        for finding in findings
        if finding["check"] in checks
        for place in (finding, *finding["notes"])
    )


def write_command(source: Path, flags: list[str]) -> None:
    command = {
        "directory": str(source.parent),
        "file": source.name,
        "arguments": ["nvcc", *flags, source.name],
    }
    source.with_name("compile_commands.json").write_text(json.dumps([command]))


def check_apart(cuvet: str, corpus: Path, options: list[str]) -> dict[str, Any]:
    """Each program is a project of its own, since libraries with the same names would be linked."""
    with tempfile.TemporaryDirectory() as scratch:
        copies = {}
        programs = shutil.ignore_patterns("bug.*", "fixed.*")
        for number, source in enumerate(sorted(corpus.glob("*/*.*"))):
            if source.stem in ("bug", "fixed"):
                project = Path(scratch).resolve() / str(number)
                shutil.copytree(source.parent, project, ignore=programs)
                (project / ".git").mkdir()
                if flags := json.loads((project / "case.json").read_text()).get("flags"):
                    write_command(project / source.name, flags)
                copies[shutil.copy(source, project)] = str(source)
        report = check(cuvet, [*copies, *options])
    for entry in report["findings"] + report["files"] + report["kernels"]:
        entry["path"] = copies.get(entry["path"], entry["path"])
    return report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--cuvet", default="build/bin/cuvet")
    options, passed_on = parser.parse_known_args()

    corpus = options.corpus.resolve()
    report = check_apart(options.cuvet, corpus, passed_on)
    findings = defaultdict(list)
    for finding in report["findings"]:
        findings[Path(finding["path"]).resolve()].append(finding)
    reasons = {Path(file["path"]).resolve(): file["reasons"] for file in report["files"]}

    faults: list[bool] = []
    quiet: list[bool] = []
    failures = 0
    for description in sorted(corpus.glob("*/case.json")):
        case, folder = json.loads(description.read_text()), description.parent
        fixed = next(folder.glob("fixed.*"))
        bug = fixed.with_stem("bug")
        problems = [f"{fixed.name}:{f['line']}: {f['message']}" for f in findings[fixed]]
        problems += [f"{fixed.name}: {reason}" for reason in reasons[fixed]]
        quiet.append(not problems)
        if case["kind"] != "none":
            faults.append(is_found(case, findings[bug]))
            problems += [] if faults[-1] else [f"missed {case['kind']}"]
        if what := PROPERTY.get(case["kind"]):
            kernels = [k for k in report["kernels"] if Path(k["path"]).resolve() == bug]
            if all(k[what] == "proved" for k in kernels):
                problems.append(f"{bug.name}: its {what} are called proved")
        if "known_limit" in case:
            problems = [] if problems else ["passes now: remove its known_limit"]
        for problem in problems:
            print(f"{folder.name}: {problem}")
        failures += bool(problems)

    print(f"found {sum(faults)} of {len(faults)} faults")
    print(f"quiet on {sum(quiet)} of {len(quiet)} correct programs")
    return failures > 0 or not faults


if __name__ == "__main__":
    sys.exit(main())
