#!/usr/bin/env python3
"""Compare cuvet's own CUDA declarations with those of a CUDA 13.0 toolkit.

Clang lists our declarations. Each becomes probes, one a line, that are parsed with
both sets of headers. A probe names an undefined template, so that Clang's error
spells out a value or a type. Names that the toolkit lacks are listed, not compared.

Templates and default arguments are compared for the runtime API (cuda*) only.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Node = dict[str, Any]

FLAGS = (
    "-x cuda -std=c++17 --cuda-device-only --cuda-gpu-arch=sm_90 -nocudalib -nocudainc"
    " -fgpu-rdc -Xclang -target-sdk-version=12.9 -w -D_CG_CLUSTER_INTRINSICS_AVAILABLE"
)
PRELUDE = """
namespace cooperative_groups {}
template <class> struct Type;
template <unsigned long long> struct Value;
template <class T> using Same = T;
constexpr unsigned long long bits(double x) {
  return x != x ? ~0ull : __builtin_bit_cast(unsigned long long, x);
}
#define __int_as_float(x) __builtin_bit_cast(float, x)
#define __longlong_as_double(x) __builtin_bit_cast(double, x)
#define FOLD(x) (__builtin_constant_p(x) ? (x) : (x))
#line 1 "probes"
"""
ANSWER = re.compile(r"undefined template '((?:Type|Value)<.*>)'")
ABSENT = re.compile(r"undeclared identifier|no member named|no type named|unknown type")
FUNCTIONS = ("FunctionDecl", "CXXMethodDecl", "CXXConversionDecl")


class ClangError(Exception):
    """Clang could not parse the headers themselves."""


@dataclass(frozen=True)
class Parser:
    """Clang with one set of headers included."""

    command: list[str]
    includes: str

    def run(self, *flags: str, source: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.command, *flags, "-"],
            input=self.includes + source,
            capture_output=True,
            text=True,
            check=False,
        )

    def output(self, *flags: str) -> str:
        result = self.run(*flags)
        if result.returncode:
            raise ClangError(result.stderr)
        return result.stdout

    def dump(self, *flags: str) -> Iterator[Node]:
        """Yield the dumped trees, with a file name in every location."""
        current = ""

        def name_file(node: Node) -> Node:
            nonlocal current
            if "offset" in node:
                current = node.setdefault("file", current)
            return node

        text = self.output("-fsyntax-only", "-Xclang", "-ast-dump=json", *flags)
        decoder = json.JSONDecoder(object_hook=name_file)
        position = 0
        while (position := text.find("{", position)) >= 0:
            node, position = decoder.raw_decode(text, position)
            yield node

    def macros(self, folder: Path) -> dict[str, str]:
        """Return the object-like macros that files under the folder leave defined."""
        macros: dict[str, str] = {}
        inside = False
        for line in self.output("-E", "-dD").splitlines():
            if match := re.match(r'# \d+ "(.*)"', line):
                inside = Path(match[1]).is_relative_to(folder)
            elif match := re.match(r"#undef (\w+)", line):
                macros.pop(match[1], None)
            elif inside and (match := re.match(r"#define (\w+) (.+)", line)):
                macros[match[1]] = match[2].strip()
        return macros

    def answers(self, probes: list[str]) -> list[str]:
        """Return what each probe spells out, or else its first error."""
        source = PRELUDE + "".join(
            f"__host__ __device__ void probe{index}() {{ {probe} x; }}\n"
            for index, probe in enumerate(probes)
        )
        errors = self.run(
            "-fsyntax-only",
            "-ferror-limit=0",
            "-fno-spell-checking",
            "-fno-caret-diagnostics",
            source=source,
        ).stderr
        found: dict[int, str] = {}
        for line, error in re.findall(r"(?m)^probes:(\d+):\d+: error: (.*)", errors):
            match = ANSWER.search(error)
            found.setdefault(int(line) - 1, match[1] if match else f"error: {error}")
        return [found.get(index, "error: no answer") for index in range(len(probes))]


def children(node: Node, *kinds: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") in kinds]


def declarations(node: Node, folder: Path, scope: str = "") -> Iterator[tuple[str, Node]]:
    """Yield the scope and the node of each public declaration under the folder."""
    for child in node.get("inner", []):
        location = child.get("loc", {})
        file = location.get("expansionLoc", location).get("file", "")
        if child.get("access") in ("protected", "private"):
            return
        if child.get("isImplicit") or not Path(file).is_relative_to(folder):
            continue
        name = child.get("name", "")
        yield scope, child
        if child["kind"] in ("LinkageSpecDecl", "EnumDecl"):
            yield from declarations(child, folder, scope)
        elif child["kind"] in ("NamespaceDecl", "CXXRecordDecl") and name not in ("", "__cuvet"):
            yield from declarations(child, folder, f"{scope}{name}::")


def fields(record: Node, prefix: str = "") -> Iterator[tuple[str, bool]]:
    """Yield each field's path, and whether its type has a name."""
    nested: Node = {}
    for child in children(record, "CXXRecordDecl", "FieldDecl"):
        name = child.get("name", "")
        if child["kind"] == "CXXRecordDecl":
            nested = child
        elif not name:
            yield from fields(nested, prefix)
        elif "(unnamed" in child["type"]["qualType"]:
            yield prefix + name, False
            yield from fields(nested, f"{prefix}{name}.")
        elif not name.startswith("__"):
            yield prefix + name, True


