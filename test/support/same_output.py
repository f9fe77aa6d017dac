"""Runs correct programs on a GPU and on the CPU device, and compares what they print.

Numbers with a point may differ by rounding. On the CPU a program must also draw no finding, or
else be refused by name. A first line `// flags: ...` gives nvcc further flags.
"""

import argparse
import json
import math
import os
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from pathlib import Path

from gpu import build, output_of

FRACTION = re.compile(r"(-?\d+\.\d+(?:e[-+]?\d+)?)")


def are_alike(one: str, other: str) -> bool:
    first, second = FRACTION.split(one), FRACTION.split(other)
    return first[::2] == second[::2] and all(
        math.isclose(float(a), float(b), rel_tol=1e-4, abs_tol=1e-5)
        for a, b in zip(first[1::2], second[1::2], strict=True)
    )


def flags_of(source: Path) -> list[str]:
    stated = re.match(r"// flags: (.*)", source.read_text())
    return ["-arch=native", "--extended-lambda", *(stated[1].split() if stated else [])]


def on_the_gpu(source: Path, kept: Path) -> tuple[int, str]:
    file = kept / f"{source.parent.name}-{source.stem}.json"
    if not file.exists():
        with tempfile.TemporaryDirectory() as name:
            build(source, Path(name, "gpu"), *flags_of(source))
            real = output_of(["timeout", "60", "./gpu"], Path(name))
        file.write_text(json.dumps([real.returncode, real.stdout]))
    status, output = json.loads(file.read_text())
    return status, output


def compare(source: Path, kept: Path) -> tuple[str, str]:
    status, output = on_the_gpu(source, kept)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        nvcc = ["cuvet", "nvcc", "--device", "cpu"]
        built = output_of([*nvcc, source, "-o", scratch / "cpu", *flags_of(source)])
        if built.returncode:
            return "refused" if "the CPU device lacks" in built.stderr else "wrong", built.stderr
        command = ["cuvet", "run", "--device", "cpu", "--timeout", "120", "--format", "json"]
        ours = output_of([*command, "-o", scratch / "report", scratch / "cpu"], scratch)
        report = json.loads((scratch / "report").read_text())
    if report["run"]["unsupported"]:
        return "refused", report["run"]["unsupported"][0]
    problems = [f"line {found['line']}: {found['message']}" for found in report["findings"]]
    if report["run"]["end"] != {"exit_status": status}:
        problems.append(f"{report['run']['end']}, and on the GPU status {status}")
    lines = zip_longest(output.splitlines(), ours.stdout.splitlines(), fillvalue="")
    problems += [f"GPU: {a}\n  CPU: {b}" for a, b in lines if not are_alike(a, b)]
    return "wrong" if problems else "same", "\n  ".join(problems)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--least", type=float, default=1, help="the share that must be the same")
    parser.add_argument("--keep", type=Path, help="a folder that has, or gets, the GPU's outputs")
    options = parser.parse_args()
    sources = [source.resolve() for source in options.sources]
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda s: compare(s, options.keep or Path(name)), sources))
    for source, (outcome, detail) in zip(sources, outcomes, strict=True):
        if outcome != "same":
            print(f"{source}: {outcome}\n  {detail}")
    counts = Counter(outcome for outcome, _ in outcomes)
    print(dict(counts))
    return bool(counts["same"] < options.least * len(sources))


if __name__ == "__main__":
    sys.exit(main())
