"""Finds what we have shortcuts for among the functions and classes of a script's module."""

import inspect
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from esidh.sage.acceleration import kummer, products, utilities
from esidh.sage.acceleration.patches import Shortcut, copy_of

# A shortcut is for the function with this name and these parameters.
_FUNCTIONS: list[tuple[str, Shortcut]] = [
    ("weil_pairing_pari", utilities.weil_pairing_pari),
    ("discrete_log_pari", utilities.discrete_log_pari),
    ("pohlig_hellman_base", utilities.pohlig_hellman_base),
    ("windowed_pohlig_hellman", utilities.windowed_pohlig_hellman),
    ("sqrt_Fp2", utilities.even_root),
    ("sqrt_Fp2", utilities.root_by_powers),
]
_KUMMER_POINT: dict[str, Shortcut] = {
    "__mul__": kummer.multiple,
    "double_iter": kummer.doubled,
    "ladder_3_pt": kummer.ladder,
}


class Candidate(NamedTuple):
    """A function, or a method of its owner, that has the right name. It may yet do something else."""

    owner: type | None
    name: str
    function: Any
    shortcut: Shortcut


def _parameters(function: Any) -> list[str]:
    return list(inspect.signature(function).parameters)


def candidates(module: ModuleType) -> Iterator[Candidate]:
    """Those that the module defines itself."""
    names = vars(module)

    def own(name: str, kind: type) -> Any:
        thing = names.get(name)
        return thing if type(thing) is kind and thing.__module__ == module.__name__ else None

    def method(owner: type, name: str, shortcut: Shortcut) -> Iterator[Candidate]:
        if type(function := vars(owner).get(name)) is FunctionType:
            yield Candidate(owner, name, function, shortcut)

    for name, shortcut in _FUNCTIONS:
        if (function := own(name, FunctionType)) and _parameters(function) == _parameters(shortcut):
            yield Candidate(None, name, function, shortcut)
    if function := own("optimised_strategy", FunctionType):
        yield Candidate(None, "optimised_strategy", function, utilities.remembered(copy_of(function)))
    if owner := own("KummerPoint", type):
        for name, shortcut in _KUMMER_POINT.items():
            yield from method(owner, name, shortcut)
    if owner := own("KummerLineIsogeny", type):
        yield from method(owner, "__init__", kummer.isogeny_maker(owner, names))
    for name, has_extra_torsion in (("EllipticProductIsogeny", True), ("EllipticProductIsogenySqrt", False)):
        if owner := own(name, type):
            yield from method(owner, "__init__", products.isogeny_maker(owner, has_extra_torsion))
