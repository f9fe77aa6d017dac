"""Gathers the notices of the other people's work in a build, from the packages that it came in.

It fails for any archive that the linker took code from and that LINKED does not list. So a new
library goes into no package until someone has read its terms.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Work:
    name: str
    terms: str


LLVM = Work("LLVM and Clang, with Clang's headers", "Apache-2.0 WITH LLVM-exception")
GCC = Work("GCC's run-time libraries", "GPL-3.0-or-later WITH GCC-exception-3.1")
GLIBC = Work("glibc's stubs (the library itself is the system's)", "LGPL-2.1, free to link")
REGULAR_EXPRESSIONS = """LLVM's regular expressions come from software by Henry Spencer, and are
also Copyright 1992, 1993, 1994 The Regents of the University of California. Both terms follow.
"""
SPENCERS_TERMS = r"(?s) *Copyright [\d, ]+ Henry Spencer\..*?removed or altered\."
# The terms of each allow static linking, and ask for no more than their notice.
LINKED = {
    r"lib(LLVM|clang)[A-Z]\w*": LLVM,
    r"libstdc\+\+|libgcc(_eh)?": GCC,
    r"lib(c|pthread)_nonshared": GLIBC,
    "libarchive": Work("libarchive", "BSD-2-Clause"),
    "libbz2": Work("bzip2", "bzip2-1.0.6"),
    "libcrypto": Work("OpenSSL's libcrypto", "Apache-2.0"),
    "liblzma": Work("liblzma, of XZ Utils", "0BSD, or in the public domain"),
    "libyaml": Work("LibYAML", "MIT"),
    "libz": Work("zlib", "Zlib"),
    "libzstd": Work("Zstandard", "BSD-3-Clause"),
}


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def copyright_comment(header: Path) -> str:
    comments: list[str] = re.findall(r"/\*.*?\*/", read(header), re.DOTALL)
    return next(comment for comment in comments if "Copyright" in comment)


def linked_archives(build: Path) -> set[Path]:
    """The archives from outside the build of which a shipped program or library holds a member."""
    archives = set()
    for table in build.glob("linked/cuvet*.tsv"):
        for row in read(table).splitlines()[1:]:
            _, extracted, archive = row.split("\t")
            if int(extracted):
                archives.add((build / archive).resolve())
    if not archives:
        sys.exit(f"nothing has been linked in {build}")
    return {archive for archive in archives if build not in archive.parents}


def work_of(archive: Path) -> Work:
    for pattern, work in LINKED.items():
        if re.fullmatch(pattern, archive.stem):
            return work
    sys.exit(f"{archive} is linked statically. If its terms allow that, list it in {__file__}")


def debian_notices(archives: set[Path]) -> list[Path]:
    owners = subprocess.check_output(["dpkg-query", "--search", *archives], text=True)
    packages = sorted({line.partition(":")[0] for line in owners.splitlines()})
    files = [Path("/usr/share/doc", package, "copyright") for package in packages]
    # Debian keeps the common licences apart.
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", "".join(map(read, files)))
    return files + sorted({Path(name).resolve() for name in cited})


def conda_notices(archives: set[Path], environment: Path) -> list[Path]:
    names = {str(archive.relative_to(environment)) for archive in archives}
    files: list[Path] = []
    for record in sorted(environment.glob("conda-meta/*.json")):
        package = json.loads(read(record))
        if names.intersection(package["files"]):
            files += sorted(Path(package["link"]["source"], "info/licenses").rglob("*"))
    return [file for file in files if file.is_file()]


def gather(options: argparse.Namespace) -> dict[Work, list[str]]:
    build, toolchain = options.build.resolve(), options.toolchain.resolve()
    archives: dict[Work, set[Path]] = {}
    for archive in linked_archives(build):
        archives.setdefault(work_of(archive), set()).add(archive)

    notices = {}
    for work, its_archives in archives.items():
        if not (toolchain / "conda-meta").exists():
            files = debian_notices(its_archives)
        elif work == GCC:
            files = [toolchain / "share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION"]
        else:
            files = conda_notices(its_archives, toolchain)
        if not files:
            sys.exit(f"the notice of {work.name} is no longer in conda's cache of packages")
        notices[work] = [read(file) for file in files]

    support = toolchain / "include/llvm/Support"
    notices[LLVM] += [copyright_comment(support / name) for name in ("ConvertUTF.h", "xxhash.h")]
    if (toolchain / "conda-meta").exists():
        # conda's LLVM lacks this notice, but glibc has other code under the same terms.
        (glibc,) = toolchain.glob("*/sysroot/usr")
        (spencers,) = re.findall(SPENCERS_TERMS, read(glibc / "share/licenses/glibc/LICENSES"))
        berkeleys = copyright_comment(glibc / "include/sys/queue.h")
        notices[LLVM] += [REGULAR_EXPRESSIONS, spencers, berkeleys]
    parser = ("tree*/LICENSE", "tree*/tree_sitter/core/lib/src/unicode/LICENSE")
    notices[Work("tree-sitter, its Python grammar, and some macros of ICU", "MIT, and ICU")] = [
        read(file) for name in parser for file in sorted(build.glob(f"tool/python/{name}"))
    ]
    if options.z3:
        notices[Work("Z3", "MIT")] = [read(options.z3)]
    if options.nvidia:
        headers = Work("NVIDIA's headers, as compiled into the run-time checks", "NVIDIA's own")
        notices[headers] = [copyright_comment(header) for header in options.nvidia]
    return notices


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--toolchain", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--z3", type=Path, help="its licence")
    parser.add_argument("--nvidia", type=Path, nargs="+", help="headers that start with a notice")
    options = parser.parse_args()
    notices = sorted(gather(options).items(), key=lambda entry: entry[0].name.lower())

    lines = ["cuvet holds this work of others. These terms are theirs, and not cuvet's own.", ""]
    lines += [f"- {work.name}: {work.terms}" for work, _ in notices]
    for work, texts in notices:
        lines += ["", "=" * 79, work.name, "=" * 79]
        lines += [f"\n{text.rstrip()}" for text in dict.fromkeys(texts)]
    # One build may be installed to several places at once.
    draft = options.output.with_suffix(f".{os.getpid()}")
    draft.write_text("\n".join(lines) + "\n", encoding="utf-8")
    draft.replace(options.output)


if __name__ == "__main__":
    main()
