"""Plays systemctl, launchctl, reg and wscript: notes each call, and runs what the file says."""

import json
import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path


def from_unit():
    unit = Path.home() / "systemd/user/mousecat-operator.service"
    lines = dict(line.partition("=")[::2] for line in unit.read_text().splitlines())
    # A lone percent sign would be a specifier.
    program, *words = shlex.split(re.sub("%(.)", r"\1", lines["ExecStart"]))
    (home,) = shlex.split(re.sub("%(.)", r"\1", lines["Environment"]))
    return [program.removeprefix(":"), *words], home.removeprefix("MOUSECAT_HOME=")


def from_plist():
    plist = plistlib.loads(Path(sys.argv[-1]).read_bytes())
    return plist["ProgramArguments"], plist["EnvironmentVariables"]["MOUSECAT_HOME"]


def from_script():
    script = Path(sys.argv[-1]).read_text("utf-16")
    values = dict(re.findall(r'^variables\("(\w+)"\) = "((?:[^"]|"")*)"$', script, re.MULTILINE))
    command, home = (values[f"MOUSECAT_{name}"].replace('""', '"') for name in ("COMMAND", "HOME"))
    return shlex.split(command), home


call = [Path(sys.argv[0]).name, *sys.argv[1:]]
with (Path.home() / "calls").open("a") as calls:
    print(json.dumps(call), file=calls)

for word, read in {"start": from_unit, "bootstrap": from_plist, "//B": from_script}.items():
    if word in call:
        command, home = read()
        quietly = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.Popen(command, env={**os.environ, "MOUSECAT_HOME": home}, **quietly)

if (Path.home() / "disabled").exists():
    print('"dev.mousecat.operator" => disabled')
    sys.exit("is-enabled" in call or "query" in call)

# launchd has loaded nothing.
sys.exit(call[:2] == ["launchctl", "print"])
