"""Writes a class whose work would not build or launch, and one whose work only seems so."""

import json
from pathlib import Path

TALLY = (Path(__file__).parents[3] / "docs/examples/tally.cu").read_text()
GOOD = TALLY.replace("*out = ", "out[blockIdx.x * blockDim.x + threadIdx.x] = ")
KERNEL = GOOD.split("int main")[0]
LAUNCH = "    tally<<<8, 8>>>(deviceTickets);\n"
PART = GOOD.replace("int main()", "int run()")
MAIN = "int run();\nint main() { return run(); }\n"


def saying(statement, head=""):
    return head + GOOD.replace("    printf(", f"    {statement}\n    printf(")


def in_kernel(statement):
    return GOOD.replace("threadIdx.x;\n}", f"threadIdx.x;\n    {statement}\n}}")


def launching(text, head=""):
    return head + GOOD.replace(LAUNCH, text.replace("LAUNCH", LAUNCH) + "\n")


def cells(*sources):
    return json.dumps({"cells": [{"cell_type": "code", "source": text} for text in sources]})


broken = {
    "assert": saying("assert(tickets[0] == 0);"),
    "fstream": saying('std::ofstream file("a");', "#include <iostream>\n"),
    "header-error": {"a.cu": '#include "a.h"\n' + GOOD, "a.h": 'int limit = "ten";\n'},
    "header-misspelt": "#include <stdilb.h>\n" + GOOD,
    "header-own": '#include "globals.h"\n' + GOOD,
    "helper-error": {
        "a.cu": saying("show();", "void show();\n"),
        "show.cpp": "void show() {\n    int shown = 1\n}\n",
    },
    "iostream": saying("cout << 1;", "#include <vector>\nusing namespace std;\n"),
    "kernel-returns": in_kernel("return 0;"),
    "link-function": saying("show(tickets);", "void show(int *);\nvoid show(const float *) {}\n"),
    "link-variable": saying("tickets[0] = limit;", "extern int limit;\n"),
    "main-lacking": PART,
    "never-after-exit": launching("exit(0);\nLAUNCH"),
    "never-called": PART + "int main() {}\n",
    "never-if-false": launching("const bool onGpu = false;\nif (onGpu) LAUNCH"),
    "never-no-kernel": "int main() { return cudaDeviceSynchronize(); }\n",
    "never-second-program": {"a.cu": GOOD, "b.cu": launching("")},
    "shared": in_kernel("__shared__ int total = 0;"),
    "space": saying('\u3000puts("");'),
    "stdio": GOOD.replace("<cstdio>", "<cstdlib>"),
    "syntax": saying("int <b> = ;"),
}
sound = {
    "binding": "#include <pybind11/pybind11.h>\n" + PART,
    "by-lambda": launching(
        "std::function<void()> go = [&] { LAUNCH };\ngo();", "#include <functional>\n"
    ),
    "by-library": "#include <cublas_v2.h>\nint main() { cublasHandle_t handle; "
    "return cudaDeviceSynchronize() || cublasCreate(&handle); }\n",
    "by-makefile": {
        "a.cu": PART,
        "main.cpp": "int run();\nint main() {\n#ifdef ON_GPU\n    return run();\n#endif\n}\n",
        "Makefile": "all:\n\tnvcc -DON_GPU a.cu main.cpp\n",
    },
    "by-method": {
        "job.h": "struct Job { virtual int run() = 0; };\nJob *makeJob();\n",
        "main.cpp": '#include "job.h"\nint main() { return makeJob()->run(); }\n',
        "a.cu": '#include "job.h"\n'
        + PART
        + "struct Mine : Job { int run() { return ::run(); } };\n"
        + "Job *makeJob() { return new Mine; }\n",
    },
    "by-table": PART
    + "int (*table[])() = {run};\nint main(int n, char **) { return table[n](); }\n",
    "cells": {
        "lab.ipynb": cells("%%writefile a.cu\n" + PART, "%%writefile -a a.cu\n" + MAIN),
    },
    "course-headers": '#include <wb.h>\n#include "helper_cuda.h"\n#include "../common/book.h"\n'
    + saying("wbLog(TRACE, 1);"),
    "cpu-beside": {"a.cu": GOOD, "serial.cpp": "int main() {}\n"},
    "included-through": saying("std::string text(1, ' ');", "#include <sstream>\n"),
    "lambda-returns": in_kernel("[](int a) { return a; }(1);"),
    "library": "#include <hdf5.h>\n#include <opencv2/core.hpp>\n" + GOOD,
    "parts": {"a.cu": PART, "main.cpp": MAIN},
    "spaces-in-text": saying('puts("\u00a0"); // \u00a0\n#if 0\n\u00a0\n#include "gone.h"\n#endif'),
    "unused-declaration": "void later();\n" + GOOD,
}
# For a harness that the course keeps back.
stub = KERNEL.split("{\n")[0] + '{}\n#include "course.h"\nint run() { return 0; }\n'
filled = {"done": '#include "course.h"\n' + PART, "undone": KERNEL + "int run() { return 0; }\n"}

for folder, students in {"broken": broken, "sound": sound, "filled": filled}.items():
    for student, work in students.items():
        Path(folder, student).mkdir(parents=True)
        for name, text in (work if isinstance(work, dict) else {"a.cu": work}).items():
            Path(folder, student, name).write_text(text)
Path("starter").mkdir()
Path("starter/a.cu").write_text(stub)
