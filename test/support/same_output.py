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


def compare(source: Path) -> tuple[str, str]:
    stated = re.match(r"// flags: (.*)", source.read_text())
    flags = ["-arch=native", "--extended-lambda", *(stated[1].split() if stated else [])]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        build(source, scratch / "gpu", *flags)
        real = output_of(["timeout", "60", scratch / "gpu"], scratch)
        built = output_of(["cuvet", "nvcc", "--device", "cpu", source, "-o", scratch / "cpu", *flags])
        if built.returncode:
            return "refused" if "the CPU device lacks" in built.stderr else "wrong", built.stderr
        command = ["cuvet", "run", "--device", "cpu", "--timeout", "120", "--format", "json"]
        ours = output_of([*command, "-o", scratch / "report", scratch / "cpu"], scratch)
        report = json.loads((scratch / "report").read_text())
    if report["run"]["unsupported"]:
        return "refused", report["run"]["unsupported"][0]
    problems = [f"line {found['line']}: {found['message']}" for found in report["findings"]]
    if report["run"]["end"] != {"exit_status": real.returncode}:
        problems.append(f"{report['run']['end']}, and on the GPU status {real.returncode}")
    lines = zip_longest(real.stdout.splitlines(), ours.stdout.splitlines(), fillvalue="")
    problems += [f"GPU: {a}\n  CPU: {b}" for a, b in lines if not are_alike(a, b)]
    return "wrong" if problems else "same", "\n  ".join(problems)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--least", type=float, default=1, help="the share that must be the same")
    options = parser.parse_args()
    sources = [source.resolve() for source in options.sources]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(compare, sources))
    for source, (outcome, detail) in zip(sources, outcomes, strict=True):
        if outcome != "same":
            print(f"{source}: {outcome}\n  {detail}")
    counts = Counter(outcome for outcome, _ in outcomes)
    print(dict(counts))
    return bool(counts["same"] < options.least * len(sources))


if __name__ == "__main__":
    sys.exit(main())
