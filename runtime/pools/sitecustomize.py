"""Under `cuvet run`, has PyTorch and CuPy take each array from CUDA, and not from their pools.

An array then has its own bounds, and starts unwritten. Python imports this at its start, because
`cuvet run` puts this folder first on PYTHONPATH.
"""

from __future__ import annotations

import importlib.abc
import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any, Callable


def unpool_cupy(cupy: Any) -> None:
    pooled = cupy.cuda.get_allocator()

    def allocate(size: int) -> Any:
        # CUDA allows no allocation while a graph is captured.
        stream = cupy.cuda.get_current_stream()
        if stream.ptr and stream.is_capturing():
            return pooled(size)
        return cupy.cuda.MemoryPointer(cupy.cuda.Memory(size), 0)

    cupy.cuda.set_allocator(allocate)


def unpool_torch(torch: Any) -> None:
    cuda = torch.cuda
    if not hasattr(cuda.memory, "caching_allocator_enable"):
        os.environ.setdefault("PYTORCH_NO_CUDA_MEMORY_CACHING", "1")
        return
    # The public function does nothing until CUDA has started, which is with the first tensor.
    cuda._lazy_call(lambda: torch._C._cuda_cudaCachingAllocator_enable(False))
    begin = cuda.CUDAGraph.capture_begin

    def capture_begin(*arguments: Any, **named: Any) -> Any:
        # A graph's tensors live in a pool of its own.
        cuda.memory.caching_allocator_enable(True)
        return begin(*arguments, **named)

    cuda.CUDAGraph.capture_begin = capture_begin


class AfterImport(importlib.abc.MetaPathFinder):
    """Calls a function with a package, once the program has imported that."""

    def __init__(self, steps: dict[str, Callable[[Any], None]]) -> None:
        self.steps = steps
        self.is_finding = False

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name not in self.steps or self.is_finding:
            return None
        self.is_finding = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.is_finding = False
        if spec is None or spec.origin is None:
            return spec
        loader: Any = spec.loader
        execute = loader.exec_module

        def exec_module(module: ModuleType) -> None:
            execute(module)
            self.steps[name](module)

        loader.exec_module = exec_module
        return spec


def run_hidden_namesake() -> None:
    """The installation may have a sitecustomize of its own."""
    others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    spec = importlib.machinery.PathFinder.find_spec(__name__, others)
    if spec and spec.loader:
        sys.modules[__name__] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[__name__])


sys.meta_path.insert(0, AfterImport({"cupy": unpool_cupy, "torch": unpool_torch}))
run_hidden_namesake()
