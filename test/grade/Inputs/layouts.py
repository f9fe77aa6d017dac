"""Writes a small class in each of the ways that course systems and students have."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "support"))
from classroom import notebook, tarred, zipped

BAD = (Path(__file__).parents[3] / "docs/examples/tally.cu").read_bytes()
GOOD = BAD.replace(b"*out = ", b"out[blockIdx.x * blockDim.x + threadIdx.x] = ")
KERNEL, MAIN = BAD.split(b"\nint main")
MAIN = b'#include "tally.cuh"\nint main' + MAIN
SECOND = GOOD.replace(b"tally", b"count")
OTHER = b"__global__ void other(float *values, int count) { values[threadIdx.x] = count; }\n"


def cell(source):
    return {"cell_type": "code", "source": "%%writefile a.cu\n" + source.decode()}


def write(folder, files):
    for name, contents in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(contents)


canvas = {
    "ann_101_9001_main-2.cu": MAIN,
    "ann_101_9002_tally-1.cuh": KERNEL,
    "bob_LATE_102_9003_my_main.cu": BAD,
    "bob_LATE_102_9010_my_main-1.cu": GOOD,
    "cy_103_9004_part-1.cu": BAD,
    "cy_103_9005_part-2.cu": OTHER,
    "dee_104_9006_main.cu": MAIN.replace(b"tally.cuh", b"step-1.cuh"),
    "dee_104_9007_step-1.cuh": KERNEL,
    "eve_105_text.html": b"<p>I was ill</p>",
    "fay_106_9008_hw-1.zip": zipped({"hw/code.tgz": tarred({"a/b.cu": BAD})}),
    "fay_107_9009_hw.tar-1.gz": tarred({"b.cu": GOOD}),
    "gus_108_9011_a-1.cu": BAD,
    "gus_108_9012_a-2.cu": GOOD,
    "hal_110_9014_a.cu": BAD,
    "hal_110_9015_a (1).cu": GOOD,
    "ida_111_9016_main.cu": BAD,
    "ida_111_9017_main-1.cu": SECOND,
    "jo_112_9018_hw.zip": zipped({"a.cu": BAD}),
    "jo_112_9019_hw-1.zip": zipped({"a.cu": GOOD}),
    "kim_113_9020_main.cu": MAIN,
    "kim_113_9021_tally.cuh": OTHER,
    "kim_113_9022_tally-1.cuh": KERNEL,
    "lee_114_9023_old.cu": BAD,
    "lee_114_9024_second.cu": SECOND,
    "李雷_109_9013_作业.cu": BAD,
    "__MACOSX/._ann_101_9001_main-2.cu": b"\0",
}
Path("canvas.zip").write_bytes(zipped(canvas))

anonymous = {
    "anon_aB3dE_9001_main.cu": MAIN,
    "anon_aB3dE_9002_tally.cuh": KERNEL,
    "LATE_anon_12345_9003_a.cu": GOOD,
    "anon_Zz9Zz_text.html": b"<p>I was ill</p>",
}
Path("anonymous.zip").write_bytes(zipped(anonymous))

groups = {
    "ann_4711_9000_20260101_a.cu": GOOD,
    "group_7_207_9001_main.cu": MAIN,
    "group_7_207_9002_tally.cuh": KERNEL,
    "group_8_208_9003_a.cu": GOOD,
    "group_9_LATE_209_9004_a.cu": GOOD,
}
Path("groups.zip").write_bytes(zipped(groups))

moodle = {
    "Ann Ångström_11_assignsubmission_file/main.cu": BAD,
    "Ann Ångström_11_assignsubmission_onlinetext/onlinetext.html": b"hello",
    "Боб_12_assignsubmission_file_/lab.ipynb": notebook(BAD),
    "Cy O'Hara_13_assignsubmission_file_main.cu": MAIN,
    "Cy O'Hara_13_assignsubmission_file_tally.cuh": KERNEL,
}
Path("moodle.zip").write_bytes(
    zipped({f"course-hw1/{name}": text for name, text in moodle.items()})
)

index = """---
submission_1:
  :submitters:
  - :name: Ann Lee
    :sid: '007'
    :email: ann@example.invalid
  - :name: "Bo \\u017Dal"
    :sid:
    :email: bo@example.invalid
  :created_at: &1 2026-01-01 10:00:00.000000000 Z
  :results:
    output: |
      text
  :history:
  - :submitters:
    - :name: Earlier Partner
    :created_at: *1
submission_2:
  :submitters:
  - :name: Cy
submission_3:
  :submitters:
  - :name: Nothing Sent
"""
export = {
    "submission_metadata.yml": index.encode(),
    "submission_1/a.cu": BAD,
    "submission_2/a.cu": GOOD,
}
Path("gradescope.zip").write_bytes(
    zipped({f"assignment_5_export/{n}": t for n, t in export.items()})
)

write(
    "plain",
    {
        "ann.cu": BAD,
        "ann.pdf": b"%PDF",
        "Ann/src/main.cu": GOOD,
        "backup/main.cu": BAD,
        "backup/first/main.cu": b"// first try\n" + BAD,
        "backup/build/CMakeFiles/id.cu": b"not code",
        "blank/main.cu": b"// to do\nint main() {}\n",
        "cut.zip": zipped({"a.cu": BAD})[:-30],
        "half/a.cu": GOOD,
        "half/rest.zip": b"no archive",
        "hw_1_2_bob.cu": GOOD,
        "hw_1_2_cy.cu": BAD,
        "notes/lab.ipynb": json.dumps({"cells": 1, "text": "__global__"}).encode(),
        "rewritten/lab.ipynb": json.dumps({"cells": [cell(BAD), cell(GOOD)]}).encode(),
        "section/ann_101_9001_a.cu": GOOD,
        "section/bob_102_9002_a.cu": GOOD,
        "stray/a.cu": GOOD,
        "stray/report.txt": GOOD,
        "stray/part2.txt": OTHER,
        "text/main.cu.txt": b"\xef\xbb\xbf" + BAD.replace(b"\n", b"\r\n"),
        "unfinished/a.cu": BAD.replace(b"tickets[63]);", b"tickets[63];"),
        "wide/a.cu": BAD.decode().encode("utf-16"),
        "windows.zip": zipped({"hw\\main.cu": MAIN, "hw\\inc\\tally.cuh": KERNEL}),
        ".DS_Store": b"\0",
    },
)
Path("plain/nothing").mkdir()
