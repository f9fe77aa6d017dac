"""Prints a folder of `cuvet grade` as lines for FileCheck, after checking that its files agree."""

import csv
import json
import sys
from pathlib import Path
from typing import Any


def results_in(folder: Path) -> list[dict[str, Any]]:
    results = json.loads((folder / "results.json").read_text())
    submissions: list[dict[str, Any]] = results["submissions"]
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    index = (folder / "index.html").read_text()
    expanded = [entry for entry in submissions for _ in entry["students"]]
    for entry, row in zip(expanded, rows, strict=True):
        assert row["status"] == entry["status"], row
        assert row.get("score", "") == ("" if entry["score"] is None else str(entry["score"])), row
        assert entry["needs_review"] == bool(entry["reasons"]) == (row["needs_review"] == "yes")
        assert entry["needs_review"] or entry["status"] == "analysed", entry
        assert not entry["needs_review"] or entry["score"] is None, entry
        for check in results["checks"]:
            count = sum(finding["check"] == check for finding in entry["findings"])
            assert row[check] == (str(count) if "counts" in entry else ""), (row, check)
        outcomes = {test["name"]: test["outcome"] for test in entry.get("tests", [])}
        for test in results.get("tests", []):
            assert row[f"test:{test}"] == outcomes.get(test, ""), (row, test)
        assert f'href="{row["feedback"]}"' in index
        assert (folder / row["feedback"]).with_suffix(".md").exists()
    assert len(list(folder.glob("students/*"))) == 2 * len(submissions)
    return submissions


def spell(finding: dict[str, Any]) -> str:
    cell = f":cell{finding['cell']}" if "cell" in finding else ""
    words = [f"{finding['check']}@{finding['path']}{cell}:{finding['line']}"]
    words += [finding["runtime"]] if "runtime" in finding else []
    words += [f"-{finding['deduction']}"] if "deduction" in finding else []
    return " ".join(words)


def main() -> None:
    for entry in results_in(Path(sys.argv[1])):
        words = [f"{entry['key']} ({entry['name']}):", entry["status"]]
        words += ["late"] * entry["late"]
        words += [f"score {entry['score']}"] * (entry["score"] is not None)
        words += [f"nolint {entry['nolint']}"] * (entry["nolint"] > 0)
        print(*words, f"[{' '.join(file['path'] for file in entry['files'])}]")
        for test in entry.get("tests", []):
            lost = [f"-{test['deduction']}"] if test.get("deduction") else []
            print("  test", test["name"], test["outcome"], *lost, test["findings"], test["reason"])
        for finding in entry["findings"]:
            print("  found", spell(finding))
        for finding in entry["starter_findings"]:
            print("  unclear" if finding["unclear"] else "  starter", spell(finding))
        for label, key in (("review", "reasons"), ("note", "notes")):
            for text in entry[key]:
                print(f"  {label}: {text}")
        for line in entry.get("run", {}).get("output", "").splitlines()[:20]:
            print("  printed:", line[:200])


if __name__ == "__main__":
    main()
