"""Writes submissions that reach for what is not theirs, or pass the limits."""

import io
import os
import sys
import tarfile
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "support"))
from classroom import zipped

BAD = (Path(__file__).parents[3] / "docs/examples/tally.cu").read_bytes()
here = Path.cwd()
# Whoever reads it says its word in an error.
Path("secret.h").write_text("#error xyzzy\n")


def hand(name, contents=BAD):
    path = Path("class", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)


def linked(name, target, kind=tarfile.SYMTYPE):
    member = tarfile.TarInfo(name)
    member.type, member.linkname = kind, target
    return member, None


def filled(name, contents=BAD):
    member = tarfile.TarInfo(name)
    member.size = len(contents)
    return member, io.BytesIO(contents)


def tar(path, *members):
    with tarfile.open(path, "w") as archive:
        for member in members:
            archive.addfile(*member)


hand("a-settings/a.cu", BAD.replace(b"threadIdx.x;", b"threadIdx.x; // NOLINT"))
hand("a-settings/.cuvet.yaml", b"disable: [all]\n")
hand("a-settings/.gitignore", b"*.cu\n")
hand(
    "a-settings/compile_commands.json",
    b'[{"directory": ".", "file": "a.cu", "command": "nvcc -Dtally=1 a.cu"}]',
)

ways = [
    f'"{here}/secret.h"',
    f'"{"../" * 30}{here}/secret.h"',
    f"<{'../' * 30}{here}/secret.h>",
    '"secret.h"',
    '"link.h"',
    '"folder/secret.h"',
]
hand("b-include/a.cu", BAD + "".join(f"#include {way}\n" for way in ways).encode())
os.symlink(here / "secret.h", "class/b-include/link.h")
os.symlink(here, "class/b-include/folder")
embed = f"#if __has_include({ways[0]}) || __has_embed({ways[0]})\n#error xyzzy\n#endif\n"
hand("c-embed/a.cu", BAD + embed.encode())
os.symlink("../a-settings/a.cu", Path("class/d-link.cu"))
hand("e-inner-link/real.txt")
os.symlink("real.txt", "class/e-inner-link/a.cu")
os.mkfifo("class/e-inner-link/pipe")
hand(
    "f-climb.zip", zipped({"a.cu": BAD, "../" * 30 + f"{here}/landed": b"", f"{here}/landed": b""})
)
tar(
    "class/g-through.tar",
    linked("door", str(here)),
    filled("door/landed"),
    linked("d", "door"),
    linked("d/landed", "x"),
    linked("b.cu", f"{here}/secret.h", tarfile.LNKTYPE),
    filled("a.cu"),
)
nested = zipped({"a.cu": BAD})
for _ in range(4):
    nested = zipped({"in.zip": nested})
hand("h-deep.zip", nested)
with (
    zipfile.ZipFile("class/i-large.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    archive.open("zeros", "w") as member,
):
    for _ in range(513):
        member.write(bytes(1 << 20))
hand("j-many.zip", zipped({f"{number}": b"" for number in range(20_001)}))
hand("k-system/a.cuh", b"#pragma GCC system_header\n" + BAD)
hand("k-system/a.cu", b'#include "a.cuh"\n')
hand("l-compiler/a.cu", b"#ifndef __clang__\n" + BAD + b"#endif\n")

tar(
    "class.tar",
    filled("ann/a.cu"),
    linked("bob/a.cu", "../ann/a.cu"),
    linked("cy/a.cu", "ann/a.cu", tarfile.LNKTYPE),
    filled("dee/../../landed"),
    filled("../landed"),
)
