"""Compares cuvet's declarations of PyTorch with PyTorch's own headers.

Each public method of our Tensor must exist there, a method that takes
only numbers must return the same type, and each enumerator must have the same value.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from compare import FLAGS

Node = dict[str, Any]

HEADERS = Path(__file__).resolve().parents[2] / "tool/frontend/headers"
PRELUDE = """
template <class> struct Type;
template <long> struct Value;
extern const at::Tensor tensor;
#line 1 "probes"
"""
# What cuvet's own bodies rest on, and the spellings of older releases.
OWN = {"made", "operated", "get_device_index", "get"}
ENUMERATIONS = ("ScalarType", "MemoryFormat")


def parse(clang: str, flags: list[str], source: str) -> subprocess.CompletedProcess[str]:
    ours = ["-isystem", str(HEADERS / "builtin"), "-include", "cuda_runtime.h"]
    command = [clang, *FLAGS.split(), *ours, "-fsyntax-only", "-ferror-limit=0", *flags, "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


def declarations(clang: str, flags: list[str], source: str, name: str) -> Iterator[Node]:
    dump = ["-Xclang", "-ast-dump=json", "-Xclang", f"-ast-dump-filter={name}"]
    text, decoder = parse(clang, flags + dump, source).stdout.strip(), json.JSONDecoder()
    while text:
        node, end = decoder.raw_decode(text)
        text = text[end:].lstrip()
        if node.get("name") == name.rpartition("::")[2]:
            yield from node.get("inner", ())


def method_probes(members: Iterator[Node]) -> Iterator[str]:
    is_public = False
    for member in members:
        name = member.get("name", "")
        if member["kind"] == "AccessSpecDecl":
            is_public = member["access"] == "public"
        if member["kind"] != "CXXMethodDecl" or not is_public or name in OWN or "operator" in name:
            continue
        types = [p["type"]["qualType"] for p in member.get("inner", ()) if "Parm" in p["kind"]]
        if set(types) <= {"int64_t", "bool"} and not name.startswith("sym_"):
            arguments = ", ".join(f"{each}()" for each in types)
            yield f"Type<__remove_cvref(decltype(tensor.{name}({arguments})))> PROBE;"
        else:
            yield f"struct PROBE : at::Tensor {{ using at::Tensor::{name}; }};"


def answers(clang: str, flags: list[str], source: str, probes: list[str]) -> dict[int, str]:
    lines = (probe.replace("PROBE", f"probe{number}") for number, probe in enumerate(probes))
    errors = parse(clang, flags, source + PRELUDE + "\n".join(lines)).stderr
    found = re.findall(r"^probes:(\d+):\d+: error: (.*)", errors, re.MULTILINE)
    # The namespaces that a type is defined in differ.
    return {int(line) - 1: re.sub(r"\w+::| \(aka .*", "", text) for line, text in reversed(found)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("include", type=Path, help="the folder torch/include of a wheel")
    parser.add_argument("--clang", default="clang++")
    options = parser.parse_args()

    ours = (options.clang, ["-isystem", str(HEADERS / "compat")], "#include <cuvet_torch.h>\n")
    theirs = (options.clang, ["-isystem", str(options.include)], "#include <ATen/ATen.h>\n")
    probes = list(dict.fromkeys(method_probes(declarations(*ours, "at::Tensor"))))
    for enumeration in ENUMERATIONS:
        probes += [
            f"Value<long(c10::{enumeration}::{node['name']})> PROBE;"
            for node in declarations(*ours, f"c10::{enumeration}")
            if node["kind"] == "EnumConstantDecl"
        ]
    expected, got = answers(*theirs, probes), answers(*ours, probes)
    wrong = [number for number in range(len(probes)) if expected.get(number) != got.get(number)]
    for number in wrong:
        print(f"{probes[number]}\n  PyTorch: {expected.get(number)}\n  cuvet: {got.get(number)}")
    print(f"{len(probes) - len(wrong)} of {len(probes)} declarations agree")
    return bool(wrong) or not probes


if __name__ == "__main__":
    sys.exit(main())
