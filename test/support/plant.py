"""plant.py SCRATCH FOLDER...: how many one-line faults in any CUDA code does cuvet find?

Faults are planted one at a time in copies of the folders, each of which counts as a project.
One is `found` if it draws a new finding. A survivor counts by its kernel's answer for what it would
break; `proved*` is a proof whose assumptions changed, and `missed` is a grid that is too small,
which breaks no answer. A plant may be harmless, as a guard's loss is where the grid fits exactly,
so survivors have to be read.
"""

import argparse
import random
import re
import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import islice, zip_longest
from pathlib import Path
from queue import Queue
from typing import Any, NamedTuple

from faults import KINDS, Fault, faults_of
from report import check

OUTCOMES = ["found", "undecided", "sampled", "proved", "proved*", "missed"]
IGNORED = ("unchecked-", "leak")


class Plant(NamedTuple):
    folder: Path
    file: Path
    fault: Fault


class Analysis(NamedTuple):
    findings: set[tuple[str, str, int]]
    kernels: list[dict[str, Any]]

    def account(self, plant: Plant) -> dict[str, Any] | None:
        place = str(plant.file), plant.fault.kernel_line
        for kernel in self.kernels:
            is_named = re.sub(r"<.*|.*::", "", kernel["name"]) == plant.fault.kernel
            if is_named and (place[1] is None or place == (kernel["path"], kernel["line"])):
                return kernel
        return None


class Result(NamedTuple):
    plant: Plant
    outcome: str
    account: dict[str, Any]


class Copies:
    """A copy of the folders for each job, in which one line at a time is changed."""

    def __init__(self, scratch: Path, folders: list[Path], jobs: int, cuvet: str) -> None:
        self.cuvet = cuvet
        self.unplanted = cache(self.analyse)
        self.free: Queue[dict[Path, Path]] = Queue()
        ignore = shutil.ignore_patterns(".git")
        for job in range(jobs):
            copies = {f: scratch / f"job{job}" / str(n) for n, f in enumerate(folders)}
            for folder, copy in copies.items():
                shutil.rmtree(copy, ignore_errors=True)
                shutil.copytree(folder, copy, ignore=ignore, ignore_dangling_symlinks=True)
                (copy / ".git").mkdir()
            self.free.put(copies)

    def analyse(self, folder: Path, file: Path, fault: Fault | None = None) -> Analysis | None:
        """None unless the file is `analysed`."""
        original = (folder / file).read_bytes()
        lines = original.split(b"\n")
        if fault:
            lines[fault.line - 1] = fault.new.encode("latin-1")
        copies = self.free.get()
        copy = copies[folder]
        try:
            (copy / file).unlink()  # It may be read-only.
            (copy / file).write_bytes(b"\n".join(lines))
            report = check(self.cuvet, [copy / file, "--jobs", 1])
        except SystemExit as error:
            print(f"{folder / file}, with {fault or 'no fault'}: {error}", file=sys.stderr)
            return None
        finally:
            (copy / file).write_bytes(original)
            self.free.put(copies)
        for entry in report["findings"] + report["kernels"]:
            entry["path"] = str(Path(entry["path"]).resolve()).removeprefix(f"{copy}/")
        findings = {(f["check"], f["path"], f["line"]) for f in report["findings"]}
        analysis = Analysis(
            {f for f in findings if not f[0].startswith(IGNORED)}, report["kernels"]
        )
        return analysis if all(f["status"] == "analysed" for f in report["files"]) else None


def candidates(folders: list[Path], chance: random.Random) -> dict[tuple[str, Path], list[Plant]]:
    """The plants of each kind in each folder, in an order in which the files take turns."""
    cells = defaultdict(list)
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.suffix in (".cu", ".cuh", ".h", ".hpp") and path.is_file():
                faults = faults_of(path.read_bytes().decode("latin-1"))
                chance.shuffle(faults)
                own = [Plant(folder, path.relative_to(folder), fault) for fault in faults]
                for kind in KINDS:
                    cells[kind, folder].append([p for p in own if p.fault.kind == kind])
    return {
        cell: [p for turn in zip_longest(*chance.sample(files, len(files))) for p in turn if p]
        for cell, files in chance.sample(list(cells.items()), len(cells))
    }


