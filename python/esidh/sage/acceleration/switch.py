"""Turns the acceleration on and off, and keeps its account."""

import sys
from collections.abc import Iterable
from types import ModuleType

from esidh._values import listed, shown
from esidh.errors import BadInput
from esidh.sage.acceleration import sages
from esidh.sage.acceleration.helpers import candidates
from esidh.sage.acceleration.imports import ImportWatcher, is_scripts
from esidh.sage.acceleration.patches import Calls, FunctionPatch, MethodPatch, Patch, unpatched
from esidh.sage.acceleration.recognition import objection


class _Switch:
    """Has one patch for each function, however many accelerations are on."""

    def __init__(self) -> None:
        self.users: list[Acceleration] = []
        self.replaced: dict[str, Calls] = {}
        self.left_alone: dict[str, str] = {}
        self._earlier: dict[str, Calls] = {}
        self._patches: list[Patch] = []
        self._watcher = ImportWatcher(self._patch_module)

    def refresh(self) -> None:
        """Takes every patch away, and makes those that the present users ask for."""
        self._watcher.stop()
        while self._patches:
            self._patches.pop().undo()
        self._earlier, self.replaced, self.left_alone = self.replaced if self.users else {}, {}, {}
        if not self.users:
            return
        for owner, name, shortcut in sages.METHODS:
            if hasattr(owner, name):
                self._patches.append(
                    MethodPatch(owner, name, shortcut, self._calls(f"{owner.__name__}.{name}"))
                )
        for function, shortcut in sages.FUNCTIONS:
            calls = self._calls(f"{function.__module__}.{function.__name__}")
            self._patches.append(FunctionPatch(function, shortcut, calls))
        for name, module in list(sys.modules.items()):
            if type(module) is ModuleType and is_scripts(name):
                self._patch_module(module)
        self._watcher.start()

    def _calls(self, name: str) -> Calls:
        return self.replaced.setdefault(name, self._earlier.get(name, Calls()))

    def _patch_module(self, module: ModuleType) -> None:
        for owner, name, function, shortcut in candidates(module):
            if unpatched(function) is not function:
                continue
            path = ".".join([module.__name__, *([owner.__name__] if owner else []), name])
            is_trusted = any(f"{path}.".startswith(f"{each}.") for user in self.users for each in user._trust)
            reason = None if is_trusted else objection(function, owner)
            if not owner and function.__closure__:
                reason = "a decorator of the script's wraps it"
            if reason:
                self.replaced.pop(path, None)
                self.left_alone[path] = reason
                continue
            self.left_alone.pop(path, None)
            calls = self._calls(path)
            self._patches.append(
                MethodPatch(owner, name, shortcut, calls)
                if owner
                else FunctionPatch(function, shortcut, calls)
            )


_switch = _Switch()


class Acceleration:
    """What `accelerate` returns. It is on until `undo` or the end of its `with`. Print it for a report."""

    def __init__(self, trust: Iterable[str] = ()) -> None:
        self._trust = listed(trust, "the trusted names")
        if not all(isinstance(each, str) for each in self._trust):
            raise BadInput(f"the trusted names cannot be {shown(trust)}; give those of modules, as strings")
        self._at_end: tuple[dict[str, Calls], dict[str, str]] | None = None
        self._at_start = {name: Calls(each.ours, each.original) for name, each in _switch.replaced.items()}
        _switch.users.append(self)
        _switch.refresh()

    @property
    def replaced(self) -> dict[str, Calls]:
        """The name of each replaced function, with its calls while this was on."""
        if self._at_end:
            return dict(self._at_end[0])
        starts = {name: self._at_start.get(name, Calls()) for name in _switch.replaced}
        return {
            name: Calls(now.ours - starts[name].ours, now.original - starts[name].original)
            for name, now in _switch.replaced.items()
        }

    @property
    def left_alone(self) -> dict[str, str]:
        """The script's functions that have the name of one that we replace, each with why it was not."""
        return dict(self._at_end[1] if self._at_end else _switch.left_alone)

    def undo(self) -> None:
        """The originals are back once all accelerations are undone, in any order and however often."""
        if not self._at_end:
            self._at_end = self.replaced, self.left_alone
            _switch.users.remove(self)
            _switch.refresh()

    def __enter__(self) -> "Acceleration":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.undo()

    def __repr__(self) -> str:
        return f"<Acceleration of {len(self.replaced)} functions, {'undone' if self._at_end else 'on'}>"

    def __str__(self) -> str:
        lines = [f"{'Ours':>9} {'Original':>9}  Calls of"]
        lines += (f"{calls.ours:9} {calls.original:9}  {name}" for name, calls in self.replaced.items())
        lines += (f"Left alone: {name}, because {reason}" for name, reason in self.left_alone.items())
        return "\n".join(lines)


def accelerate(*, trust: Iterable[str] = ()) -> Acceleration:
    """Routes Sage's multiples, pairings, logarithms and square roots to us, where we take the input.

    It does the same for the known copies of KummerIsogeny, of two-isogenies and of their utilities, whether
    they are imported before or after. `trust` names packages, modules or functions, such as
    "utilities.pairing", whose edited copies still do what the originals do.
    """
    return Acceleration(trust)
