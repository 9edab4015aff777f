"""Puts a shortcut in front of a function or a method, and takes it away again."""

import ctypes
import functools
import gc
from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType
from typing import Any, cast

from esidh.errors import Error

Shortcut = Callable[..., Any]

_IMMUTABLE_TYPE = 1 << 8


@dataclass
class Calls:
    """How many calls we took, and how many went to the original."""

    ours: int = 0
    original: int = 0


class Patch:
    """`routed` tries the shortcut first. Whoever still holds it after `undo` gets only the original."""

    def __init__(self, original: Any, shortcut: Shortcut, calls: Calls) -> None:
        self._is_on = True

        @functools.wraps(original)
        def routed(*arguments: Any, **keywords: Any) -> Any:
            if self._is_on:
                try:
                    result = shortcut(*arguments, **keywords)
                except (Error, TypeError):
                    result = NotImplemented
                if result is not NotImplemented:
                    calls.ours += 1
                    return result
                calls.original += 1
            # Outside the handler, the original's exception has none of ours as its context.
            return original(*arguments, **keywords)

        self.routed: Any = routed
        vars(routed)["_esidh_patched"] = cast(FunctionType, routed).__code__, original

    def undo(self) -> None:
        self._is_on = False


def unpatched(function: Any) -> Any:
    """What a function or a method was before a patch. A script's wrapper may have copied the mark."""
    code, original = getattr(function, "_esidh_patched", (None, function))
    return original if function.__code__ is code else function


def copy_of(function: Any) -> Any:
    """One that a patch of the function does not reach."""
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__, copy.__doc__ = function.__kwdefaults__, function.__doc__
    return copy


def _trampoline(*arguments: Any, _esidh_routed: Any, **keywords: Any) -> Any:
    return _esidh_routed(*arguments, **keywords)


class FunctionPatch(Patch):
    """Changes the code of the function itself, so it reaches every name that `from x import y` gave it."""

    def __init__(self, function: Any, shortcut: Shortcut, calls: Calls) -> None:
        original = copy_of(function)
        super().__init__(original, shortcut, calls)
        self._function, self._original = function, original
        function.__kwdefaults__ = {"_esidh_routed": self.routed}
        function.__code__ = _trampoline.__code__
        function.__wrapped__, function._esidh_patched = original, (function.__code__, original)

    def undo(self) -> None:
        super().undo()
        function = self._function
        if function.__code__ is _trampoline.__code__:
            function.__code__ = self._original.__code__
            function.__kwdefaults__ = self._original.__kwdefaults__
        del function.__wrapped__, function._esidh_patched


def _assign(owner: type, name: str, value: Any) -> None:
    """Sets an attribute of a class, or removes it for None. Python's own way refuses a compiled class."""
    if owner.__flags__ & _IMMUTABLE_TYPE:
        [members] = gc.get_referents(vars(owner))
        # The cache of methods borrows its references, so the old one must outlive the notice.
        old = members.pop(name, None)
        if value is not None:
            members[name] = value
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(owner))
        del old
    elif value is None:
        delattr(owner, name)
    else:
        setattr(owner, name, value)


class MethodPatch(Patch):
    """The class stays the same object, and may have inherited the method."""

    def __init__(self, owner: type, name: str, shortcut: Shortcut, calls: Calls) -> None:
        super().__init__(getattr(owner, name), shortcut, calls)
        self._owner, self._name, self._own = owner, name, vars(owner).get(name)
        _assign(owner, name, self.routed)

    def undo(self) -> None:
        super().undo()
        # If the script has replaced the method since, its own stays.
        if vars(self._owner).get(self._name) is self.routed:
            _assign(self._owner, self._name, self._own)
