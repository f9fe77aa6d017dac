"""Damages the corpus as unfinished work is damaged. No file may crash or hang the analysis."""

import argparse
import random
import shutil
import sys
from collections import Counter
from pathlib import Path

from report import check
from tokens import is_code, tokens_of

CORPUS = Path(__file__).resolve().parents[1] / "corpus"


def damaged(text: str, dice: random.Random) -> str:
    way = dice.choice(["truncate", "tokens", "lines", "swap"])
    if way == "truncate":
        return text[: dice.randrange(len(text))]
    parts = text.splitlines(keepends=True) if way == "lines" else tokens_of(text)
    places = [index for index, part in enumerate(parts) if is_code(part)]
    for place in dice.sample(places, dice.randint(1, 3)):
        alike = [i for i in places if parts[i][:1].isalnum() == parts[place][:1].isalnum()]
        parts[place] = parts[dice.choice(alike)] if way == "swap" else ""
    return "".join(parts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path, help="a folder to fill; the failures stay in it")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cuvet", default="cuvet")
    options = parser.parse_args()

    dice = random.Random(options.seed)
    programs = sorted(CORPUS.glob("*/*.cu"))
    paths = [options.scratch / f"{number}/a.cu" for number in range(options.count)]
    for path in paths:
        # Each is a project of its own.
        (path.parent / ".git").mkdir(parents=True, exist_ok=True)
        path.write_text(damaged(dice.choice(programs).read_text(), dice))
    files = check(options.cuvet, ["--enable", "all", *paths])["files"]
    for file in files:
        if file["status"] == "skipped":
            print(file["path"], *file["reasons"])
        else:
            shutil.rmtree(Path(file["path"]).parent)
    statuses = Counter(file["status"] for file in files)
    print(dict(statuses))
    return int(statuses["skipped"] > 0 or len(files) != options.count)


if __name__ == "__main__":
    sys.exit(main())
