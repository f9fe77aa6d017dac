"""Runs `cuvet confirm` on each source, or replays its recording. The findings must be exactly those
that `// expect: CHECK[=VERDICT]...` marks; the verdict is `confirmed` unless one is given.
"""

import argparse
import json
import os
import re
import sys
import tempfile
from pathlib import Path

from report import check_names

from gpu import output_of, read_recordings, write_recordings


def marks_of(source: Path, known: set[str]) -> set[tuple[int, str, str]]:
    return {
        (number, name, verdict or "confirmed")
        for number, line in enumerate(source.read_text().splitlines(), start=1)
        if (mark := re.search(r"// expect: (.*)", line))
        for name, _, verdict in (word.partition("=") for word in mark[1].split())
        if name in known
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="of the file of recordings")
    parser.add_argument("sources", type=Path, nargs="+", help="all in one folder")
    parser.add_argument("--replay", type=Path, help="the folder of recordings, to use no GPU")
    options = parser.parse_args()
    known = check_names("cuvet")
    folder = options.sources[0].resolve().parent
    failures = 0
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if options.replay:
            read_recordings(options.replay / f"{options.name}.events", scratch)
        for source in options.sources:
            recording = scratch / f"{source.stem}.events"
            if options.replay:
                result = output_of(["replay", recording, source.name], folder)
            else:
                command = ["cuvet", "confirm", "--format", "json", source.name]
                result = output_of(command, folder, CUVET_RECORD=str(recording))
            findings = json.loads(result.stdout)["findings"] if result.stdout else None
            found = {(f["line"], f["check"], f["runtime"]) for f in findings or []}
            if findings is None or found != marks_of(source, known):
                failures += 1
                print(f"{source} differs in {found ^ marks_of(source, known)}")
                print(result.stdout, result.stderr)
        if (kept := os.environ.get("RECORDINGS")) and not options.replay:
            write_recordings(scratch, folder, Path(kept) / f"{options.name}.events")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
