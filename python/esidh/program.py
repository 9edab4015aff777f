"""Runs the `esidh` program that is inside the package.

Long jobs go through it. A process of their own keeps Python's threads out of the measurements, and ends on
Ctrl-C after storing what it has.
"""

import importlib.util
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from esidh._native import FOLDER
from esidh._options import is_list, option_name, option_text, stands_for_file
from esidh._values import c_string
from esidh.errors import error_for, notify

PROGRAM = str(FOLDER / "esidh")

# The program takes these once for each value. Other lists are written with commas.
_REPEATED = {"peer", "point", "curve", "kernel", "strategy-in", "alice-strategy", "bob-strategy"}
# These are repeated too, and each value is KEY=VALUE.
_PAIRED = {"authors", "rename"}


def environment() -> dict[str, str]:
    """The program draws its figures with this Python, if that has matplotlib."""
    draws = importlib.util.find_spec("matplotlib") is not None
    return ({"ESIDH_PYTHON": sys.executable} if draws else {}) | dict(os.environ)


class _Words:
    """Makes a command's words, and files in a folder for the values that need one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _stored(self, name: str, text: str) -> str:
        """Results show a file's name, so it is the option's, with a number from the second on."""
        count = len(list(self._folder.glob(f"{name}*")))
        path = self._folder / (f"{name}-{count + 1}" if count else name)
        path.write_text(text, encoding="utf-8")
        return str(path)

    def value(self, name: str, value: Any) -> str:
        if hasattr(value, "to_json") and hasattr(value, "bob_degree"):
            return self._stored("params", value.to_json())
        if stands_for_file(name, value):
            return self._stored(name, option_text(name, value))
        if is_list(value) and not isinstance(value, range):
            return ",".join(self.value(name, item) for item in value)
        return option_text(name, value)

    def option(self, keyword: str, value: Any) -> Iterator[str]:
        name = option_name(keyword)
        if value is True:
            yield f"--{name}"
        elif name in _PAIRED and isinstance(value, Mapping):
            for key, values in value.items():
                for each in values if is_list(values) else [values]:
                    yield f"--{name}={key}={self.value(name, each)}"
        elif value is not None and value is not False:
            # Several lists of devices are several rows.
            is_repeated = is_list(value) and (
                name in _REPEATED | _PAIRED or (name == "without" and all(map(is_list, value)))
            )
            for each in value if is_repeated and not stands_for_file(name, value) else [value]:
                yield f"--{name}={self.value(name, each)}"


def _finish(words: list[str], messages: Path) -> tuple[int, str, str]:
    """The exit status, the output and standard error. Its warnings and errors go to `messages` too."""
    with subprocess.Popen(
        [PROGRAM, *map(c_string, words)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=environment() | {"ESIDH_MESSAGES": str(messages)},
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            output, errors = process.communicate()
        except BaseException:
            # The program ends after its current round or slice, and stores what it was asked to store.
            process.send_signal(signal.SIGTERM)
            process.communicate()
            raise
    return process.returncode, output, errors


def execute(words: tuple[Any, ...], options: dict[str, Any], keeps_refusal: bool = False) -> dict[str, Any]:
    """Does the work of `run`. With `keeps_refusal`, a result that comes with a refusal is returned."""
    with tempfile.TemporaryDirectory(prefix="esidh-") as folder:
        maker = _Words(Path(folder))
        command = [maker.value("argument", word) for word in words]
        command += [word for keyword, value in options.items() for word in maker.option(keyword, value)]
        (log := Path(folder, ".messages")).touch()
        status, output, standard_error = _finish([*command, "--json"], log)
        with log.open(encoding="utf-8") as lines:
            messages = [json.loads(line) for line in lines if line.endswith("\n")]
    if status < 0:
        raise ChildProcessError(f"the esidh program was ended by {signal.Signals(-status).name}")
    if status != 0 and not (keeps_refusal and status == 1 and output):
        errors = [each["error"] for each in messages if "error" in each]
        raise error_for(status, " ".join(errors or standard_error.splitlines()))
    result: dict[str, Any] = json.loads(output)
    notices = [each["warning"] for each in messages if "warning" in each]
    notify(notices + result.get("warnings", []))
    return result


def run(*words: Any, **options: Any) -> dict[str, Any]:
    """Runs any command of the program, and returns its JSON: `run("report", "run.json", out="report")`.

    A keyword is an option with underscores for its dashes. True gives a switch, a list or a range gives a
    list, and a Parameters or a strategy is passed as a file. The program's warnings become Notices.
    """
    return execute(words, options)
