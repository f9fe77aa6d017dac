"""expect.py FILE [OPTION...]: cuvet must report exactly the lines that `// expect: CHECK...` marks.

The file must also be fully analysed. `// hint: CHECK` marks count with `--enable performance`.
A mark such as `// bounds: proved races: sampled` on a kernel's first line must fit its account.
"""

import re
import sys
from pathlib import Path

from report import check


def main() -> int:
    source = Path(sys.argv[1])
    kinds = "expect|hint" if "performance" in sys.argv else "expect"
    marked = {
        (number, name.partition("=")[0])
        for number, line in enumerate(source.read_text().splitlines(), start=1)
        if (mark := re.search(rf"// (?:{kinds}): (.*)", line))
        for name in mark[1].split()
    }
    report = check("cuvet", sys.argv[1:])
    found = {(f["line"], f["check"]): f["message"] for f in report["findings"]}
    problems = [f"line {line}: missed {name}" for line, name in sorted(marked - found.keys())]
    problems += [f"line {key[0]}: {found[key]}" for key in sorted(found.keys() - marked)]
    problems += [reason for file in report["files"] for reason in file["reasons"]]
    accounts = {kernel["line"]: kernel for kernel in report["kernels"]}
    for number, line in enumerate(source.read_text().splitlines(), start=1):
        for what, wanted in re.findall(r"\b(bounds|races): (\w+)", line.partition("//")[2]):
            if "CHECK" not in line and accounts.get(number, {}).get(what) != wanted:
                problems.append(f"line {number}: {what} not {wanted}: {accounts.get(number)}")
    for problem in problems:
        print(f"{source}: {problem}")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
