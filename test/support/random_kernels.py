"""Small random kernels, made of correct idioms with a slip here and there."""

import random

from little_cuda import (
    BARRIER,
    Access,
    Assign,
    Expr,
    If,
    Loop,
    Operand,
    Program,
    Statement,
    Word,
    expr,
    op,
)

Body = list[Statement]
OPERATORS = [*"+-*/%&^", ">>", "min", "max"]


class Author:
    """In its kernels, `t` numbers the threads of a block, and `x` and `y` those of the grid."""

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.carelessness = dice.choice([0, 0.03, 0.08, 0.15])
        self.block = dice.choice([(2, 1), (3, 1), (4, 1), (4, 1), (8, 1), (2, 2), (4, 2), (2, 3)])
        self.threads = self.block[0] * self.block[1]
        self.is_flat = self.block[1] == 1
        self.length = expr("n") if self.is_flat else op("n", "*", "m")
        self.lengths = {"s": expr(self.threads), "data": expr("n")}
        self.names = 0

    def slips(self) -> bool:
        return self.dice.random() < self.carelessness

    def near(self, value: Operand) -> Expr:
        if not self.slips():
            return expr(value)
        return op(value, self.dice.choice([*"++--*/^&%", ">>"]), self.dice.choice([1, 1, 2, 3]))

    def below(self, a: Operand, b: Operand) -> Expr:
        return op(self.near(a), "<=" if self.slips() else "<", self.near(b))

    def variable(self, value: Operand, name: str = "") -> Assign:
        self.names += 1
        type = self.dice.choice(["int", "int", "unsigned"])
        return Assign(name or f"v{self.names}", expr(value), type)

    def buffer(self, length: Expr) -> str:
        if len(self.lengths) > 2 and self.slips():
            return list(self.lengths)[-1]
        name = f"a{len(self.lengths)}"
        self.lengths[name] = self.near(length)
        return name

    def access(self, buffer: str, index: Operand, *kinds: str) -> Access:
        kind = self.dice.choice(kinds if kinds and not self.slips() else ["store", "update"])
        return Access(kind, buffer, self.near(index), expr(self.dice.choice(["t", "x", "x", "n"])))

    def barrier(self) -> Body:
        if not self.slips():
            return [Word(BARRIER)]
        return self.dice.choice([[], [If(self.test(["t", "n", "m"]), [Word(BARRIER)])]])

    def formula(self, names: list[str], depth: int) -> Expr:
        if depth == 0:
            return expr(self.dice.choice([*names, *names, "1", "2", "3", "1u", "5"]))
        a, b = (self.formula(names, self.dice.randrange(depth)) for _ in range(2))
        operator = self.dice.choice([*OPERATORS, "-", "-", "int", "unsigned"])
        if operator in ("int", "unsigned"):
            return Expr(operator, (a,))
        if operator == ">>" or (operator in "/%" and self.dice.random() < 0.8):
            b = expr(self.dice.randint(1, 4))
        return op(a, operator, b)

    def test(self, names: list[str]) -> Expr:
        comparison = self.dice.choice(["<", "<", ">", ">=", "==", "!="])
        test = op(self.formula(names, self.dice.randrange(3)), comparison, self.formula(names, 0))
        if self.dice.random() < 0.2:
            return op(test, self.dice.choice(["&&", "||"]), self.test(names))
        return test

    def loop(self, start: Assign, test: Expr, step: Expr, body: Body) -> Loop:
        advance = Assign(start.name, step)
        if self.dice.random() < 0.25:
            return Loop(start, test, None, [*body, advance])
        return Loop(start, test, advance, body)

    def repeat(self, start: Assign, body: Body, names: list[str]) -> Loop:
        """Keeps the counter within 0..n-1. Only a test of `names` cuts a round short."""
        name = start.name
        first, test, step = self.dice.choice(
            [
                (expr(0), self.below(name, "n"), op(name, "+", self.dice.choice([1, 1, 2]))),
                (expr(0), self.below(name, op("n", "min", 3)), op(name, "+", 1)),
                (expr(1), self.below(name, "n"), op(name, "*", 2)),
                (op("n", "/", 2), op(name, ">", 0), op(name, ">>", 1)),
                (op("n", "-", 1), self.below(0, name), op(name, "-", 1)),
            ]
        )
        start.value = self.near(first)
        if self.dice.random() < 0.6:
            return self.loop(start, test, step, body)
        cause = self.dice.choice([self.test([name, *names]), Expr("data", (expr(name),))])
        jump = Word(self.dice.choice(["break", "continue", "return"]))
        body.insert(self.dice.randint(0, len(body)), If(cause, [jump]))
        return Loop(start, test, Assign(name, step), body)

    def element(self, column: Operand) -> Expr:
        return expr(column) if self.is_flat else op(op("y", "*", self.near("n")), "+", column)

    def in_rows(self, body: Body) -> Body:
        return body if self.is_flat else [If(self.below("y", "m"), body)]

    def elementwise(self) -> Body:
        column = self.dice.choice([expr("x"), op(op("n", "-", 1), "-", "x")])
        out = self.buffer(self.length)
        body: Body = [self.access(out, self.element(column)) for _ in range(2)]
        if self.dice.random() < 0.4:
            body = [self.repeat(self.variable(0), body, ["t", "m"])]
        return self.in_rows([If(self.below("x", "n"), body)])

    def strided(self) -> Body:
        i = self.variable(self.near("x"))
        step = op(i.name, "+", self.near(op("gridDim.x", "*", "blockDim.x")))
        body: Body = [self.access(self.buffer(self.length), self.element(i.name))]
        return self.in_rows([self.loop(i, self.below(i.name, "n"), step, body)])

    def chunked(self) -> Body:
        j, width = self.variable(0), self.dice.choice([expr(2), expr(3), expr("m")])
        index = op(op(self.element("x"), "*", self.near(width)), "+", j.name)
        body: Body = [self.access(self.buffer(op(self.length, "*", width)), index)]
        loop = self.loop(j, self.below(j.name, width), op(j.name, "+", 1), body)
        return self.in_rows([If(self.below("x", "n"), [loop])])

    def computed(self) -> Body:
        """Any formula, which a guard, a clamp or a remainder may keep in bounds."""
        i = self.variable(self.formula(["t", "x", "n", "m"], 3))
        index, test = self.dice.choice(
            [
                (expr(i.name), op(op(i.name, ">=", 0), "&&", self.below(i.name, "n"))),
                (expr(i.name), self.below(i.name, "n")),
                (op(op(i.name, "max", 0), "min", op("n", "-", 1)), op("n", ">", 0)),
                (op(i.name, "%", "n"), op("n", ">", 0)),
            ]
        )
        return [i, If(test, [self.access(self.buffer(expr("n")), index, "atomic", "load")])]

    def counted(self) -> Body:
        """A counter that only some rounds advance, and that is used after the loop too."""
        count, out = self.variable(0), self.buffer(op("n", "+", 1))
        j, advance = self.variable(0), Assign(count.name, op(count.name, "+", self.near(1)))
        body: Body = [If(self.test([j.name, "t"]), [advance])]
        body.insert(self.dice.randrange(2), self.access(out, count.name, "atomic"))
        return [count, self.repeat(j, body, ["t"]), self.access(out, count.name, "atomic")]

    def exchanged(self) -> Body:
        last = self.threads - 1
        other = self.dice.choice(
            [op(last, "-", "t"), op(op("t", "+", 1), "%", last + 1), op("t", "/", 2), expr(0)]
        )
        write, read = self.access("s", "t"), self.access("s", other, "load")
        return [write, *self.barrier(), read, *self.barrier()]

    def reduced(self) -> Body:
        half = self.variable(self.near(self.threads // 2))
        pair: Body = [self.access("s", op("t", "+", half.name), "load"), self.access("s", "t")]
        body = [If(self.below("t", half.name), pair), *self.barrier()]
        loop = self.loop(half, op(half.name, ">", 0), op(half.name, "/", 2), body)
        return [self.access("s", "t"), *self.barrier(), loop]

    def scanned(self) -> Body:
        gap = self.variable(1)
        read = If(op(self.near("t"), ">=", gap.name), [])
        read.body.append(self.access("s", op("t", "-", gap.name), "load"))
        body = [read, *self.barrier(), self.access("s", "t"), *self.barrier()]
        return [self.loop(gap, self.below(gap.name, self.threads), op(gap.name, "*", 2), body)]

    def part(self, depth: int) -> Body:
        uniform = ["n", "m", "blockIdx.x", *["t"] * (3 * self.slips())]
        kind = self.dice.randrange(10 if depth else 6)
        if kind == 6:
            return [If(self.test(uniform), self.part(depth - 1), self.part(0))]
        if kind == 7:
            return [If(self.test(["t", "x", "n"]), [Word("return")]), *self.part(depth - 1)]
        if kind >= 8:
            return [self.repeat(self.variable(0), self.part(depth - 1), uniform)]
        if kind >= 4:
            return self.dice.choice([self.exchanged, self.exchanged, self.reduced, self.scanned])()
        idioms = [self.elementwise, self.strided, self.chunked, self.counted, self.computed]
        return self.dice.choice([*idioms, self.computed])()

    def program(self) -> Program:
        width, height = self.block
        x, y = (
            op(op(f"blockIdx.{a}", "*", self.near(f"blockDim.{a}")), "+", f"threadIdx.{a}")
            for a in "xy"
        )
        t = op(op("threadIdx.y", "*", width), "+", "threadIdx.x")
        body: Body = [self.variable(t, "t"), self.variable(x, "x"), self.variable(y, "y")]
        for _ in range(self.dice.choice([1, 1, 2])):
            body += self.part(2)
        columns = self.dice.choice(
            [op(op("n", "+", width - 1), "/", width)] * 3 + [op(op("n", "/", width), "+", 1)]
        )
        rows = expr(1) if self.is_flat else op(op("m", "+", height - 1), "/", height)
        is_dynamic, reads_argv = self.dice.random() < 0.3, self.dice.random() < 0.5
        return Program(body, (columns, rows), self.block, self.lengths, is_dynamic, reads_argv)
