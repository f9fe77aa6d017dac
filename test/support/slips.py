"""slips.py SCRATCH: a typing slip in a correct program draws no finding beside the parse error.

Each of the corpus's correct programs loses or gains one token. Those that then do not parse count.
It fails for a finding beside an error of syntax. Other errors are only counted, since a misspelt
name is guessed at as a missing header's would be, and a changed type may cause a real fault.
"""

import argparse
import random
import re
import sys
from pathlib import Path

from report import check
from tokens import is_code, tokens_of

STRAYS = [";", ")", "(", "}", "{", "]", ",", "=", ".", "'", "int", "oops"]
SYNTAX = re.compile(r"parse: (expected|extraneous|unterminated|invalid suffix|function definition)")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    sources = sorted(Path(__file__).parents[1].glob("corpus/*/fixed.cu"))
    slips = {}
    for number in range(options.count):
        source = chance.choice(sources)
        parts = tokens_of(source.read_text())
        at = chance.choice([i for i, p in enumerate(parts) if is_code(p)])
        was = parts[at]
        parts[at] = chance.choice(["", "", was + "x", f"{was} {chance.choice(STRAYS)} "])
        path = options.scratch / str(number) / "a.cu"
        (path.parent / ".git").mkdir(parents=True, exist_ok=True)
        path.write_text("".join(parts))
        line = "".join(parts[:at]).count("\n") + 1
        slips[str(path)] = f"{source.parent.name}:{line}: {was!r} became {parts[at]!r}"
    report = check("cuvet", slips)
    broken = {
        file["path"]: reason
        for file in report["files"]
        for reason in reversed(file["reasons"])
        if "does not parse" in reason
    }
    false = {f["path"]: f for f in report["findings"] if f["path"] in broken}
    for path, finding in false.items():
        print(f"{path} ({slips[path]})\n  {broken[path]}")
        print(f"  line {finding['line']}: {finding['message']}")
    syntax = {path for path, reason in broken.items() if SYNTAX.search(reason)}
    for kind, paths in ("syntax", syntax), ("names or types", broken.keys() - syntax):
        print(f"{len(paths)} have an error of {kind}; {len(paths & false.keys())} draw a finding")
    return bool(syntax & false.keys()) or not syntax


if __name__ == "__main__":
    sys.exit(main())
