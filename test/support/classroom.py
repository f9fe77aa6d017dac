"""Makes a class out of the corpus, as Canvas would export it, with awkward submissions mixed in.

classroom.py COUNT ZIP writes the export. No two students' sources are the same.
"""

import io
import json
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

CORPUS = Path(__file__).resolve().parents[1] / "corpus"
NAMES = ["student", "étudiant", "студент", "学生", "طالب"]

Files = dict[str, bytes]


def zipped(files: Files) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def tarred(files: Files) -> bytes:
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, contents in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(contents)
            archive.addfile(member, io.BytesIO(contents))
    return data.getvalue()


def notebook(source: bytes) -> bytes:
    cell = {"cell_type": "code", "source": "%%writefile main.cu\n" + source.decode()}
    return json.dumps({"nbformat": 4, "cells": [cell]}).encode()


@dataclass
class Manner:
    """A way to hand in a program, and the status that it should get."""

    status: str
    pack: Callable[[bytes], Files]


PLAIN = Manner("analysed", lambda source: {"main.cu": source})
AWKWARD = [
    Manner("analysed", lambda s: {"main.cu": b"int main() {}\n", "main-1.cu": s}),
    Manner(
        "analysed", lambda s: {"hw.zip": zipped({"hw/main.cu": s, "__MACOSX/._main.cu": b"\0"})}
    ),
    Manner("analysed", lambda s: {"hw.zip": zipped({"code.tar.gz": tarred({"src/main.cu": s})})}),
    Manner("analysed", lambda s: {"lab.ipynb": notebook(s)}),
    Manner("analysed", lambda s: {"main.cu": b"\xef\xbb\xbf" + s.replace(b"\n", b"\r\n")}),
    Manner("analysed", lambda s: {"main.cu.txt": s, "report.pdf": b"%PDF-1.4\0"}),
    Manner("empty", lambda s: {"main.cu": b""}),
    Manner("empty", lambda s: {"report.pdf": b"%PDF-1.4\0"}),
    Manner("corrupt", lambda s: {"hw.zip": zipped({"main.cu": s})[:-40]}),
    Manner(
        "partial", lambda s: {"main.cu": s.replace(b">>>", b">", 1) + b"__global__ void k( {\n"}
    ),
]


@dataclass
class Student:
    name: str
    id: int
    original: Path
    source: bytes
    manner: Manner


def students(count: int, programs: list[Path] | None = None) -> Iterator[Student]:
    """Every fifth is awkward. The programs are taken evenly, by default from the whole corpus."""
    programs = programs or sorted(CORPUS.glob("*/*.cu"))
    for index in range(count):
        original = programs[index * 101 % len(programs)]
        manner = AWKWARD[index // 5 % len(AWKWARD)] if index % 5 == 4 else PLAIN
        source = original.read_bytes() + f"\nint handedIn{index};\n".encode()
        yield Student(f"{NAMES[index % 7 % 5]}{index:04}", 1000 + index, original, source, manner)


def export(everyone: list[Student]) -> Files:
    files: Files = {}
    for student in everyone:
        late = "_LATE" if student.id % 11 == 0 else ""
        for name, contents in student.manner.pack(student.source).items():
            files[f"{student.name}{late}_{student.id}_{500_000 + len(files)}_{name}"] = contents
    return files


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(zipped(export(list(students(int(sys.argv[1]))))))
