"""The syntax tree of the kernels that proofs.py generates, and its spelling as CUDA."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass
class Expr:
    """An operator, a cast or a buffer with its operands, or else a name or a number."""

    head: str
    operands: tuple[Expr, ...] = ()

    def __str__(self) -> str:
        match self.head, self.operands:
            case "min" | "max", (a, b):
                return f"{self.head}({a}, {b})"
            case "int" | "unsigned", (a,):
                return f"({self.head}){a}"
            case _, (a, b):
                return f"({a} {self.head} {b})"
            case _, (index,):
                return f"{self.head}[{index}]"
        return self.head


Operand = Expr | str | int


def expr(value: Operand) -> Expr:
    return value if isinstance(value, Expr) else Expr(str(value))


def op(a: Operand, operator: str, b: Operand) -> Expr:
    return Expr(operator, (expr(a), expr(b)))


@dataclass
class Assign:
    """With a type, it declares the variable."""

    name: str
    value: Expr
    type: str = ""


@dataclass
class Access:
    """Its kind is load, store, update or atomic."""

    kind: str
    buffer: str
    index: Expr
    value: Expr


@dataclass
class If:
    test: Expr
    body: list[Statement]
    otherwise: list[Statement] = field(default_factory=list)


@dataclass
class Loop:
    """Without a step, it is a `while` loop."""

    start: Assign
    test: Expr
    step: Assign | None
    body: list[Statement]


@dataclass
class Word:
    """A return, break, continue or __syncthreads()."""

    text: str


Statement = Assign | Access | If | Loop | Word
BARRIER = "__syncthreads()"
ACCESSES = {
    "load": "sum += {0}",
    "store": "{0} = {1}",
    "update": "{0} += {1}",
    "atomic": "atomicAdd(&{0}, {1})",
}


def spell(statement: Statement) -> str:
    match statement:
        case Assign(name, value, type):
            return f"{type} {name} = {value};".lstrip()
        case Access(kind, buffer, index, value):
            return ACCESSES[kind].format(f"{buffer}[{index}]", value) + ";"
        case If(test, body, otherwise):
            return f"if ({test}) {braces(body)}" + f" else {braces(otherwise)}" * bool(otherwise)
        case Loop(start, test, step, body):
            if step:
                return f"for ({spell(start)} {test}; {spell(step)[:-1]}) {braces(body)}"
            return f"{spell(start)}\nwhile ({test}) {braces(body)}"
        case Word(text):
            return f"{text};"


def braces(body: list[Statement]) -> str:
    lines = [line for statement in body for line in spell(statement).splitlines()]
    return "{\n" + "".join(f"  {line}\n" for line in lines) + "}"


@dataclass
class Program:
    """The sizes are `n` and `m`. The buffer `s` is shared, and the kernel never writes `data`."""

    body: list[Statement]
    grid: tuple[Expr, Expr]
    block: tuple[int, int]
    lengths: dict[str, Expr]
    is_dynamic: bool
    reads_argv: bool

    def __str__(self) -> str:
        buffers = [name for name in self.lengths if name != "s"]
        parameters = "".join(f"int *{name}, " for name in buffers)
        length = self.lengths["s"]
        shared = "extern __shared__ int s[]" if self.is_dynamic else f"__shared__ int s[{length}]"
        body = braces([Word(shared), Word("int sum = 0"), *self.body])
        host = "void host(int n, int m) {"
        if self.reads_argv:
            host = "int main(int, char **argv) {\n  int n = atoi(argv[1]), m = atoi(argv[2]);"
        shape = "dim3({}, {}), dim3({}, {})".format(*self.grid, *self.block)
        shape += f", {length} * sizeof(int)" * self.is_dynamic
        lines = [
            "#include <cstdlib>",
            "void fill(int *data);",
            f"__global__ void kernel({parameters}int n, int m) {body}",
            host,
            *(f"  int *{b}; cudaMalloc(&{b}, {self.lengths[b]} * sizeof(int));" for b in buffers),
            "  fill(data);",
            f"  kernel<<<{shape}>>>({', '.join(buffers)}, n, m);",
            "}\n",
        ]
        return "\n".join(lines)