def declaration_probes(scope: str, node: Node) -> Iterator[tuple[str, str]]:
    """Yield a description and a probe for each fact about a declaration."""
    kind, name = node["kind"], scope + node.get("name", "")
    if name == scope:
        return
    if kind == "EnumConstantDecl":
        yield name, f"Value<(unsigned long long){name}>"
    elif kind in ("TypedefDecl", "EnumDecl"):
        yield name, f"Type<{name}>"
    elif kind == "CXXRecordDecl" and node.get("completeDefinition"):
        yield f"size of {name}", f"Value<sizeof({name})>"
        yield f"alignment of {name}", f"Value<alignof({name})>"
        for path, named in fields(node):
            yield f"offset of {name}.{path}", f"Value<__builtin_offsetof({name}, {path})>"
            if named:
                yield f"type of {name}.{path}", f"Type<decltype((({name} *)0)->{path})>"
    elif kind in FUNCTIONS:
        signature = node["type"]["qualType"].removesuffix(" noexcept")
        member = kind != "FunctionDecl" and node.get("storageClass") != "static"
        pointer = f"Same<{signature}> {scope if member else ''}*"
        using = "using namespace cooperative_groups; "
        yield f"{name}: {signature}", f"{using}Type<decltype(static_cast<{pointer}>(&{name}))>"


def macro_probes(macros: dict[str, str]) -> Iterator[tuple[str, str]]:
    for name, body in macros.items():
        if name.startswith(("__", "CUVET_")) or body.isidentifier():
            continue
        if name.endswith(("_FP16", "_BF16")):  # Calls, which no template takes as its argument.
            continue
        if name.startswith("CUDART_") and name != "CUDART_VERSION":
            yield name, f"Value<bits({name})>"
        else:
            yield name, f"Value<FOLD((unsigned long long)({name}))>"


def default_argument(node: Node) -> str:
    if "value" in node:
        return str(node["value"])
    if "referencedDecl" in node:
        return str(node["referencedDecl"]["name"])
    return "".join(map(default_argument, node.get("inner", []))) or "?"


def runtime_overloads(parser: Parser) -> dict[str, set[str]]:
    """Return the parameter lists of the cuda* templates and functions with defaults."""
    overloads: dict[str, set[str]] = defaultdict(set)
    for node in parser.dump("-Xclang", "-ast-dump-filter=cuda"):
        names = [child.get("name") for child in children(node, "TemplateTypeParmDecl")]
        function = next(iter(children(node, "FunctionDecl")), node)
        if function["kind"] != "FunctionDecl" or not function["name"].startswith("cuda"):
            continue
        parameters = []
        for parameter in children(function, "ParmVarDecl"):
            text = re.sub(r"\b(enum|struct|union) ", "", parameter["type"]["qualType"])
            for index, name in enumerate(names):
                text = re.sub(rf"\b{name}\b", f"T{index}", text)
            if "init" in parameter:
                text += " = " + default_argument(parameter)
            parameters.append(text)
        listed = f"({', '.join(parameters)})"
        if names or "=" in listed:
            overloads[function["name"]].add(listed)
    return overloads


