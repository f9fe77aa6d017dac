"""Runs each scenario of a test program under `cuvet run`, or replays its recording, and compares
the report with the program's comments. A comment belongs to the scenario above it.

    expect: CHECK... | TEXT | ...   these are found on this line, and the report has each text
    expect+1, expect(A, B)          on the next line; in other scenarios
    says:, summary: TEXT | ...      the report has each text
    unchecked:, may-skip: TEXT      this is, or may be, left unchecked; nothing else is
    refused: TEXT                   the CPU device gives up, and says this
    needs-gpu: WHY                  the scenario is left out on the CPU device
    clones-find: CHECK...            as `expect`, but only with the checks compiled in
    options: ...                    for `cuvet run`
"""

import argparse
import os
import re
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from gpu import build, output_of, read_recordings, write_recordings

MARK = re.compile(
    r"// (expect|says|summary|unchecked|may-skip|refused|needs-gpu|clones-find|options)"
    r"([+-]\d)?(?:\((.*?)\))?: (.*)"
)
FINDING = re.compile(r"^(.*?)(?::(\d+):\d+)?: (?:error|warning): .* \[([a-z-]+)\]$", re.MULTILINE)


@dataclass
class Scenario:
    findings: set[tuple[int, str]] = field(default_factory=set)
    texts: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    needs_gpu: bool = False


def read_scenarios(source: Path, is_cpu: bool, has_clones: bool) -> dict[str, Scenario]:
    scenarios: dict[str, Scenario] = defaultdict(Scenario)
    current = ""
    for number, line in enumerate(source.read_text().splitlines(), start=1):
        if start := re.match(r"(?:SCENARIO|KERNEL)\((\w+)", line):
            current = start[1]
            scenarios.setdefault(current, Scenario())
        if not (mark := MARK.search(line)):
            continue
        kind, shift, names, text = mark.groups()
        # The CPU device leaves nothing unchecked, and has another summary.
        if is_cpu and kind in ("unchecked", "may-skip", "summary"):
            continue
        if kind == "clones-find" and not has_clones:
            continue
        kind = kind.replace("clones-find", "expect")
        first, *rest = text.split(" | ")
        for scenario in (scenarios[name] for name in (names or current).split(", ")):
            if kind == "needs-gpu":
                scenario.needs_gpu = True
                continue
            if kind == "expect":
                scenario.findings |= {(number + int(shift or 0), check) for check in first.split()}
            elif kind == "options":
                scenario.options = first.split()
                scenario.needs_gpu |= "--kernels" in scenario.options
            elif kind in ("unchecked", "may-skip", "refused"):
                scenario.gaps.append(first)
            scenario.texts += rest if kind in ("expect", "options", "may-skip") else [first, *rest]
    return {name: one for name, one in scenarios.items() if not (is_cpu and one.needs_gpu)}


def compare(scenario: Scenario, report: str) -> list[str]:
    found = {(int(line or 0), check) for _, line, check in FINDING.findall(report)}
    prose = "\n".join(line for line in report.splitlines() if not re.match(r" *\d* \| ", line))
    gaps = re.findall(r"^(?:not checked|needs a GPU): .*", report, re.MULTILINE)
    return [
        *(f"missed {check} on line {line}" for line, check in sorted(scenario.findings - found)),
        *(f"reported {check} on line {line}" for line, check in sorted(found - scenario.findings)),
        *(
            f"does not say '{text}'"
            for text in ["the program ", *scenario.texts]
            if text not in prose
        ),
        *(gap for gap in gaps if not any(known in gap for known in scenario.gaps)),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--replay", type=Path, help="a file of recordings to use instead of a GPU")
    parser.add_argument("--cpu", action="store_true", help="run them on the CPU device")
    parser.add_argument("--clones", action="store_true", help="compile the checks in")
    options, flags = parser.parse_known_args()
    source = options.source.resolve()
    scenarios = read_scenarios(source, options.cpu, options.clones)
    device = ["--device", "cpu"] * options.cpu

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        program = scratch / source.stem
        if options.replay:
            read_recordings(options.replay, scratch)
        else:
            target = "cpu" if options.cpu else "gpu" if options.clones else ""
            build(source, program, "-arch=native", "-g", "-lineinfo", *flags, device=target)

        def report_of(name: str) -> str:
            recording = scratch / f"{name}.events"
            if options.replay:
                return output_of(["replay", recording], source.parent).stdout
            command = ["cuvet", "run", *device, "--timeout", "100", *scenarios[name].options]
            command += [str(program), name]
            return output_of(command, source.parent, CUVET_RECORD=str(recording)).stderr

        with ThreadPoolExecutor(8) as pool:
            reports = dict(zip(scenarios, pool.map(report_of, scenarios), strict=True))
        if (folder := os.environ.get("RECORDINGS")) and not options.replay and not options.cpu:
            write_recordings(scratch, source.parent, Path(folder) / f"{source.stem}.events")

    failures = 0
    for name, report in reports.items():
        if problems := compare(scenarios[name], report):
            failures += 1
            print(f"FAILED {name}: {'; '.join(problems)}\n{report}")
    print(f"{len(scenarios) - failures} of {len(scenarios)} scenarios are as expected")
    return failures > 0 or not scenarios


if __name__ == "__main__":
    sys.exit(main())
