"""tidy.py BUILD [OPTION...] < FILES: clang-tidy on each file that it has not passed as it is.

A pass is remembered by the contents of all that the build read for the file, its flags, the options
and the linter, but not by the checkout's place. BUILD must be up to date.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LINTER = "clang-tidy-22"
KEPT_SECONDS = 30 * 24 * 3600
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "cuvet-tidy")


def output(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def inputs_by_source(build: Path) -> dict[Path, set[Path]]:
    """Ninja lists each object's inputs below it, and has them relative if ccache made them so."""
    resolve = functools.cache(lambda name: (build / name).resolve())
    found: dict[Path, set[Path]] = {}
    for record in output("ninja", "-C", build, "-t", "deps").split("\n\n"):
        inputs = {resolve(line.strip()) for line in record.splitlines()[1:]}
        for source in inputs:
            if source.suffix == ".cpp":
                found.setdefault(source, set()).update(inputs)
    return found


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    linter = [LINTER, "--quiet", "-p", str(build), *sys.argv[2:]]
    shared = [output(LINTER, "--version"), output(*linter, "--dump-config"), *linter]
    commands = json.loads((build / "compile_commands.json").read_text())
    inputs = inputs_by_source(build)
    PASSES.mkdir(parents=True, exist_ok=True)

    def mark_of(source: Path) -> Path:
        parts = shared + [c["command"] for c in commands if Path(c["file"]).resolve() == source]
        parts += [f"{path} {digest(path)}" for path in inputs[source]]
        placeless = sorted(part.replace(str(Path.cwd()), "") for part in parts)
        return PASSES / hashlib.sha256("\0".join(placeless).encode()).hexdigest()

    def passes(source: Path, mark: Path) -> bool:
        if not mark.exists():
            run = subprocess.run([*linter, source], capture_output=True, text=True, check=False)
            if run.returncode != 0:
                print(run.stdout + run.stderr, flush=True)
                return False
        mark.touch()
        return True

    sources = [Path(name).resolve() for name in sys.stdin.read().splitlines()]
    marks = [mark_of(source) for source in sources]
    known = sum(mark.exists() for mark in marks)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = list(pool.map(passes, sources, marks)).count(False)
    for mark in PASSES.iterdir():
        if mark.stat().st_mtime < time.time() - KEPT_SECONDS:
            mark.unlink(missing_ok=True)
    print(f"clang-tidy: {len(sources)} files, {known} known to pass, {failed} with findings")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main())
