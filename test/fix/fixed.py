"""Fixes a copy of a file, and compares that with its marks: fixed.py FILE SCRATCH.

A line that ends in `// becomes: TEXT` must become TEXT, with `\\n` for each new line. The mark
itself is taken out first, and every other line must stay as it is. A line that ends in
`// stays` must have a finding that offers no fix. The result must compile, also with NDEBUG.
"""

import json
import shutil
import subprocess
import sys
from difflib import unified_diff
from pathlib import Path

source, scratch = Path(sys.argv[1]), Path(sys.argv[2])
shutil.rmtree(scratch, ignore_errors=True)
shutil.copytree(source.parent / "Inputs", scratch)
# A project of its own, so that the search for callers ends here.
subprocess.run(["git", "init", "-q", scratch], check=True)
pairs = [line.partition(" // becomes: ") for line in source.read_text().splitlines()]
before = "".join(f"{line}\n" for line, _, _ in pairs)
wanted = "".join(
    line[: len(line) - len(line.lstrip())].join(
        ["", *(f"{part}\n" for part in (new or line.lstrip()).split(" \\n "))]
    )
    for line, _, new in pairs
)
copy = scratch / source.name
copy.write_text(before)


def report_as(form):
    command = ["cuvet", "check", "--format", form, "--fail-on", "never", copy]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


findings = report_as("json")["findings"]
offers = ["fixes" in result for result in report_as("sarif")["runs"][0]["results"]]
assert offers == [finding["fixable"] for finding in findings]
unfixable = {finding["line"] for finding in findings if not finding["fixable"]}
staying = {number for number, (line, _, _) in enumerate(pairs, 1) if line.endswith("// stays")}
assert staying <= unfixable, staying - unfixable
for attempt in ("first", "second"):
    command = ["cuvet", "check", "--fix", "--fail-on", "never", "--strict", copy]
    report = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    found = copy.read_text()
    assert found == wanted, "".join(unified_diff(wanted.splitlines(True), found.splitlines(True)))
    assert "--fix can mend" not in report, report
    assert "were not fixed" not in report, report
    assert (": fixed: " in report) == (attempt == "first"), report
if shutil.which("nvcc"):
    for flag in ["-UNDEBUG", "-DNDEBUG"] if "NDEBUG" in before else ["-UNDEBUG"]:
        subprocess.run(["nvcc", "-w", flag, "-c", copy, "-o", scratch / "fixed.o"], check=True)
