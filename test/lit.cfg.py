"""lit's configuration. `config` and `lit_config` are given by lit.

Without a build folder, `lit -Dtree=INSTALLED test/gpu` runs the tests that need a GPU.
"""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import lit.formats

here = Path(__file__).parent
if tree := lit_config.params.get("tree"):
    config.cuvet_build, config.llvm_tools, config.python = os.path.abspath(tree), "", sys.executable
config.name = "cuvet"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = [
    "corpus",
    "engine-corpus",
    "sizes-corpus",
    "libraries-corpus",
    "classics",
    "headers",
    "bench",
    "Inputs",
]
config.test_source_root = str(here)
config.test_exec_root = tempfile.mkdtemp() if tree else f"{config.cuvet_build}/test"
config.environment["XDG_CACHE_HOME"] = f"{config.test_exec_root}/cache"
config.environment["PATH"] = os.pathsep.join(
    filter(
        None,
        [
            f"{config.cuvet_build}/bin",
            f"{config.cuvet_build}/test-tools",
            str(here / "support"),
            config.llvm_tools,
            os.environ["PATH"],
        ],
    )
)
config.substitutions += [
    # For programs that are too short to check, fill and free their buffers.
    ("%{terse}", "--disable unchecked-call,leak,uninitialized-memory"),
    # For tests whose functions have names that cuvet would search its own sources for.
    ("%{set-apart}", "rm -rf %t.alone && mkdir -p %t.alone/.git && cp %s %t.alone"),
    ("%{alone}", "%t.alone/%{s:basename}"),
    ("%expect", f"{config.python} {here}/support/expect.py"),
    ("%scenarios", f"{config.python} {here}/support/scenarios.py"),
    ("%verdicts", f"{config.python} {here}/support/verdicts.py"),
    ("%graded", f"{config.python} {here}/support/graded.py"),
    ("%tools", f"{config.cuvet_build}/tools/bin"),
    ("%python", config.python),
    ("%root", str(here.parent)),
    ("%build", config.cuvet_build),
]

if getattr(config, "is_sanitized", False):
    config.available_features.add("sanitizers")
if nvcc := shutil.which("nvcc"):
    toolkit = Path(nvcc).resolve().parents[1]
    config.available_features.add("toolkit")
    config.substitutions.append(("%cuda", str(toolkit)))
    if "CUDA_VERSION 130" in (toolkit / "include/cuda.h").read_text():
        config.available_features.add("toolkit-13.0")

probe = Path(config.cuvet_build, "lib/cuvet/cuvet-probe")
if probe.exists():
    config.available_features.add("shim")
    if nvcc and subprocess.run([probe], capture_output=True, check=False).returncode == 0:
        config.available_features.add("gpu")
if Path(config.cuvet_build, "editors/bin/hx").exists():
    config.available_features.add("editors")
if shutil.which("clang-tidy-22"):
    config.available_features.add("clang-tidy")
# Root can become another user, who must be able to reach the build.
if os.geteuid() == 0 and all(path.stat().st_mode & 1 for path in probe.parents if path.exists()):
    config.available_features.add("root")
if shutil.which("bwrap"):
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    if subprocess.run(trial, capture_output=True, check=False).returncode == 0:
        config.available_features.add("sandbox")
config.available_features |= {name for name in ("cupy", "torch") if importlib.util.find_spec(name)}
# The tests of the packages need what pip needs to reach its index.
passed = re.compile(
    r"RECORDINGS|CUVET_SANITIZER|HOME|(ASAN|UBSAN|PIP|UV|SSL|REQUESTS)_.*|(?i:.*_proxy)"
)
config.environment |= {name: os.environ[name] for name in filter(passed.fullmatch, os.environ)}
for role in ("AUTHOR", "COMMITTER"):
    config.environment |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.invalid"}
config.environment["GIT_CONFIG_GLOBAL"] = os.devnull
