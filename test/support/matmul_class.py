"""Makes a class for one assignment, grades it by tests, and checks the order of its scores.

matmul_class.py FOLDER --device gpu|cpu [STUDENT...] fails unless every wrong program scores below
every right one. The assignment: given the arguments m, k and n, read an m by k matrix and a k by n
one, and print their product. The programs' parts are in test/grade/Inputs/matmul.txt.
"""

import argparse
import random
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from graded import results_in

PARTS_FILE = Path(__file__).resolve().parents[1] / "grade/Inputs/matmul.txt"
TESTS = {"square": (16, 16, 16), "uneven": (33, 17, 50), "thin": (1, 70, 3), "large": (72, 96, 40)}
RUBRIC = """points: 40
deductions:
  error: 6
  warning: 4
  status: {each: 0.5, cap: 1}
  leak: {each: 0.5, cap: 1}
tests:
"""


class Student(NamedTuple):
    host: str
    kernel: str
    # Pairs of a text and what the student wrote in its place.
    edits: tuple[str, ...] = ()


RIGHT = {
    "plain": Student("malloc", "naive"),
    "plain-managed": Student("managed", "naive", ("16, 16", "32, 8")),
    "flat": Student("vector", "flat"),
    "flat-stream": Student("stream", "flat", ("255", "95", "256", "96")),
    "strided": Student("class", "strided"),
    "strided-double": Student("malloc", "strided", ("float sum", "double sum", "%.4f", "%e")),
    "tiled": Student("vector", "tiled"),
    "tiled-padded": Student("managed", "tiled", ("[TILE][TILE]", "[TILE][TILE + 1]")),
    "tiled-small": Student("stream", "tiled", ("TILE 16", "TILE 8")),
    "warps": Student("class", "warps"),
    "reduction": Student("malloc", "reduction", ("%.4f ", "%12.5f")),
    "atomic": Student("vector", "atomic"),
    "transposing": Student("managed", "transposing"),
    "coarse": Student("stream", "coarse"),
    "unchecked": Student("malloc", "tiled", ("CHECK(cudaGetLastError());", "", "CHECK(cu", "(cu")),
    "untidy": Student("vector", "coarse", ("check(cudaFree(d_B));", "")),
}
WRONG = {
    # These are wrong only in their answer.
    "assigns": Student("malloc", "naive", ("sum +=", "sum =")),
    "skips-last": Student("vector", "flat", ("i < k;", "i < k - 1;")),
    "integer-sum": Student("class", "strided", ("float sum", "int sum")),
    "column-major": Student("managed", "naive", ("b[i * n + col]", "b[col * k + i]")),
    "drops-a-tile": Student("stream", "tiled", ("(k + TILE - 1) / TILE", "k / TILE")),
    "half-a-warp": Student("class", "warps", ("offset = 16", "offset = 8")),
    "rounds": Student("malloc", "reduction", ("%.4f", "%.1f")),
    # These have a fault that shows in the source or in a run.
    "no-guard": Student("malloc", "naive", ("if (row < m && col < n) ", "")),
    "off-by-one": Student("vector", "flat", ("cell >= m * n", "cell > m * n")),
    "short-grid": Student("stream", "flat", ("(m * n + 255) / 256", "m * n / 256")),
    "one-barrier": Student("vector", "tiled", ("__syncthreads(); // before the next load", "")),
    "no-atomic": Student(
        "vector", "atomic", ("atomicAdd(&c[row * n + col], sum)", "c[row * n + col] += sum")
    ),
    "no-wait": Student("managed", "tiled", ("GPU(cudaDeviceSynchronize());", "")),
    "counts-elements": Student(
        "malloc", "coarse", ("hostC, devC, bytesC", "hostC, devC, rows * cols")
    ),
    "wrong-stride": Student("class", "naive", ("a[row * k + i]", "a[row * n + i]")),
    "swapped-grid": Student(
        "stream", "naive", ("grid((n + ", "grid((m + ", "x, (m + ", "x, (n + ")
    ),
}


def source_of(student: Student) -> str:
    _, *pieces = re.split(r"^//--- (.*)\n", PARTS_FILE.read_text(), flags=re.MULTILINE)
    parts = dict(zip(pieces[::2], pieces[1::2], strict=True))
    text = parts[f"host {student.host}"].replace("KERNEL\n", parts[f"kernel {student.kernel}"])
    for old, new in zip(student.edits[::2], student.edits[1::2], strict=True):
        assert old in text, (student, old)
        text = text.replace(old, new)
    return text


def write_matrices(file: Path, *matrices: list[list[float]]) -> None:
    file.write_text("".join(" ".join(map(str, row)) + "\n" for rows in matrices for row in rows))


def write_rubric(folder: Path) -> None:
    chance = random.Random(1)
    rubric = RUBRIC
    for name, (m, k, n) in TESTS.items():
        # Sums of these products are exact in any order.
        a = [[chance.randint(-9, 9) / 4 for _ in range(k)] for _ in range(m)]
        b = [[chance.randint(-9, 9) / 4 for _ in range(n)] for _ in range(k)]
        c = [[sum(row[i] * b[i][j] for i in range(k)) for j in range(n)] for row in a]
        write_matrices(folder / f"{name}.in", a, b)
        write_matrices(folder / f"{name}.out", c)
        rubric += (
            f"  - {{name: {name}, arguments: [{m}, {k}, {n}], stdin-file: {name}.in,"
            f" expect-file: {name}.out, tolerance: 1e-4, points: 7}}\n"
        )
    (folder / "rubric.yaml").write_text(rubric)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--device", required=True, choices=["gpu", "cpu"])
    parser.add_argument("students", nargs="*")
    options = parser.parse_intermixed_args()
    everyone = RIGHT | WRONG
    names = options.students or list(everyone)
    for name in names:
        (options.folder / "class" / name).mkdir(parents=True, exist_ok=True)
        (options.folder / "class" / name / "matmul.cu").write_text(source_of(everyone[name]))
    write_rubric(options.folder)
    command = "cuvet grade class --rubric rubric.yaml --output graded --fail-on never --device"
    subprocess.run([*command.split(), options.device], cwd=options.folder, check=True)

    entries = {entry["name"]: entry for entry in results_in(options.folder / "graded")}
    for name in names:
        entry = entries[name]
        failed = [test["name"] for test in entry.get("tests", []) if test["outcome"] != "passed"]
        print(f"{name:16} {entry['score']!s:5}", *failed, entry.get("counts"), *entry["reasons"])
    assert not any(entry["needs_review"] for entry in entries.values())
    assert {entry["run"]["device"] for entry in entries.values()} == {options.device}
    lowest = min(entries[name]["score"] for name in names if name in RIGHT)
    highest = max(entries[name]["score"] for name in names if name in WRONG)
    print(f"the right ones score at least {lowest}, and the wrong ones at most {highest}")
    assert highest < lowest


if __name__ == "__main__":
    main()
