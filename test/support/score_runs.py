"""Scores `cuvet run` or `cuvet confirm` on the corpus, on a GPU."""

import argparse
import json
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from report import check_names
from score import is_found

from gpu import build, output_of

Report = dict[str, Any]


def report_of(command: str, arguments: list[object], file: Path) -> Report:
    options = ["--format", "json", "--output", file, "--timeout", "60"]
    result = output_of(["cuvet", command, *options, *arguments])
    if not file.exists():
        raise SystemExit(f"no report for {arguments}:\n{result.stderr}")
    report: Report = json.loads(file.read_text())
    return report


def run(source: Path, folder: Path, flags: list[str]) -> Report:
    program = folder / f"{source.parent.name}-{source.stem}"
    if not program.exists():
        build(source, program, *flags)
    return report_of("run", [program], program.with_suffix(".json"))


def score_run(cases: dict[Path, Report], folder: Path, flags: list[str], least: int) -> bool:
    sources = [source for case in cases for source in sorted(case.glob("*.cu"))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        reports = dict(
            zip(sources, pool.map(lambda s: run(s, folder, flags), sources), strict=True)
        )
    faults, quiet = [], []
    for path, case in cases.items():
        if case["kind"] != "none":
            faults.append(is_found(case, reports[path / "bug.cu"]["findings"]))
            if not faults[-1]:
                print(f"{path.name}: missed {case['kind']}")
        fixed = reports[path / "fixed.cu"]
        problems = [f"line {f['line']}: {f['message']}" for f in fixed["findings"]]
        if fixed["run"]["end"] != {"exit_status": 0} or not fixed["run"]["observed"]:
            problems.append(f"ended badly: {fixed['run']}")
        quiet.append(not problems)
        for problem in problems + [f"not checked: {gap}" for gap in fixed["run"]["unchecked"]]:
            print(f"{path.name}/fixed.cu: {problem}")
    print(f"found {sum(faults)} of {len(faults)} faults")
    print(f"quiet on {sum(quiet)} of {len(quiet)} correct programs")
    return all(quiet) and sum(faults) >= least


def score_confirm(cases: dict[Path, Report], folder: Path, least: int) -> bool:
    kinds = check_names("cuvet")
    paths = [path for path, case in cases.items() if case["kind"] in kinds]

    def verdict_of(path: Path) -> str:
        report = report_of("confirm", [path / "bug.cu"], folder / f"{path.name}-confirm.json")
        verdicts = [f["runtime"] for f in report["findings"] if is_found(cases[path], [f])]
        return "confirmed" if "confirmed" in verdicts else str(min(verdicts, default="missed"))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(verdict_of, paths))
    for path, verdict in zip(paths, verdicts, strict=True):
        if verdict != "confirmed":
            print(f"{path.name}: {verdict}")
    print(f"confirmed {verdicts.count('confirmed')} of {len(verdicts)} faults")
    return verdicts.count("confirmed") >= least


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["run", "confirm"])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--cases", default="*", help="a pattern for their names")
    parser.add_argument("--least", type=int, default=1, help="the faults that must be shown")
    parser.add_argument(
        "--flags", default="-arch=native -g -lineinfo --extended-lambda", help="for nvcc, with run"
    )
    parser.add_argument("--keep", type=Path, help="a folder for the programs and reports")
    options = parser.parse_args()
    files = sorted(options.corpus.resolve().glob(f"{options.cases}/case.json"))
    cases = {file.parent: json.loads(file.read_text()) for file in files}
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        if options.command == "run":
            return not score_run(cases, folder, options.flags.split(), options.least)
        return not score_confirm(cases, folder, options.least)


if __name__ == "__main__":
    sys.exit(main())
