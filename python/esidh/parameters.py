"""Parameter sets."""

import ctypes
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from esidh._native import c, check
from esidh._options import option_text
from esidh._values import Element, FilePath, Number, Role, c_string, number, role_code, shown
from esidh.errors import BadInput, notify
from esidh.program import run


def _element(parts: list[str]) -> Element:
    return int(parts[0], 0), int(parts[1], 0)


@dataclass(frozen=True)
class Parameters:
    """A checked parameter set: a prime, a curve, and a degree and a basis for each party.

    `notices` has a line for each thing in its file that the author should know of. Each is a Notice too.
    """

    name: str
    bits: int
    prime: int = field(repr=False)
    alice_degree: int = field(repr=False)
    bob_degree: int = field(repr=False)
    variants: tuple[str, ...]
    notices: tuple[str, ...] = field(repr=False, compare=False)
    _file: str = field(repr=False)

    @staticmethod
    def load(params: "GivenSet") -> "Parameters":
        """Takes a built-in name such as "p751", a parameter file's path, or that file's text."""
        described = ctypes.c_char_p()
        check(c.describe_set(set_argument(params), ctypes.byref(described)))
        loaded = from_description(json.loads(described.value or b""))
        notify(loaded.notices)
        return loaded

    @staticmethod
    def make(
        prime: Number | Mapping[str, Any], *, out: FilePath | None = None, **options: Any
    ) -> "Parameters":
        """Makes a set for a prime, or exactly the set of a record from `search_primes`.

        The options are those of `esidh params make`: alice_degree, bob_degree, level, name and out.
        """
        # A row of pandas is no Mapping, but has the same `get`.
        words = prime.get("make") if hasattr(prime, "get") else [option_text("prime", prime)]
        if not isinstance(words, list):
            raise BadInput("the record has no 'make', so no exchange runs on its prime; choose another")
        made = run("params", "make", *words, out=out, **options)
        return Parameters.load(json.dumps(made) if out is None else out)

    @property
    def curve_a(self) -> Element:
        """The A of the starting curve y^2 = x^3 + Ax^2 + x."""
        return _element(json.loads(self._file)["curve_a"])

    def basis(self, role: Role) -> tuple[Element, Element, Element]:
        """x(P), x(Q) and x(P - Q). A party's kernel is P + [secret]Q."""
        party = json.loads(self._file)[("alice", "bob")[role_code(role)]]
        return _element(party["xp"]), _element(party["xq"]), _element(party["xpq"])

    def to_json(self) -> str:
        """The text of the set's parameter file."""
        return self._file

    def export(self, system: str) -> str:
        """A script that defines the set in "sage", "magma" or "gp"."""
        return str(run("params", "export", self, format=system)["script"])


GivenSet: TypeAlias = Parameters | FilePath


def set_argument(params: GivenSet) -> bytes:
    if isinstance(params, Parameters):
        return c_string(params.to_json())
    if not isinstance(params, str | os.PathLike):
        raise BadInput(f"a parameter set cannot be {shown(params)}; give a name, a path or a Parameters")
    return c_string(os.fsdecode(params))


def from_description(described: dict[str, Any]) -> Parameters:
    return Parameters(
        name=described["name"],
        bits=described["bits"],
        prime=number(described["prime"], "the prime"),
        alice_degree=number(described["alice_degree"], "a degree"),
        bob_degree=number(described["bob_degree"], "a degree"),
        variants=tuple(described["variants"]),
        notices=tuple(described["notices"]),
        _file=described["file"],
    )
