"""The one-line faults that plant.py can put into a CUDA file, found by patterns in its text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tokens import is_code, tokens_of

# Each kind, and the answer of a kernel's account that it would break.
KINDS = {
    "guard": "bounds",
    "barrier": "races",
    "grid": None,
    "off-by-one": "bounds",
    "sizes": "bounds",
    "block-index": "races",
    "narrow": "bounds",
}
NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")
GROUP = r"\((?:[^();]|\((?:[^();]|\([^();]*\))*\))*\)"
ARGUMENT = rf"(?:[^(),;]|{GROUP})+"
KERNEL = re.compile(rf"\b__global__\b[^;{{}}]*?(\w+)\s*({GROUP})\s*\{{")
LAUNCH = re.compile(rf"(\w+)\s*(?:<[^;{{}}<>]*>\s*)?<<<({ARGUMENT}),")
WIDE = r"(?:std::)?(?:s?size_t|ptrdiff_t|u?int64_t|(?:unsigned )?long(?: long)?(?: int)?)"
REAL = re.compile(r"\(\s*(?:float|double)\s*\)|static_cast<(?:float|double)>|\b(?:float|double)\b")

Edit = tuple[str, int, int, str]  # The kind, a span of the text, and what takes its place.


class Fault(NamedTuple):
    kind: str
    line: int
    old: str
    new: str
    kernel: str
    kernel_line: int | None  # Not known at a launch.


def live_code(text: str) -> str:
    """The text with spaces for its comments, strings, directives and what `#if 0` leaves out."""
    parts, taken = [], list[bool | None]()
    for token in tokens_of(text):
        if directive := re.match(r"\s*#\s*(if|el|endif)\w*\s*([01](?=\s*(?:$|/[/*])))?", token):
            before = taken.pop() if directive[1] != "if" and taken else None
            if directive[1] != "endif":
                taken.append(False if before else {"0": False, "1": True}.get(directive[2]))
        is_live = is_code(token) and token[0] not in "\"'" and False not in taken
        parts.append(token if is_live else re.sub(r".", " ", token))
    return "".join(parts)


def closing(code: str, start: int) -> int:
    """Where the bracket at `start` is closed."""
    depth = 0
    for bracket in re.compile(r"[][(){}]").finditer(code, start):
        depth += 1 if bracket[0] in "([{" else -1
        if not depth:
            return bracket.start()
    return len(code)


def thread_variables(body: str) -> set[str]:
    """The names whose values are computed from a thread's place, without a load."""
    names = {"threadIdx", "blockIdx"}
    for name, value in re.findall(rf"(?<![.\w])(\w+)\s*=(?!=)({ARGUMENT})", body):
        if "[" not in value and names & set(NAME.findall(value)):
            names.add(name)
    return names


def guards(body: str) -> Iterator[Edit]:
    variables = thread_variables(body)
    side = r"(?:[\w\s.+*/%]|->|-|\([\w\s.+*/%-]*\))+"
    comparison = re.compile(rf"(?:\(|&&|\|\|)\s*(({side})(<|>=)({side}))(?=\)|&&|\|\|)")
    for test in re.finditer(r"\bif\s*\(", body):
        end = closing(body, test.end() - 1) + 1
        leaves = re.match(r"\s*\{?\s*(return|continue|break)\b", body[end:])
        for m in comparison.finditer(body, test.end() - 1, end):
            index, size = (variables & set(NAME.findall(m[group])) for group in (2, 4))
            if index and not size and m[4].strip() != "0" and bool(leaves) == (m[3] == ">="):
                yield "guard", m.start(1), m.start(1) + len(m[1].rstrip()), str(not leaves).lower()
                yield "off-by-one", m.start(3), m.end(3), ">" if leaves else "<="


def indices(body: str, parameters: str) -> Iterator[Edit]:
    def spelt(variable: str) -> str:
        copies = re.findall(rf"(\w+)\s*=\s*{variable}\.[xyz]\s*[,;]", body)
        return rf"\b(?:{'|'.join([variable + '[.][xyz]', *copies])})\b"

    block, thread = spelt("blockIdx"), spelt("threadIdx")
    for term in re.finditer(r"[^;,=\[\]{}]+", body):
        if "+" in term[0] and re.search(thread, term[0]):
            for m in re.compile(block).finditer(body, *term.span()):
                yield "block-index", m.start(), m.end(), "0"

    integers = re.findall(rf"\b(?:int|unsigned|uint|u?int32_t|{WIDE})\s+(\w+)\s*[,)]", parameters)
    sizes = [name for name in integers if re.search(rf"(<|>=|\*)\s*{name}\b", body)]
    for index in re.finditer(rf"\[[^\[\];]*\]|\b(?:int|unsigned|{WIDE})\s+\w+\s*=[^;]*", body):
        for m in re.compile(r"\*\s*(\w+)\s*\+").finditer(body, *index.span()):
            if m[1] in sizes and "blockIdx" not in index[0]:
                yield from (("sizes", m.start(1), m.end(1), s) for s in sizes if s != m[1])

    cast = rf"(?<!sizeof)\(\s*{WIDE}\s*\)\s*|static_cast<{WIDE}>|\b{WIDE}(?=\()"
    for m in re.finditer(rf"(\*\s*)?({cast})(?(1)|(?=(?:[\w.]+|{GROUP})\s*\*))", body):
        yield "narrow", m.start(2), m.end(2), ""