def draw(cells: dict[tuple[str, Path], list[Plant]], done: list[Plant]) -> Iterator[Plant]:
    """Takes plants from the cells, each time of the kind and folder that have had the fewest."""
    had = Counter[object]()
    for p in done:
        had.update([p.fault.kind, p.folder, (p.fault.kind, p.folder)])
    while left := [cell for cell, plants in cells.items() if plants]:
        cell = min(left, key=lambda cell: (had[cell[0]], had[cell], had[cell[1]]))
        had.update([*cell, cell])
        yield cells[cell].pop(0)


def judge(copies: Copies, plant: Plant) -> Result | None:
    """None if the plant does not count."""
    before = copies.unplanted(plant.folder, plant.file)
    was = before.account(plant) if before else None
    if not before or not was or "faulty" in (was["bounds"], was["races"]):
        return None
    if any("never compiled" in reason for reason in was["reasons"]):
        return None
    after = copies.analyse(*plant)
    if not after or not (account := after.account(plant)):
        return None
    answer = KINDS[plant.fault.kind]
    outcome = account[answer] if answer else "missed"
    if outcome == "proved" and account["assumes"] != was["assumes"]:
        outcome = "proved*"
    return Result(plant, "found" if after.findings - before.findings else outcome, account)


def print_table(title: str, rows: list[tuple[str, str]]) -> None:
    counts = Counter(rows)
    outcomes = dict.fromkeys(OUTCOMES + [outcome for _, outcome in rows])
    width = max(len(name) for name, _ in [*rows, (title, "")])
    print(title.ljust(width), *(f"{heading:>9}" for heading in ["planted", *outcomes]))
    for name in sorted({name for name, _ in rows}):
        numbers = [counts[name, outcome] for outcome in outcomes]
        print(name.ljust(width), *(f"{number:9}" for number in [sum(numbers), *numbers]))
    print()


def describe(result: Result) -> str:
    (folder, file, fault), outcome, account = result
    lines = [
        f"{folder / file}:{fault.line}: {fault.kind}: {outcome}",
        f"- {fault.old.strip()}",
        f"+ {fault.new.strip()}",
        f"{account['name']}: bounds {account['bounds']}, races {account['races']}",
        *(f"{key}: {text}" for key in ("assumes", "reasons") for text in account[key]),
    ]
    return "\n  ".join(lines) + "\n\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cuvet", default="cuvet")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--survivors", type=Path, help="default: SCRATCH/survivors.txt")
    options = parser.parse_args()
    scratch, folders = options.scratch.resolve(), list(dict.fromkeys(options.folders))
    for folder in map(Path.resolve, folders):
        if not folder.is_dir() or folder.is_relative_to(scratch) or scratch.is_relative_to(folder):
            parser.error(f"{folder} must be a folder, and apart from SCRATCH")

    copies = Copies(scratch, folders, options.jobs, options.cuvet)
    cells = candidates(folders, random.Random(options.seed))
    results: list[Result] = []
    with ThreadPoolExecutor(options.jobs) as pool:
        while len(results) < options.count and any(cells.values()):
            drawn = draw(cells, [result.plant for result in results])
            plants = list(islice(drawn, options.count - len(results)))
            results += filter(None, pool.map(partial(judge, copies), plants))
    if not results:
        raise SystemExit("no fault could be planted")

    survivors = sorted((r for r in results if r.outcome != "found"), key=lambda r: r.plant[:2])
    (options.survivors or scratch / "survivors.txt").write_text("".join(map(describe, survivors)))
    print_table("kind", [(r.plant.fault.kind, r.outcome) for r in results])
    print_table("folder", [(str(r.plant.folder), r.outcome) for r in results])
    found = len(results) - len(survivors)
    print(f"{found} of {len(results)} faults found ({found / len(results):.0%})")
    return 0


if __name__ == "__main__":
    sys.exit(main())
