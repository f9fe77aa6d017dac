"""Each check's page has a wrong example that draws just that check, and a quiet right one."""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from report import check, check_names

docs, scratch = map(Path, sys.argv[1:])
for name in check_names("cuvet"):
    page = (docs / "checks" / f"{name}.md").read_text()
    for heading, wanted in (("Wrong", [name]), ("Right", [])):
        source = scratch / f"{name}-{heading}.cu"
        source.write_text(re.search(rf"## {heading}\n\n```cuda\n(.*?)```", page, re.DOTALL)[1])
        report = check("cuvet", [source])
        assert report["files"][0]["status"] == "analysed", report
        assert [finding["check"] for finding in report["findings"]] == wanted, report
