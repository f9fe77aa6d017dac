"""Runs every thread of a generated kernel, for given sizes. It shares nothing with cuvet."""

import operator
from collections import defaultdict
from collections.abc import Callable
from itertools import combinations, product
from typing import NamedTuple

from little_cuda import BARRIER, Access, Assign, Expr, If, Loop, Program, Statement, Word

# A value, and whether its type is unsigned.
Number = tuple[int, bool]
MOST_ROUNDS = 40


class Undefined(Exception):
    """The thread divides by zero, overflows an int or seems never to end."""


def quotient(a: int, b: int) -> int:
    if b == 0:
        raise Undefined
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "%": lambda a, b: a - b * quotient(a, b),
    ">>": operator.rshift,
    "&": operator.and_,
    "^": operator.xor,
    "min": min,
    "max": max,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def convert(value: int, is_unsigned: bool) -> Number:
    return (value % 2**32 if is_unsigned else (value + 2**31) % 2**32 - 2**31), is_unsigned


class Touch(NamedTuple):
    kind: str
    # How many barriers the thread has passed.
    phase: int
    # What a store stores.
    value: int | None


class Thread:
    def __init__(self, variables: dict[str, Number], data: int = 0) -> None:
        self.variables = variables
        self.data = data
        self.barriers: list[int] = []
        self.touches: set[tuple[str, int, Touch]] = set()

    def touch(self, kind: str, buffer: str, index: int, value: int | None = None) -> None:
        self.touches.add((buffer, index, Touch(kind, len(self.barriers), value)))

    def evaluate(self, e: Expr) -> Number:
        if not e.operands:
            return self.variables.get(e.head) or (int(e.head.rstrip("u")), e.head.endswith("u"))
        a, is_unsigned = self.evaluate(e.operands[0])
        if e.head == "data":
            self.touch("load", "data", a)
            return self.data >> (a % 32) & 1, False
        if len(e.operands) == 1:
            return convert(a, e.head == "unsigned")
        if e.head in ("&&", "||"):
            is_settled = bool(a) == (e.head == "||")
            return int(bool(a if is_settled else self.evaluate(e.operands[1])[0])), False
        b, is_other_unsigned = self.evaluate(e.operands[1])
        if is_unsigned or (is_other_unsigned and e.head != ">>"):
            a, b, is_unsigned = a % 2**32, b % 2**32, True
        if e.head in COMPARISONS:
            return int(COMPARISONS[e.head](a, b)), False
        result = ARITHMETIC[e.head](a, b)
        if not is_unsigned and not -(2**31) <= result < 2**31:
            raise Undefined
        return convert(result, is_unsigned)

    def repeat(self, loop: Loop) -> str:
        self.run([loop.start])
        for _ in range(MOST_ROUNDS):
            jump = self.run(loop.body) if self.evaluate(loop.test)[0] else "break"
            if jump in ("break", "return"):
                return "" if jump == "break" else jump
            self.run([loop.step] if loop.step else [])
        raise Undefined

    def run(self, body: list[Statement]) -> str:
        """Returns the jump that left the statements, if one did."""
        for statement in body:
            jump = ""
            match statement:
                case Assign(name, value, type):
                    is_unsigned = type == "unsigned" if type else self.variables[name][1]
                    self.variables[name] = convert(self.evaluate(value)[0], is_unsigned)
                case Access(kind, buffer, index, value):
                    stored = self.evaluate(value)[0] % 2**32 if kind == "store" else None
                    self.touch(kind, buffer, self.evaluate(index)[0], stored)
                case If(test, then, otherwise):
                    jump = self.run(then if self.evaluate(test)[0] else otherwise)
                case Loop():
                    jump = self.repeat(statement)
                case Word(text) if text == BARRIER:
                    self.barriers.append(id(statement))
                case Word(text):
                    jump = text
            if jump:
                return jump
        return ""


def conflict(a: Touch, b: Touch, is_one_block: bool) -> bool:
    is_harmless = a.kind == b.kind and a.kind != "update" and a.value == b.value
    return not is_harmless and (a.phase == b.phase or not is_one_block)


def violations(program: Program, n: int, m: int, data: int) -> dict[str, str]:
    """An example for each of `bounds` and `races` that fails. The bits of `data` fill that buffer.

    There is none if the launch does not start, or if its behaviour is undefined.
    """
    sizes = {"n": (n, False), "m": (m, False)}
    host = Thread(sizes)
    lengths = {name: host.evaluate(length)[0] for name, length in program.lengths.items()}
    grid = [host.evaluate(extent)[0] for extent in program.grid]
    if min(lengths.values()) < 0:
        return {}
    found = {}
    places = defaultdict(list)
    for block in product(*map(range, grid)):
        courses = []
        for index in product(*map(range, program.block)):
            pairs = dict(gridDim=grid, blockDim=program.block, blockIdx=block, threadIdx=index)
            builtins = {
                f"{name}.{axis}": (value, True)
                for name, pair in pairs.items()
                for axis, value in zip("xy", pair, strict=True)
            }
            thread = Thread(sizes | builtins, data)
            try:
                has_returned = thread.run(program.body) == "return"
            except Undefined:
                return {}
            courses.append((thread.barriers, has_returned))
            for buffer, at, touch in thread.touches:
                if not 0 <= at < lengths[buffer]:
                    found["bounds"] = f"thread {index} of block {block} uses {buffer}[{at}]"
                places[buffer, at, block if buffer == "s" else None].append((block, index, touch))
        longest = max((barriers for barriers, _ in courses), key=len)
        if any(own != (longest[: len(own)] if left else longest) for own, left in courses):
            found["races"] = f"the threads of block {block} come to different barriers"
    for (buffer, at, _), uses in places.items():
        if {touch.kind for _, _, touch in uses} in ({"load"}, {"atomic"}):
            continue
        for a, b in combinations(uses, 2):
            if a[:2] != b[:2] and conflict(a[2], b[2], a[0] == b[0]):
                return found | {"races": f"{a} and {b} meet at {buffer}[{at}]"}
    return found
