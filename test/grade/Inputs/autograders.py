import json
from pathlib import Path

# The keys that the two specifications name.
GRADESCOPE = (
    {
        "score",
        "output",
        "output_format",
        "test_output_format",
        "test_name_format",
        "extra_data",
        "tests",
    },
    {"score", "max_score", "status", "name", "output"},
)
PRAIRIELEARN = (
    {"gradable", "score", "message", "format_errors", "tests"},
    {"name", "points", "max_points", "output"},
)


def read(name):
    pair = []
    for system, (keys, test_keys) in (("gradescope", GRADESCOPE), ("prairielearn", PRAIRIELEARN)):
        results = json.loads(Path(f"{name}.{system}").read_text())
        assert results.keys() <= keys and all(
            t.keys() <= test_keys for t in results.get("tests", [])
        )
        pair.append(results)
    assert {pair[0][key] for key in GRADESCOPE[0] if key.endswith("_format")} == {"text"}
    return pair


gradescope, prairielearn = read("tested")
shown = [(t["name"], t["status"], t.get("score"), t.get("max_score")) for t in gradescope["tests"]]
assert shown == [("cuvet", "passed", 10, 10), ("one", "passed", 2, 2), ("uneven", "failed", 0, 8)]
assert gradescope["score"] == 12 and prairielearn["score"] == 0.6
assert [(t["points"], t["max_points"]) for t in prairielearn["tests"]] == [(10, 10), (2, 2), (0, 8)]
for part in ("Arguments: 300", "0.25 0.5", "line 257: it printed '64.25', where '128.5' is"):
    assert all(part in system["tests"][2]["output"] for system in (gradescope, prairielearn)), part

gradescope, prairielearn = read("right")
assert gradescope["score"] == 20 and [test["status"] for test in gradescope["tests"]] == ["passed"]
assert prairielearn["gradable"] and prairielearn["score"] == 1

gradescope, prairielearn = read("wrong")
first, finding = gradescope["tests"]
assert (gradescope["score"], first["score"], first["max_score"]) == (16, 16, 20)
assert (finding["name"], finding["status"]) == ("1. out-of-bounds", "failed")
for part in ("solve.cu, line 4", "// <b>", "| 999 || 1000 |", "Why it is wrong", "How to mend it"):
    assert part in finding["output"] and part in prairielearn["tests"][1]["output"], part
assert prairielearn["score"] == 0.8 and sum(test["points"] for test in prairielearn["tests"]) == 16

gradescope, prairielearn = read("empty")
assert gradescope["score"] == 0 and gradescope["extra_data"]["needs_review"]
assert "it has no files" in gradescope["tests"][0]["output"]
assert not prairielearn["gradable"] and "score" not in prairielearn
assert "it has no files" in prairielearn["message"]

gradescope, prairielearn = read("bare")
assert (
    gradescope["score"] == prairielearn["score"] == 0 and "max_score" not in gradescope["tests"][0]
)
assert "Why it is wrong" in str(gradescope) and "atomic" not in str([gradescope, prairielearn])
