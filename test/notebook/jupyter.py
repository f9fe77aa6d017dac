"""Runs the manual's cells, and some others, in a Jupyter kernel."""

import re
import sys
from pathlib import Path

import nbformat
from jupyter_client.manager import start_new_kernel

setup, faulty = re.findall(r"(?ms)^```ipython\n(.*?)^```", Path(sys.argv[1]).read_text())
manager, kernel = start_new_kernel(startup_timeout=120, stderr=sys.stderr)
notebook = nbformat.v4.new_notebook()


def run(source, status="ok", stop_at=None):
    """Gives what the cell printed, and its report as text and as HTML."""
    printed, shown = "", {}

    def hear(message):
        nonlocal printed
        content = message["content"]
        printed += content.get("text", "")
        shown.update(content.get("data", {}))
        if stop_at and stop_at in content.get("text", ""):
            manager.interrupt_kernel()

    reply = kernel.execute_interactive(source, output_hook=hear, timeout=300)["content"]
    assert reply["status"] == status, (source, reply, printed, shown)
    notebook.cells.append(nbformat.v4.new_code_cell(source))
    return printed, shown.get("text/plain"), shown.get("text/html")


try:
    run(re.sub("%pip .*", "", setup) + "size = 4")

    printed, text, page = run(faulty)
    assert printed == "3 squared is 9\n", printed
    assert text.startswith("cell.cu:6:5: error: 'out[i]' writes past"), text
    assert "<mark>out[i]</mark>" in page and "<svg" in page and "at cell.cu, line 6" in page
    assert "<b>On the CPU device:</b> confirmed" in page

    printed, text, page = run(faulty.replace("out[i]", "if (i < 10) out[i]"))
    assert "no findings: a clean run" in page and "yes, proved" in page and "<svg" not in page

    run('%%writefile greeting.h\n#define GREETING "<b>héllo</b>"')
    printed, _, _ = run(
        "%%cuvet -D SIZE={size} -- \"two words\" '$HOME;'\n"
        '#include <cstdio>\n#include "greeting.h"\n'
        "int main(int, char **v) {\n"
        '  printf("%s %d %s %s", GREETING, SIZE, v[1], v[2]); cudaFree(0); }'
    )
    assert printed == "<b>héllo</b> 4 two words $HOME;", printed

    printed, text, page = run(
        "%%cuvet check -- -DSIZE=4\n// <script>\n"
        "__global__ void k() { __shared__ int a[SIZE]; a[threadIdx.x] = 1; }\n"
        "void f() { k<<<1, 5>>>(); } // NOLINT(status)"
    )
    assert "cell.cu:3:47: error" in text and "runtime:" not in text, text
    assert "// &lt;script&gt;" in page and "<script>" not in page

    printed, text, _ = run("%%cuvet\nint main() { return oops; }", "error")
    assert re.search(r"(?m)^cell\.cu:2:.*oops", printed) and text is None, printed
    assert "unknown option '--oops'" in run("%%cuvet --oops\nint main() {}", "error")[0]
    assert "cannot change a cell" in run("%%cuvet check --fix\nint main() {}", "error")[0]
    assert "No closing quotation" in run("%%cuvet 'oops\nint main() {}", "error")[0]

    printed, _, _ = run(
        "%%cuvet --timeout 1000\n#include <cstdio>\n#include <unistd.h>\n"
        'int main() { printf("%d waits\\n", getpid()); pause(); }',
        "error",
        stop_at="waits",
    )
    assert not Path("/proc", printed.split()[0]).exists()
    printed, _, _ = run(
        "%%cuvet\n#include <cstdio>\n"
        'int main() { for (int i = 0; i < 99999; i++) printf("%d\\n", i); cudaFree(0); }'
    )
    assert len(printed) < 110_000 and "left out" in printed and printed.endswith("99998\n")
    assert run("print(size)")[0] == "4\n"
finally:
    manager.shutdown_kernel(now=True)
nbformat.write(notebook, "lab.ipynb")
