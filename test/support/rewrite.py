"""Rewrites programs of the corpus in ways that keep their meaning. The findings must stay."""

import argparse
import random
import re
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

from report import check
from tokens import is_code, tokens_of

CORPUS = Path(__file__).resolve().parents[1] / "corpus"
TYPES = {"int", "float", "double", "void", "char", "long", "bool", "size_t", "dim3", "cudaError_t"}
# Names that a library or the language gives a meaning to, and that programs also declare.
KEPT = {"main", "operator", "const", "volatile", "override", "noexcept", "unsigned"} | TYPES


def renamed(text: str, dice: random.Random) -> str:
    code = list(filter(is_code, tokens_of(text)))
    declared = {name for before, name in pairwise(code) if before in TYPES and name.isidentifier()}
    members = set(re.findall(r"(?:\.|->|::|#\s*\w+\s*<)\s*(\w+)|(\w+)\s*\([^;{]*\boverride", text))
    taken = KEPT | {name for pair in members for name in pair}
    names = sorted(name for name in declared - taken if not name.startswith("__"))
    fresh = {name: f"q{dice.randrange(10**6)}x{index}" for index, name in enumerate(names)}
    return re.sub(
        r"""^\s*#\s*(?:include|pragma).*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\w+""",
        lambda word: fresh.get(word[0], word[0]),
        text,
        flags=re.MULTILINE,
    )


def reformatted(text: str, dice: random.Random) -> str:
    """Each line keeps its statements, since a line has one finding of a check at most."""
    spaces = ["", "", " ", "\t", " /* ; { */ "]
    parts = [token + dice.choice(spaces) * is_code(token) for token in tokens_of(text)]
    return "".join(parts).replace(";\n", ";\n\n").replace("\n", "\r\n")


def moved(text: str, dice: random.Random) -> str:
    """The work of `main`, and the usual index of a thread, go into helpers."""
    index = "blockIdx.x * blockDim.x + threadIdx.x"
    helper = f"help{dice.randrange(10**6)}"
    text = text.replace(f"= {index};", f"= {helper}Index();")
    text = f"__device__ unsigned {helper}Index() {{ return {index}; }}\n{text}"
    main = re.search(r"int main\((void)?(int \w+, char ?\*.*?)?\)(?=\s*\{)", text)
    if not main or not re.search(r"return [^;]*;\s*\}\s*$", text):
        return text
    text = text.replace(main[0], main[0].replace("int main", f"static int {helper}"))
    arguments = "count, words" if main[2] else ""
    return f"{text}\nint main(int count, char **words) {{ return {helper}({arguments}); }}\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--count", type=int, default=40, help="of programs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cuvet", default="cuvet")
    options = parser.parse_args()

    dice = random.Random(options.seed)
    originals = {}
    for program in dice.sample(sorted(CORPUS.glob("*/*.cu")), options.count):
        folder = options.scratch.resolve() / f"{program.parent.name}-{program.stem}"
        (folder / ".git").mkdir(parents=True, exist_ok=True)
        text = program.read_text()
        (folder / "original.cu").write_text(text)
        for rewrite in (renamed, reformatted, moved):
            path = folder / f"{rewrite.__name__}.cu"
            path.write_bytes(rewrite(text, dice).encode())
            originals[path] = folder / "original.cu"
    report = check(options.cuvet, {*originals, *originals.values()})
    outcomes = {Path(file["path"]): Counter([file["status"]]) for file in report["files"]}
    for finding in report["findings"]:
        outcomes[Path(finding["path"])][f"{finding['severity']} {finding['check']}"] += 1
    changed = [path for path, original in originals.items() if outcomes[path] != outcomes[original]]
    for path in changed:
        print(f"{path}: {dict(outcomes[path])}, not {dict(outcomes[originals[path]])}")
    print(f"{len(originals)} rewritten, with {len(report['findings'])} findings in all")
    return int(bool(changed) or not report["findings"])


if __name__ == "__main__":
    sys.exit(main())
