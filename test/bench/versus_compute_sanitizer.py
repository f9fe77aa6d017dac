"""Times `cuvet run` beside compute-sanitizer on a GPU, and prints the ratios that have targets."""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RACECHECK_SECONDS = 20


def microseconds_each(command: list[str], seconds: float = 120) -> float | None:
    """The time of one launch, by the program's own clock; None if it does not finish in time."""
    limited = ["timeout", "--signal=KILL", str(seconds), *command]
    printed = subprocess.run(limited, capture_output=True, text=True, check=False).stdout
    found = re.search(r"^each (\S+)", printed, re.MULTILINE)
    return float(found[1]) if found else None


def best(command: list[str], tries: int = 3) -> float:
    times = [microseconds_each(command) for _ in range(tries)]
    if None in times:
        raise SystemExit(f"{' '.join(command)} failed")
    return min(each for each in times if each is not None)


def timed(command: list[str]) -> tuple[float, str]:
    """The seconds from start to end, and the standard error."""
    start = time.perf_counter()
    result = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    return time.perf_counter() - start, result.stderr


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuvet", default="cuvet")
    run = [parser.parse_args().cuvet, "run"]
    with tempfile.TemporaryDirectory() as scratch:
        program = f"{scratch}/workloads"
        source = Path(__file__).with_name("workloads.cu")
        subprocess.run(["nvcc", "-arch=native", "-lineinfo", source, "-o", program], check=True)

        loop = [program, "tiny", "100000", "1"]
        alone, watched = best(loop), best([*run, "--kernels", "none", *loop])
        print(f"--kernels none, launch-bound: {watched:.2f} us / {alone:.2f} us", end=" ")
        print(f"= {watched / alone:.2f}x (at most 2)")

        launches = int(10e6 / best([program, "matmul", "100", "1024"], 1))
        for name, count, side in (("matmul", launches, "1024"), ("tiny", 100000, "1")):
            whole = [program, name, str(count), side]
            alone, _ = timed(whole)
            print(f"whole program, {count} launches of {name}: {alone:.2f} s alone")
            for kernels in ("auto", "first"):
                watched, report = timed([*run, "--kernels", kernels, *whole])
                patched = re.findall(r"\d+ patched", report)[-1]
                print(f"  --kernels {kernels}: {watched:.2f} s = {watched / alone:.2f}x, {patched}")

        for name, side in (("saxpy", "4096"), ("matmul", "1024")):
            work = [program, name, "5", side]
            alone, watched = best(work, 1), best([*run, "--kernels", "all", *work], 2)
            memcheck = best(["compute-sanitizer", *work], 2)
            print(f"--kernels all, {name}: {watched / 1e3:.1f} ms, alone {alone / 1e3:.3f} ms")
            print(f"  memcheck {memcheck / 1e3:.1f} ms: {watched / memcheck:.2f}x (at most 2)")
            racecheck = ["compute-sanitizer", "--tool", "racecheck", program, name, "1", side]
            each = microseconds_each(racecheck, RACECHECK_SECONDS)
            # The program makes one more launch than it times, and starts within two seconds.
            least = each or (RACECHECK_SECONDS - 2) * 1e6 / 2
            over = "" if each else "over "
            print(f"  racecheck {over}{least / 1e3:.0f} ms: {over}{least / watched:.0f}x", end=" ")
            print("slower (at least 10)")
    return 0


if __name__ == "__main__":
    sys.exit(main())
