"""proofs.py SCRATCH: what cuvet proves of a random kernel holds in every thread, for small sizes.

It also fails if nothing is proved or nothing is faulty, since it would then show nothing.
"""

import argparse
import random
import re
import sys
from collections import Counter
from itertools import product
from pathlib import Path

from exhaustive_walk import violations
from little_cuda import Program
from random_kernels import Author
from report import check

PROPERTIES = ["bounds", "races"]
ANSWERS = ["proved", "sampled", "undecided", "faulty"]


def counterexamples(program: Program, assumes: list[str], wanted: set[str]) -> dict[str, str]:
    """Stops when it has one for each of the wanted properties."""
    most = {"n": 12, "m": 4}
    for name, limit in re.findall(r"^([nm]) <= (\d+)$", "\n".join(assumes), re.MULTILINE):
        most[name] = min(most[name], int(limit))
    dice = random.Random(0)
    found: dict[str, str] = {}
    for n, m in product(range(most["n"] + 1), range(most["m"] + 1)):
        if wanted <= found.keys():
            break
        data = dice.choice([0, dice.getrandbits(32), dice.getrandbits(32)])
        for name, text in violations(program, n, m, data).items():
            found.setdefault(name, f"with n = {n}, m = {m} and data {data:#x}, {text}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cuvet", default="cuvet")
    options = parser.parse_args()

    dice = random.Random(options.seed)
    programs = {}
    for number in range(options.count):
        path = options.scratch.resolve() / str(number) / "a.cu"
        (path.parent / ".git").mkdir(parents=True, exist_ok=True)
        programs[path] = Author(dice).program()
        path.write_text(str(programs[path]))
    report = check(options.cuvet, ["-j", 1, *programs])
    answers: Counter[tuple[str, str]] = Counter()
    violated: Counter[tuple[str, str]] = Counter()
    for kernel in report["kernels"]:
        path = Path(kernel["path"]).resolve()
        wanted = {name for name in PROPERTIES if kernel[name] in ("proved", "faulty")}
        found = counterexamples(programs[path], kernel["assumes"], wanted)
        answers.update((name, kernel[name]) for name in PROPERTIES)
        violated.update((name, kernel[name]) for name in wanted & found.keys())
        for name, text in found.items():
            if kernel[name] == "proved":
                print(f"{path}: its {name} are proved, but {text}")
    for name in PROPERTIES:
        counts = ", ".join(f"{answers[name, answer]} {answer}" for answer in ANSWERS)
        print(
            f"{name}: {counts}; the walk finds a fault in {violated[name, 'proved']} of the proved"
            f" and {violated[name, 'faulty']} of the faulty"
        )
    return any(
        violated[name, "proved"] or not answers[name, "proved"] or not violated[name, "faulty"]
        for name in PROPERTIES
    )


if __name__ == "__main__":
    sys.exit(main())
