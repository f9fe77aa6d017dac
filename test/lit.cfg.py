"""lit's configuration. `config` is given by lit."""

import os
import shutil
from pathlib import Path

import lit.formats

here = Path(__file__).parent
config.name = "cuvet"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["corpus", "classics", "headers"]
config.test_source_root = str(here)
config.test_exec_root = f"{config.cuvet_build}/test"
config.environment["XDG_CACHE_HOME"] = f"{config.test_exec_root}/cache"
config.environment["PATH"] = os.pathsep.join(
    [f"{config.cuvet_build}/bin", str(here / "support"), config.llvm_tools, os.environ["PATH"]]
)
config.substitutions += [
    ("%expect", f"{config.python} {here}/support/expect.py"),
    ("%python", config.python),
    ("%root", str(here.parent)),
    ("%build", config.cuvet_build),
]

if nvcc := shutil.which("nvcc"):
    toolkit = Path(nvcc).resolve().parents[1]
    config.available_features.add("toolkit")
    config.substitutions.append(("%cuda", str(toolkit)))
    if "CUDA_VERSION 130" in (toolkit / "include/cuda.h").read_text():
        config.available_features.add("toolkit-13.0")
