"""Each check's page has a wrong example that draws just that check, and a quiet right one."""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from report import check_names

from gpu import output_of

docs, scratch, command = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
# A project of its own, so that no other test's files are linked in.
(scratch / ".git").mkdir(exist_ok=True)
made = check_names("cuvet")
if command == "confirm":
    made = set(re.findall(r"\[`([a-z-]+)`\].* R \|", (docs.parent / "README.md").read_text()))
    assert "call-failed" in made


def try_page(name):
    page = (docs / "checks" / f"{name}.md").read_text()
    for heading, wanted in (("Wrong", {name} & made), ("Right", set())):
        if command == "confirm" and heading == "Wrong" and name not in made:
            continue
        source = scratch / f"{name}-{heading}.cu"
        code = re.search(rf"## {heading}\n\n```cuda\n(.*?)```", page, re.DOTALL)[1]
        # Library code cannot be run by itself.
        if command == "confirm" and "int main(" not in code:
            continue
        source.write_text(code)
        options = ["--format", "json", "--enable", name]
        report = json.loads(output_of(["cuvet", command, *options, source]).stdout)
        assert report["files"][0]["status"] == "analysed", report
        assert [finding["check"] for finding in report["findings"]] == list(wanted), report
        assert all(f.get("runtime", "confirmed") == "confirmed" for f in report["findings"]), report


with ThreadPoolExecutor(8) as pool:
    list(pool.map(try_page, check_names("cuvet")))
