"""Exports the sources of the projects of real_code.tsv, each at its commit, as OUTPUT/SET/NAME.

CLONES holds a clone of each GitHub repository OWNER/NAME, as OWNER+NAME. They are only read.
"""

import argparse
import csv
import re
import subprocess
from pathlib import Path

SOURCE = re.compile(
    r"(\.(cu|cuh|h|hpp|hh|cpp|cc|c|cxx|inl|inc|ipynb|mk)"
    r"|[mM]akefile[^/]*|make\.config|CMakeLists\.txt|setup\.py)$"
)


def rows_of(table: str) -> list[dict[str, str]]:
    with Path(__file__).with_name(table).open() as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def export(clones: Path, repository: str, commit: str, folders: str, output: Path) -> None:
    """The output is a repository of its own, so cuvet looks no further for its headers."""
    clone = clones / repository.replace("/", "+")
    if not clone.is_dir():
        raise SystemExit(f"first run: git clone --bare https://github.com/{repository} {clone}")
    git = ["git", "-C", str(clone), "--literal-pathspecs"]
    listing = [*git, "ls-tree", "-rz", "--name-only", commit, "--", *folders.split()]
    names = filter(SOURCE.search, subprocess.check_output(listing, text=True).split("\0"))
    archive = subprocess.check_output([*git, "archive", commit, "--", *names])
    subprocess.run(["git", "init", "-q", output], check=True)
    subprocess.run(["tar", "-xC", output], input=archive, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    for row in rows_of("real_code.tsv"):
        output = options.output / row["set"] / row["repository"].replace("/", "+")
        if not output.exists():
            export(options.clones, row["repository"], row["commit"], row["folders"], output)


if __name__ == "__main__":
    main()