def in_kernel(body: str, parameters: str) -> Iterator[Edit]:
    yield from guards(body)
    yield from indices(body, parameters)
    for m in re.finditer(r"\b__syncthreads\s*\(\s*\)", body):
        yield "barrier", m.start(), m.end(), ""


def in_grid(value: str) -> Iterator[Edit]:
    for m in re.finditer(rf"({GROUP})\s*/\s*([\w.]+|{GROUP})(\s*\+\s*1\b)?", value):
        size, step = m[1][1:-1].strip(), re.escape(m[2])
        up = rf"\s*\+\s*(?:{step}\s*-\s*1|\(\s*{step}\s*-\s*1\s*\))|\s*-\s*1\s*\+\s*{step}"
        up += rf"|\s*\+\s*{int(m[2]) - 1}" if m[2].isdigit() else ""
        if n := re.fullmatch(r"(.+?)\s*-\s*1" if m[3] else rf"(.+?)(?:{up})", size):
            yield "grid", m.start(), m.end(), f"({n[1]}) / {m[2]}"
    for m in re.finditer(rf"(?:\w+::)?\bceilf?\s*({GROUP})", value):
        if "/" in m[1] and (REAL.search(m[1]) or re.search(r"\d\.", m[1])):
            yield "grid", m.start(), m.end(), f"(int){m[1]}"
    helper = r"(?:\w+::)*\b(?:ceil(?:_?div)?|div_?ceil|cdiv|i?div_?(?:r(?:ou)?nd_?)?up)"
    for m in re.finditer(rf"{helper}\s*\(({ARGUMENT}),({ARGUMENT})\)", value, re.IGNORECASE):
        yield "grid", m.start(), m.end(), f"(({m[1].strip()}) / ({m[2].strip()}))"
    axes = re.match(rf"\s*(?:=\s*)?(?:dim3\s*)?\(\s*({ARGUMENT}),\s*({ARGUMENT})[,)]", value)
    if axes and len({"1", axes[1].strip(), axes[2].strip()}) == 3:
        yield "sizes", axes.start(1), axes.end(2), f"{axes[2]}, {axes[1]}"


def feeding(code: str, start: int, end: int, depth: int = 3) -> Iterator[tuple[int, int]]:
    """The span of an expression, and of the values that its function last gave to its names."""
    yield start, end
    function = code.rfind("\n}", 0, start) + 1
    names = re.findall(rf"{NAME.pattern}\b(?!\s*[.(])", code[start:end]) if depth else []
    for name in dict.fromkeys(names):
        given = re.compile(rf"(?<![\w.]){name}(\.[xyz])?\s*(=(?!=){ARGUMENT}|{GROUP}(?=\s*[,;]))")
        for span in {m[1]: m.span(2) for m in given.finditer(code, function, start)}.values():
            yield from feeding(code, *span, depth - 1)


def faults_of(text: str) -> list[Fault]:
    code, lines = live_code(text), text.split("\n")
    faults: dict[tuple[int, str], Fault] = {}

    def add(edits: Iterator[Edit], offset: int, kernel: str, kernel_line: int | None) -> None:
        for kind, start, end, new in edits:
            if "\n" not in code[offset + start : offset + end]:
                line = code.count("\n", 0, offset + start) + 1
                column = offset + start - code.rfind("\n", 0, offset + start) - 1
                old = lines[line - 1]
                changed = old[:column] + new + old[column + end - start :]
                fault = Fault(kind, line, old, changed, kernel, kernel_line)
                faults.setdefault((line, changed), fault)

    for m in KERNEL.finditer(code):
        body = code[m.end() : closing(code, m.end() - 1)]
        add(in_kernel(body, m[2]), m.end(), m[1], code.count("\n", 0, m.start(1)) + 1)
    for m in LAUNCH.finditer(code):
        for start, end in feeding(code, *m.span(2)):
            add(in_grid(code[start:end]), start, m[1], None)
    return list(faults.values())
