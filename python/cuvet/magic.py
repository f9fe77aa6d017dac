"""The cell magic, which hands a cell to the program and shows what comes back."""

from __future__ import annotations

import codecs
import os
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from IPython.core.error import UsageError
from IPython.display import publish_display_data

COULD_NOT_DO_ITS_JOB = 2
# A browser stalls on much more. Of the rest, the end is kept, which has cuvet's own errors.
FIRST_CHARACTERS = 100_000
LAST_CHARACTERS = 2_000


class CellFailed(Exception):
    """The cell was not checked, or not run to its end. The reason stands above it."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def cuvet(line: str, cell: str) -> None:
    """Checks this cell's CUDA program, runs it, and shows the findings.

    %%cuvet [OPTIONS] [SOURCE...] [-- ARGUMENTS]     as 'cuvet confirm'
    %%cuvet check [OPTIONS] [-- COMPILER FLAGS]      as 'cuvet check': nothing is run
    """
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise UsageError(f"cannot read the options of %%cuvet: {error}") from None
    if "--fix" in words and "--dry-run" not in words:
        raise UsageError("cuvet cannot change a cell; '--fix --dry-run' shows what to change")
    with tempfile.TemporaryDirectory(prefix="cuvet-cell-") as folder:
        source, text, page = (Path(folder, name) for name in ("cell.cu", "report", "report.html"))
        # The magic is the cell's first line.
        source.write_text("\n" + cell, encoding="utf-8")
        ours = [str(source), "--output", str(text), "--html", str(page)]
        # An #include finds the files beside the notebook.
        include = ["-I", "."]
        if words[:1] == ["check"]:
            arguments = ["check", *ours, *words[1:], *([] if "--" in words else ["--"]), *include]
        else:
            arguments = ["confirm", *ours, *include, *words]
        hidden = folder + os.sep
        # As in a terminal, each line shows at once, and is not lost if the program is stopped.
        status = run(["stdbuf", "--output=L", find_program(), *arguments], hidden)
        forms = {
            kind: file.read_text(encoding="utf-8").replace(hidden, "")
            for kind, file in (("text/plain", text), ("text/html", page))
            if file.exists()
        }
    if forms:
        publish_display_data(forms)  # type: ignore[no-untyped-call]
    if not 0 <= status < COULD_NOT_DO_ITS_JOB:
        raise CellFailed("cuvet could not finish this cell; the reason is above")


def find_program() -> str:
    """A kernel's PATH often lacks the folder in which pip has put the program."""
    folders = [sysconfig.get_path("scripts"), sysconfig.get_path("scripts", "posix_user")]
    program = shutil.which("cuvet", path=os.pathsep.join(folders + os.get_exec_path()))
    if program is None:
        raise UsageError(f"the program 'cuvet' is neither in {folders[0]} nor on the PATH")
    return program


def run(command: list[str], hidden: str) -> int:
    """Prints the command's output as it comes, without the text `hidden`."""
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    shown, left_out, last = 0, 0, ""
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        assert process.stdout
        try:
            while piece := os.read(process.stdout.fileno(), 1 << 16):
                text = decoder.decode(piece).replace(hidden, "")
                room = FIRST_CHARACTERS - shown
                print(text[:room], end="")
                shown += len(text[:room])
                left_out += len(text[room:])
                last = (last + text[room:])[-LAST_CHARACTERS:]
        except KeyboardInterrupt:
            # cuvet stops the program, and then removes what it built.
            process.terminate()
            process.communicate()
            raise
    if left_out > len(last):
        print(f"\n[cuvet left out {left_out - len(last)} characters]")
    print(last, end="")
    return process.returncode