def compare(ours: Parser, theirs: Parser, folder: Path) -> Iterator[tuple[str, str, str | None]]:
    """Yield each fact with our answer and the toolkit's, which is None if it lacks the name."""
    our_macros, their_macros = ours.macros(folder), theirs.macros(Path("/"))
    probes = dict(macro_probes(our_macros))
    aliases = {name: body for name, body in our_macros.items() if body.isidentifier()}
    for scope, node in declarations(next(ours.dump()), folder):
        probes.update(declaration_probes(scope, node))
        # A macro in the toolkit would lead the probe to a function with another name.
        if node["kind"] == "FunctionDecl" and node["name"] in their_macros:
            aliases[node["name"]] = node["name"]
    sources = list(probes.values())
    for fact, our, their in zip(
        probes, ours.answers(sources), theirs.answers(sources), strict=True
    ):
        yield fact, our, None if ABSENT.search(their) else their

    for name, body in aliases.items():
        if not body.startswith("__"):
            # The toolkit wraps some of these in a macro that selects the default stream.
            their = re.sub(r"^__CUDA_API_\w+\((.*)\)$", r"\1", their_macros.get(name, name))
            yield f"expansion of {name}", body, their

    their_overloads = runtime_overloads(theirs)
    for name, overloads in runtime_overloads(ours).items():
        candidates = their_overloads[name]
        for our in sorted(overloads):
            their = our if our in candidates else " | ".join(sorted(candidates))
            yield f"parameters of {name}", our, their or "no template or default"


def include_sets(builtin: Path) -> list[str]:
    """Return the #include lines of each set of headers that is compared together."""
    # The other public headers only forward to these.
    common = "".join(
        f"#include <{path.relative_to(builtin)}>\n"
        for path in sorted(builtin.rglob("*.h"))
        if path.parent != builtin / "cuvet"
        and not path.is_relative_to(builtin / "thrust")
        and path.name not in ("cuda_gl_interop.h", "cublas.h", "cublas_api.h")
        and "#define" in path.read_text()
    )
    common += "#if __has_include(<GL/gl.h>)\n#include <cuda_gl_interop.h>\n#endif\n"
    # cublas.h and cublas_v2.h exclude each other.
    return [common, "#include <new>\n#include <time.h>\n#include <cublas.h>\n"]


def parsers(clang: str, builtin: Path, toolkit: Path, includes: str) -> tuple[Parser, Parser]:
    command = [clang, *FLAGS.split()]
    resources = subprocess.check_output([clang, "-print-resource-dir"], text=True).strip()
    folders = [f"{resources}/include/cuda_wrappers", toolkit / "include", toolkit / "include/cccl"]
    return (
        Parser([*command, f"-isystem{builtin}"], "#include <cuda_runtime.h>\n" + includes),
        Parser(
            [*command, *(f"-isystem{folder}" for folder in folders)],
            "#include <__clang_cuda_runtime_wrapper.h>\n" + includes,
        ),
    )


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--clang", required=True)
    options.add_argument("--headers", required=True, type=Path, help="the folder above builtin/")
    options.add_argument("--toolkit", required=True, type=Path, help="the folder above include/")
    arguments = options.parse_args()
    builtin, toolkit = arguments.headers.resolve() / "builtin", arguments.toolkit.resolve()
    for header in (builtin / "cuda_runtime.h", toolkit / "include/cuda_runtime.h"):
        if not header.is_file():
            options.error(f"{header} does not exist")

    try:
        facts = dict.fromkeys(
            fact
            for includes in include_sets(builtin)
            for fact in compare(*parsers(arguments.clang, builtin, toolkit, includes), builtin)
        )
    except (ClangError, OSError) as error:
        print(error, file=sys.stderr)
        return 2

    absent = mismatches = 0
    for fact, our, their in facts:
        if their is None:
            absent += 1
            print(f"not in the toolkit: {fact}")
        elif our != their or our.startswith("error"):
            mismatches += 1
            print(f"mismatch: {fact}\n  ours:    {our}\n  toolkit: {their}")
    print(f"{len(facts)} facts, {absent} not in the toolkit, {mismatches} mismatches")
    return 1 if mismatches else 0


if __name__ == "__main__":
    sys.exit(main())
