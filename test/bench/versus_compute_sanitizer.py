"""Times `cuvet run` beside compute-sanitizer on a GPU, and prints the ratios that have targets."""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIDES = {"saxpy": 4096, "matmul": 1024, "stencil": 4096, "reduction": 4096, "graph": 1024}
RACE_CHECKS = "data-race,same-address-write"


def microseconds_each(command: list[str]) -> float:
    """The time of one launch, by the program's own clock."""
    limited = ["timeout", "--signal=KILL", "60", *command]
    result = subprocess.run(limited, capture_output=True, text=True, check=False)
    if not (found := re.search(r"^each (\S+)", result.stdout, re.MULTILINE)):
        raise SystemExit(f"{' '.join(command)} failed")
    if "not watched" in result.stderr and "none" not in command:
        raise SystemExit(f"{' '.join(command)} left launches out")
    return float(found[1])


def best(command: list[str], tries: int) -> float:
    return min(microseconds_each(command) for _ in range(tries))


def seconds_of(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - start


def compare_kernels(run: list[str], plain: str, checked: str) -> None:
    """Every launch is watched. Each time is a multiple of the plain kernel's."""
    print("kernel     plain us  alone  bounds (<= 3)  all (<= 10)  patched  memcheck")
    for name, side in SIDES.items():
        many, few = [name, "40", str(side)], [name, "3", str(side)]
        unit = best([plain, *many], 1)
        ratios = [
            best(command, 1) / unit
            for command in (
                [checked, *many],
                [*run, "--disable", RACE_CHECKS, checked, *many],
                [*run, checked, *many],
                [*run, "--kernels", "all", plain, *few],
                ["compute-sanitizer", plain, *few],
            )
        ]
        print("{:9} {:9.0f} {:6.1f} {:14.1f} {:12.1f} {:8.0f} {:9.0f}".format(name, unit, *ratios))


def compare_launches(run: list[str], plain: str, checked: str) -> None:
    loop = ["tiny", "20000", "1"]
    alone = best([plain, *loop], 1)
    print(f"an empty launch: {alone:.1f} us alone", end="")
    print(
        f", {best([*run, '--kernels', 'none', plain, *loop], 2) / alone:.1f}x unwatched (<= 2)",
        end="",
    )
    print(f", {best([*run, checked, *loop], 1):.0f} us with the checks compiled in")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuvet", default="cuvet")
    cuvet = parser.parse_args().cuvet
    with tempfile.TemporaryDirectory() as scratch:
        plain, checked = f"{scratch}/plain", f"{scratch}/checked"
        flags = ["-arch=native", "-lineinfo", str(Path(__file__).with_name("workloads.cu")), "-o"]
        usual = seconds_of(["nvcc", *flags, plain])
        print(f"build: {seconds_of([cuvet, 'nvcc', *flags, checked]) / usual:.1f} times nvcc's")
        compare_kernels([cuvet, "run"], plain, checked)
        compare_launches([cuvet, "run"], plain, checked)
    return 0


if __name__ == "__main__":
    sys.exit(main())
