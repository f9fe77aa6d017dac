"""Builds and runs programs for the tests that need a GPU, and keeps their recordings."""

import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path


def output_of(
    command: Iterable[object], folder: Path | None = None, **variables: str
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [str(part) for part in command],
        cwd=folder,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )


def build(source: Path, program: Path, *flags: str, device: str = "") -> None:
    """For a device, the build is cuvet's."""
    nvcc = ["cuvet", "nvcc", "--device", device] if device else ["nvcc"]
    result = output_of([*nvcc, "-w", source, "-o", program, *flags])
    if result.returncode:
        raise SystemExit(f"{source} does not build:\n{result.stderr}")


def write_recordings(scratch: Path, sources: Path, file: Path) -> None:
    """Joins a folder's recordings, with the sources' paths made relative and all others bare."""
    with file.open("w") as out:
        for recording in sorted(scratch.glob("*.events")):
            # A replay has no programs to look a site up in, and uses what was found for it.
            text = re.sub(r"(?m)^site .*\n", "", recording.read_text().replace(f"{sources}/", ""))
            out.write(f"## {recording.stem}\n" + re.sub(r'"/[^" ]*/', '"', text))


def read_recordings(file: Path, scratch: Path) -> None:
    for section in re.split(r"^## ", file.read_text(), flags=re.MULTILINE)[1:]:
        name, events = section.split("\n", 1)
        (scratch / f"{name}.events").write_text(events)
