"""Has cuvet and the compiler work out the same generated expressions, on the host and in a kernel.

cuvet shows each value as the index of an access that is out of bounds. Expressions whose behaviour
is undefined are found with UBSan, and left out.
"""

import argparse
import random
import subprocess
import sys
from pathlib import Path

from report import check

WIDTHS = ["char", "short", "int", "long"]
TYPES = ["bool", *(f"{sign} {width}" for sign in ("signed", "unsigned") for width in WIDTHS)]
EDGES = [0, 1, 2, 3, 7, 31, 32, 127, 128, 255, 65535, 2**31 - 1, 2**31, 2**32 - 1, 2**62]
OPERATORS = [*"+-*/%&|^<>", "<=", ">=", "==", "!=", "&&", "||"]
NAMES = "abcd"


def expression(dice: random.Random, depth: int) -> str:
    if depth == 0:
        literal = f"{dice.choice(EDGES)}{dice.choice(['', 'u', 'L'])}"
        return literal if dice.random() < 0.15 else dice.choice(NAMES)
    left, right = (expression(dice, dice.randrange(depth)) for _ in range(2))
    return dice.choice(
        [
            *(f"({left} {dice.choice(OPERATORS)} {right})" for _ in range(5)),
            f"({left} {dice.choice(['<<', '>>'])} ({right} & 15))",
            f"({dice.choice('-~!')} {left})",
            f"(({dice.choice(TYPES)}){left})",
            f"({dice.choice(NAMES)} ? {left} : {right})",
        ]
    )


def function(dice: random.Random, number: int) -> str:
    """Its result is positive, small enough for an index, and depends on all the bits."""
    body = "".join(
        f"{dice.choice(TYPES)} {name} = {dice.choice('+-')}{dice.choice(EDGES)}L; "
        for name in NAMES
    )
    body += f"{dice.choice(NAMES)} {dice.choice('+-*&|^')}= {expression(dice, 2)}; "
    body += f"unsigned long r = {expression(dice, 4)}; return r % 1000000007 + 1;"
    return f"BOTH long f{number}() {{ {body} }}\n"


def compiled_values(functions: list[str], scratch: Path) -> dict[int, int]:
    """Each is worked out in a process of its own, which undefined behaviour ends."""
    calls = "".join(
        f'if (!fork()) return printf("{n} %ld\\n", f{n}()); wait(0);\n'
        for n in range(len(functions))
    )
    headers = "#include <cstdio>\n#include <sys/wait.h>\n#include <unistd.h>\n"
    source, program = scratch / "values.cpp", scratch / "values"
    source.write_text(f"{headers}{''.join(functions)}int main() {{\n{calls}}}\n")
    flags = ["-w", "-DBOTH=", "-fsanitize=undefined", "-fsanitize-trap=all"]
    subprocess.run(["clang++-22", *flags, source, "-o", program], check=True)
    lines = subprocess.check_output([program], text=True).splitlines()
    return {int(number): int(value) for number, value in map(str.split, lines)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cuvet", default="cuvet")
    options = parser.parse_args()

    dice = random.Random(options.seed)
    options.scratch.mkdir(parents=True, exist_ok=True)
    functions = [function(dice, number) for number in range(options.count)]
    values = compiled_values(functions, options.scratch)
    lines = ["#define BOTH __host__ __device__\n"]
    wanted: dict[int, int] = {}
    for number, value in values.items():
        wanted |= {len(lines) + 2: value, len(lines) + 3: value}
        lines += [
            functions[number],
            f"__global__ void k{number}(char *p) {{ p[f{number}()] = 0; }}\n",
            f"__global__ void g{number}(char *p, long i) {{ p[i] = 0; }}\n",
            f"void h{number}() {{ char *p, *q; cudaMalloc(&p, 1); cudaMalloc(&q, 1); "
            f"k{number}<<<1, 1>>>(p); g{number}<<<1, 1>>>(q, f{number}()); }}\n",
        ]
    source = options.scratch / "values.cu"
    source.write_text("".join(lines))
    report = check(options.cuvet, [source, "--disable", "all", "--enable", "out-of-bounds"])
    found = {f["line"]: f["witness"]["touches"][0]["first"] for f in report["findings"]}
    wrong = [line for line, value in wanted.items() if found.get(line) != value]
    for line in wrong:
        print(f"{source}:{line}: {found.get(line)}, not {wanted[line]}")
    print(f"{len(values)} of {options.count} expressions are defined; {len(wrong)} results differ")
    return int(bool(wrong) or len(values) < options.count / 2)


if __name__ == "__main__":
    sys.exit(main())
