"""Between Python's values and the bytes and words that the library takes."""

import functools
import itertools
import operator
import os
import reprlib
import struct
from collections.abc import Iterable, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias

from esidh._native import buffer, c, check
from esidh.errors import BadInput, Refused

Role: TypeAlias = Literal["alice", "bob"]
FilePath: TypeAlias = str | os.PathLike[str]
Number: TypeAlias = SupportsIndex | str
"""An integer, or an expression such as "2^216*3^137-1"."""
Element: TypeAlias = tuple[int, int]
"""The real and the imaginary part of an element of Fp(i), where i^2 = -1."""
GivenElement: TypeAlias = Element | list[int] | int
Point: TypeAlias = tuple[Element, Element] | None
"""The x and y of a point, or None for the neutral element."""

# The longest expression that is read is twice as long as any prime, so that the library names its own limit.
_MAX_INTEGER_BYTES = 1024
_SEQUENCES = (tuple, list)
_LITTLE: "Iterable[Literal['little']]" = itertools.repeat("little")


def shown(value: object) -> str:
    """A short form for a message. Python refuses to print the longest integers, so those are described."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return "a very long number"


def c_string(text: str) -> bytes:
    if "\0" in text:
        raise BadInput(f"{shown(text)} holds a zero character; leave it out")
    return os.fsencode(text)


def integer(value: Any, what: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise BadInput(f"{what} cannot be {shown(value)}; give an integer") from None


@functools.lru_cache(maxsize=256)
def _evaluated(expression: str) -> int:
    value = buffer(_MAX_INTEGER_BYTES)
    check(c.read_integer(c_string(expression), value, len(value)))
    return int.from_bytes(value.raw, "little")


def number(value: Number, what: str) -> int:
    return _evaluated(value) if isinstance(value, str) else integer(value, what)


def digits(value: int) -> str:
    return str(value) if value.bit_length() <= 8 * _MAX_INTEGER_BYTES else hex(value)


def role_code(role: Role) -> int:
    roles = ("alice", "bob")
    if not isinstance(role, str) or role.lower() not in roles:
        raise BadInput(f"unknown role {shown(role)}; choose from alice, bob")
    return roles.index(role.lower())


def raw(value: object, what: str) -> bytes:
    if not isinstance(value, bytes | bytearray | memoryview):
        raise BadInput(f"{what} cannot be {shown(value)}; give bytes")
    return bytes(value)


def listed(items: Iterable[Any], what: str) -> list[Any]:
    if isinstance(items, _SEQUENCES):
        return list(items)
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise BadInput(f"{what} cannot be {shown(items)}; give a list")
    return list(items)


class Field:
    """Encodes the elements of Fp(i) as a public key does."""

    def __init__(self, prime: int) -> None:
        self.prime = prime
        self._half = (prime.bit_length() + 7) // 8
        self.size = 2 * self._half
        # In a list of points, the library takes (0, 1) for the neutral element. It lies on no curve.
        self.neutral = bytes(self.size) + (1).to_bytes(self.size, "little")

    def encode(self, element: GivenElement, what: str, part: str = "") -> bytes:
        """An error calls it `what`, after the words of `part`."""
        try:
            real, imaginary = element if isinstance(element, _SEQUENCES) else (element, 0)
            real, imaginary = operator.index(real), operator.index(imaginary)
        except (TypeError, ValueError):
            raise BadInput(
                f"{part}{what} cannot be {shown(element)}; give two integers: (real, imaginary)"
            ) from None
        p = self.prime
        if not (0 <= real < p and 0 <= imaginary < p):
            # A larger part most likely belongs to another prime.
            if max(abs(real), abs(imaginary)) >= p:
                raise Refused(f"{part}{what} has a coordinate that is not between -p and p; reduce it")
            real, imaginary = real % p, imaginary % p
        return real.to_bytes(self._half, "little") + imaginary.to_bytes(self._half, "little")

    def encode_all(self, elements: Sequence[Any], what: str) -> bytes:
        """Elements end to end. Copies of one element, and tuples of integers below p, take shorter ways."""
        if elements and all(map(operator.is_, elements, itertools.repeat(elements[0]))):
            return self.encode(elements[0], what) * len(elements)
        if set(map(type, elements)) == {tuple} and set(map(len, elements)) == {2}:
            parts = list(itertools.chain.from_iterable(elements))
            if set(map(type, parts)) == {int} and min(parts) >= 0 and max(parts) < self.prime:
                return b"".join(map(int.to_bytes, parts, itertools.repeat(self._half), _LITTLE))
        return b"".join([self.encode(element, what) for element in elements])

    def decode_all(self, data: bytes) -> list[Element]:
        """Elements end to end."""
        pieces = itertools.chain.from_iterable(struct.iter_unpack(f"{self._half}s", data))
        parts = map(int.from_bytes, pieces, _LITTLE)
        return list(zip(parts, parts, strict=True))

    def decode(self, data: bytes, index: int = 0) -> Element:
        middle = index * self.size + self._half
        return (
            int.from_bytes(data[middle - self._half : middle], "little"),
            int.from_bytes(data[middle : middle + self._half], "little"),
        )

    def encode_point(self, point: Point, what: str) -> bytes | None:
        if point is None:
            return None
        if not isinstance(point, _SEQUENCES) or len(point) != 2:
            raise BadInput(f"{what} cannot be {shown(point)}; give two elements, (x, y), or None")
        return self.encode(point[0], what, "the x of ") + self.encode(point[1], what, "the y of ")

    def encode_listed(self, point: Point, what: str) -> bytes:
        """A point among others."""
        encoded = self.encode_point(point, what)
        if encoded == self.neutral:
            raise Refused(f"{what} is not on the curve; give None for the neutral element")
        return encoded or self.neutral

    def decode_pair(self, data: bytes, index: int = 0) -> tuple[Element, Element]:
        return self.decode(data, 2 * index), self.decode(data, 2 * index + 1)


field_of = functools.lru_cache(maxsize=64)(Field)
