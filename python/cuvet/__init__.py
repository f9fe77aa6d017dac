"""cuvet for notebooks: `%load_ext cuvet` adds the cell magic `%%cuvet`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


def load_ipython_extension(shell: InteractiveShell) -> None:
    # Only a notebook has IPython, so the package does not depend on it.
    from .magic import cuvet

    shell.register_magic_function(cuvet, "cell")  # type: ignore[arg-type]  # taken for unbound
