"""Writes files that are too large, too deep or endless."""

import os
from pathlib import Path

KERNEL = "__global__ void k(int *p) { p[threadIdx.x] = %s; }\n"
doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60))
nested = "".join(f"#define F{n + 1}(x) F{n}(F{n}(x))\n" for n in range(12))
chain = "".join(f"__device__ int f{n + 1}() {{ return f{n}(); }}\n" for n in range(99))
files = {
    "a-large.cu": " " * (17 << 20),
    "b-large-include.cu": '#include "a-large.cu"\n',
    "c-self-include.cu": "#include __FILE__\n#include __FILE__\n",
    "d-fifo-include.cu": '#include "fifo"\n',
    "e-device-include.cu": '#include "/dev/zero"\n',
    "f-brackets.cu": KERNEL % ("(" * 100_000 + "1" + ")" * 100_000),
    "g-chain.cu": KERNEL % ("!" * 3_000_000 + "1"),
    "h-macro.cu": f"#define M0\n{doubling}M60\n",
    "i-macro-argument.cu": f"#define F0(x) x x\n{nested}int a = F12(+1);\n",
    "j-deep-template.cu": "template <int n> struct T { enum { v = T<n + 1>::v }; };\n"
    + KERNEL % "T<0>::v",
    "k-wide-template.cu": "template <int n, long m>"
    " struct T : T<n - 1, 2 * m>, T<n - 1, 2 * m + 1> {};\n"
    "template <long m> struct T<0, m> {};\nT<40, 1> t;\n",
    "l-recursion.cu": "__device__ int f(int n) { return f(n + 1) + f(n + 2); }\n" + KERNEL % "f(0)",
    "m-host-recursion.cu": KERNEL
    % "1"
    + "void f(int *p, int n) { k<<<1, 1>>>(p); f(p, n + 1); f(p, n + 2); }\n"
    "int main() { int *p; cudaMalloc(&p, 4); f(p, 0); }\n",
    "n-deep.ipynb": '{"cells": "%%cu", "x": ' + "[" * 1_000_000,
    "q-calls.cu": "__device__ int f0() { return 1; }\n" + chain + KERNEL % "f99()",
    "deep.json": "[" * 1_000_000,
    "deep.yaml": "disable: " + "[" * 1_000_000,
}
for name, text in files.items():
    Path(name).write_text(text)
os.mkfifo("fifo")
os.mkfifo("o-fifo.cu")
os.symlink("p-loop.cu", "p-loop.cu")
os.symlink(".", "folder-loop")
