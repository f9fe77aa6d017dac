"""Counts how many of the whole programs that nvcc builds in some folders run on the CPU device.

A program is a source with a `main` in a folder with `.cu` files, alone or else with the other
sources there. It gets small numbers as its input. It has run if it was built, needed nothing that
the device lacks, and came to an end in time; that end may be its own complaint, or its own fault.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MAIN = re.compile(rb"\b(int|void)\s+main\s*\(")
SOURCES = (".cu", ".cpp", ".c")
LIBRARIES = ["-lcublas", "-lcurand", "-lcufft", "-lcusparse"]


def choices_of(program: Path) -> list[list[Path]]:
    beside = [
        source
        for source in sorted(program.parent.iterdir())
        if source.suffix in SOURCES and not MAIN.search(source.read_bytes())
    ]
    return [[program], [program, *beside]] if beside else [[program]]


def built_by_nvcc(program: Path, flags: list[str], scratch: str) -> list[Path] | None:
    for sources in choices_of(program):
        command = ["nvcc", "-w", "-arch=sm_90", "-rdc=true", "-Xcompiler=-fopenmp", *flags]
        command += [*map(str, sources), *LIBRARIES, "-o", f"{scratch}/built"]
        if subprocess.run(command, capture_output=True, check=False).returncode == 0:
            return sources
    return None


def outcome_of(program: Path, options: argparse.Namespace) -> tuple[str, str]:
    flags = [f"-I{folder.resolve()}" for folder in options.include]
    with tempfile.TemporaryDirectory() as scratch:
        sources = built_by_nvcc(program, flags, scratch)
        if sources is None:
            return "not built by nvcc", ""
        folder = shutil.copytree(program.parent, f"{scratch}/work", symlinks=True)
        Path(scratch, "input").write_text("4\n" * 200)
        report = Path(scratch, "report")
        command = [options.cuvet, "confirm", "--device", "cpu", "--format", "json", "-o", report]
        command += ["--timeout", str(options.timeout), "--stdin", f"{scratch}/input", *flags]
        command += ["--nvcc-flag=-Xcompiler=-fopenmp", *sources, "--", *options.arguments.split()]
        done = subprocess.run(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
        )
        if not report.exists():
            lines = done.stderr.decode(errors="replace").splitlines()
            lack = next((line for line in lines if "the CPU device lacks" in line), None)
            error = next((line for line in lines[1:] if "error" in line), "")
            return ("refused", lack) if lack else ("failed to build", error)
        result = json.loads(report.read_text())
    run = result["run"]
    if run["unsupported"]:
        return "refused", run["unsupported"][0]
    if "timeout" in run["end"]:
        return "too slow", ""
    seen = [f"{f['check']} at {f['line']}" for f in result["findings"] if f["severity"] == "error"]
    return "ran", ", ".join(
        seen + [f"signal {run['end']['signal']}"] if "signal" in run["end"] else seen
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    parser.add_argument("--include", "-I", type=Path, action="append", default=[])
    parser.add_argument("--arguments", default="", help="for each program")
    parser.add_argument("--timeout", type=int, default=60)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth program")
    options = parser.parse_args()

    homes = {file.resolve().parent for folder in options.folders for file in folder.rglob("*.cu")}
    sources = sorted(file for home in homes for file in home.iterdir() if file.suffix in SOURCES)
    programs = [source for source in sources if MAIN.search(source.read_bytes())][:: options.every]
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = pool.map(lambda program: outcome_of(program, options), programs)
        for program, (outcome, detail) in zip(programs, outcomes, strict=True):
            counts[outcome] += 1
            print(f"{program}: {outcome}{': ' if detail else ''}{detail}", flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main()
