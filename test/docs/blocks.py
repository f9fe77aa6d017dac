"""Tries each code block of the README and the manual in a small project, and follows each link.

A block of a kind that nothing here tries is a failure. Without `gpu` as the last argument, a
`cuvet run` for a GPU must get as far as saying so.
"""

import json
import os
import re
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from gpu import build, output_of

root, scratch, has_gpu = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] == ["gpu"]
PAGES = [root / "README.md", *sorted(root.glob("docs/*.md"))]
TALLY = root / "docs/examples/tally.cu"
PLACEHOLDERS = {
    r"\[OPTIONS\]|\[?(-- )?ARG(UMENT)?S\]?": "",
    r"(PATH|SOURCE)\.\.\.": "main.cu",
    r"\[-- COMPILER FLAGS\]": "-- -DN=1",
    r"\[CHECK or GROUP\]": "sizes",
    r"\[--starter FOLDER\] \[--rubric FILE\]": "--starter starter --rubric rubric.yaml",
    r"PROGRAM": "./program",
    r"^tool/build && build/bin/": "",
}
# Blocks and commands by how they start, and the tests that run them.
ELSEWHERE = {
    "tool/package": "packages/wheel.test",
    "repos:\n  - repo: local": "packages/wheel.test",
    "test/run": "run",
    "RECORDINGS=": "gpu",
    "zip -r": "grade/autograders.test",
    "cuvet grade /grade/student": "grade/autograders.test",
    "make NVCC=": "cpu/commands.test",
    "needs a GPU:": "cpu/threads.cu",
    "version: 1": "adopt/config.test",
    "vim.lsp.config": "server/neovim.test",
    "[language-server": "server/helix.test",
    "%pip install": "notebook/jupyter.test",
    "%%cuvet": "notebook/jupyter.test",
    "points:": "grade/rubric.test",
    "source ->": "docs/layers.test",
    "__global__ void scale": "engine/proofs.cu",
    "__global__ void clear": "engine/limits.test",
    "__global__ void twice": "engine/pytorch.cu",
    "// writer": "engine/memory-model.cu",
    "fill<<<": "gpu/order.cu",
}
SBATCH = """#!/bin/bash
for task in $(seq ${2#--array=1-}); do SLURM_ARRAY_TASK_ID=$task sh -c "${@: -1}"; done
"""


def is_tried_elsewhere(text):
    return any(text.startswith(s) and (root / "test" / t).exists() for s, t in ELSEWHERE.items())


def new_project(name):
    project = scratch / name
    for folder in ("src", "starter", "class/ann", "class/bo", "docs/examples", "bin"):
        (project / folder).mkdir(parents=True)
    for file in ("src/a.cu", "main.cu", "class/ann/a.cu", "class/bo/b.cu", TALLY.relative_to(root)):
        shutil.copy(TALLY, project / file)
    shutil.copy(root / "docs/examples/scale.cu", project / "docs/examples")
    (project / "starter/course.h").write_text("#pragma once\n")
    shutil.copy(root / "docs/examples/rubric.yaml", project)
    for archive in ("submissions", "class"):
        shutil.make_archive(project / archive, "zip", project / "class")
    (project / "bin/sbatch").write_text(SBATCH)
    (project / "bin/sbatch").chmod(0o755)
    (project / "program").symlink_to(scratch / "program" if has_gpu else "/bin/true")
    shell("git init -q", project, {0})
    return project


def shell(command, project, statuses):
    result = output_of(["bash", "-c", command], project, PATH=f"{project}/bin:{os.environ['PATH']}")
    assert result.returncode in statuses, (command, result)
    return result


def try_commands(block, project):
    for line in block.splitlines():
        for placeholder, value in PLACEHOLDERS.items():
            line = re.sub(placeholder, value, line)
        if is_tried_elsewhere(line):
            continue
        if not has_gpu and re.search(r"cuvet run|--device gpu", line):
            said = shell(line, project, {2}).stderr
            assert re.search("no NVIDIA driver|no GPU|shim", said), said
            continue
        result = shell(line, project, {0, 1})
        assert "cuvet: error" not in result.stderr, result
        if re.match("cuvet (check|run|confirm)", line) and "baseline" not in line:
            assert re.search(r"same-address-write|out-of-bounds", result.stdout + result.stderr), (
                result
            )


def assert_same_keys(shown, real, optional=frozenset({"witness"})):
    if isinstance(shown, dict):
        assert shown.keys() == real.keys() - optional, (shown, real)
        for key, value in shown.items():
            assert_same_keys(value, real[key])
    elif isinstance(shown, list) and shown and isinstance(shown[0], dict):
        assert_same_keys(shown[0], real[0])


