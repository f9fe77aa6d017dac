"""Runs the shell steps of action.yml: action.py FOLDER INPUT=VALUE..."""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

folder = sys.argv[1]
action = yaml.safe_load(Path(folder, "action.yml").read_text())
inputs = {name: entry["default"] for name, entry in action["inputs"].items()}
inputs |= dict(argument.split("=", 1) for argument in sys.argv[2:])
runner = {"GITHUB_ACTION_PATH": folder, "GITHUB_OUTPUT": os.devnull, "GITHUB_PATH": os.devnull}
for step in action["runs"]["steps"]:
    if "run" not in step:
        continue
    assert "${{" not in step["run"], "an input would be pasted into a script"
    variables = {
        name: inputs[re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", value)[1]]
        for name, value in step["env"].items()
    }
    command = [step["shell"], "-ec", step["run"]]
    if status := subprocess.call(command, env=os.environ | runner | variables):
        sys.exit(status)
