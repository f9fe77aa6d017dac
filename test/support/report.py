"""Runs cuvet for the test scripts."""

import json
import subprocess
from collections.abc import Iterable
from typing import Any


def check(cuvet: str, arguments: Iterable[object]) -> dict[str, Any]:
    """The JSON report of `cuvet check`."""
    command = [cuvet, "check", "--format", "json", *map(str, arguments)]
    run = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    report: dict[str, Any] = json.loads(run.stdout)
    if run.returncode != any(finding["severity"] != "hint" for finding in report["findings"]):
        raise SystemExit(f"exit status {run.returncode} does not match the findings")
    return report


def check_names(cuvet: str) -> set[str]:
    listing = subprocess.run([cuvet, "explain"], stdout=subprocess.PIPE, text=True, check=True)
    return {line.split()[0] for line in listing.stdout.splitlines()}
