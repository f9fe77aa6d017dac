"""first_steps.py PAGE: does what the page says, in the current folder and on the CPU device.

A `cuda` block is the program, a `diff` block an edit of it, and a `console` block has commands
with all that they print. There, `...` stands for the rest of a line, or for any lines.
"""

import re
import subprocess
import sys
from pathlib import Path

program = Path("twice.cu")
for language, block in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", Path(sys.argv[1]).read_text()):
    if language == "cuda":
        program.write_text(block)
    elif language == "diff":
        old, new = (line[1:] for line in block.splitlines())
        assert old in program.read_text(), old
        program.write_text(program.read_text().replace(old, new))
    else:
        assert language == "console", block
        for step in re.split(r"(?m)^\$ ", block)[1:]:
            command, shown = step.split("\n", 1)
            printed = subprocess.getoutput(command) + "\n"
            pattern = re.sub(r"(?m)^\\\.\\\.\\\.\\\n", r"(?s:.*)", re.escape(shown))
            assert re.fullmatch(pattern.replace(r"\.\.\.", ".*"), printed), (command, printed)