def try_json(block, project):
    shown = json.loads(block if block.startswith("{") else "{" + block + "}")
    if "submissions" in shown:
        shell("cuvet grade submissions.zip --rubric rubric.yaml -o out", project, {1})
        assert_same_keys(shown, json.loads((project / "out/results.json").read_text()))
    elif "files" in shown:
        real = shell("cuvet check main.cu --format json", project, {1}).stdout
        assert_same_keys(shown, json.loads(real))
    else:
        real = shell("cuvet confirm main.cu --format json", project, {1}).stdout
        assert_same_keys(shown["run"], json.loads(real)["run"])


def try_output(block, project):
    if not block.startswith("GPU:"):
        assert (
            block in shell("cuvet confirm --device cpu docs/examples/scale.cu", project, {1}).stdout
        )
    elif has_gpu:
        printed = shell("cuvet run -- ./program", project, {1}).stderr
        for line in block.splitlines()[:-1]:
            assert re.search(re.sub(r"\d+|NVIDIA.*", ".+", line), printed), (line, printed)


def try_comments(block, project):
    start = "__global__ void warmUp() {}\nint main() {\nvoid *forEver; size_t bytes = 8;\n"
    for text, status in ((block, 0), (block.replace("NOLINT", ""), 1)):
        (project / "main.cu").write_text(start + text + "}\n")
        shell("cuvet check main.cu --disable unchecked-call", project, {status})


def try_python(block, project):
    (project / "kernel.py").write_text(block)
    said = shell("cuvet check kernel.py", project, {1}).stdout
    assert re.search(r"kernel.py:5:5: error: .*\[out-of-bounds\]", said), said


def try_hook(block, project):
    hooks = project / "hooks"
    hooks.mkdir()
    shutil.copy(root / ".pre-commit-hooks.yaml", hooks)
    shell("git init -qb main && git add . && git commit -qm hooks", hooks, {0})
    (project / ".pre-commit-config.yaml").write_text(block.replace("/path/to/cuvet", str(hooks)))
    shell("cuvet check src --write-baseline .cuvet-baseline.json", project, {0})
    shell("git add .pre-commit-config.yaml main.cu", project, {0})
    said = shell(f"PRE_COMMIT_HOME={project}/home pre-commit run", project, {1}).stdout
    assert "main.cu:5:5: error" in said, said


def try_cmake(block, project):
    (project / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\nproject(demo LANGUAGES CXX CUDA)\n"
        "add_executable(app main.cu)\nadd_library(kernels src/a.cu)\n" + block
    )
    shell("cmake -B build -G Ninja -Dcuvet_DIR=$(cuvet --cmake-dir)", project, {0})
    assert "2 errors" in shell("cmake --build build --target lint", project, {1}).stdout


def try_links_and_options(page, options):
    text = page.read_text()
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        file = page.parent / target if target else page
        assert file.exists(), (page, target)
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text())
            slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
            assert anchor in slugs, (page, target, anchor)
    for script in re.findall(r"`(?:python3 )?((?:test|tool|checks|runtime)/[\w./-]+)[ `]", text):
        assert (root / script).exists(), (page, script)
    for line in re.findall(r"(?m)^\| (`-.*?) \|", text):
        assert set(re.findall(r"`(--[a-z-]+)", line)) <= options, (page, line)


def try_extension(block, project):
    """Packing it takes npm's registry, so only the package's name is compared."""
    manifest = json.loads((root / "editors/vscode/package.json").read_text())
    assert block.endswith("{name}-{version}.vsix\n".format(**manifest)), block


TRIES = {"sh": try_commands, "json": try_json, "": try_output, "cuda": try_comments}
TRIES |= {"yaml": try_hook, "cmake": try_cmake, "python": try_python, "shell": try_extension}
if has_gpu:
    build(TALLY, scratch / "program", "-g", "-lineinfo", "-arch=native")
commands = re.findall(r"(?m)^  ([a-z]+) ", output_of(["cuvet", "--help"]).stdout)
helps = "".join(output_of(["cuvet", command, "--help"]).stdout for command in commands)
known_options = set(re.findall(r"--[a-z-]+", helps))
for page in PAGES:
    try_links_and_options(page, known_options)
    if page.name == "first-steps.md":  # Its blocks build on each other: see first_steps.py.
        continue
    blocks = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text())
    for number, (language, block) in enumerate(blocks):
        needs_tools = language in ("yaml", "cmake")
        if not (has_gpu and needs_tools) and not is_tried_elsewhere(block):
            TRIES[language](block, new_project(f"{page.stem}-{number}"))
