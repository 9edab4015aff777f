"""Bases, pairings and logarithms."""

import ctypes
import functools
from collections.abc import Iterable
from typing import Any

from esidh._native import Handle, buffer, c, check, opened
from esidh._values import Element, Field, GivenElement, Number, Point, digits, listed, number
from esidh.errors import BadInput


@functools.lru_cache(maxsize=64)
def _handle_for(prime: int, order: int | None) -> Handle:
    order_text = None if order is None else digits(order).encode()
    return opened(c.torsion_begin_open, c.torsion_close, digits(prime).encode(), order_text)


class Torsion:
    """The points and roots of unity of one order N, on the curves y^2 = x^3 + Ax^2 + x over Fp(i).

    N divides p + 1 and has primes up to 2^17, and is by default the largest such number. A point is (x, y),
    or None for the neutral element. The routines and tables for a prime and an order are kept, so making
    this again costs nothing. Threads may share it, and it can be pickled.
    """

    def __init__(self, p: Number, order: Number | None = None) -> None:
        self._recipe = number(p, "the prime"), None if order is None else number(order, "the order")
        self._handle = _handle_for(*self._recipe)
        self._field = Field(self._recipe[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return Torsion, self._recipe

    def _call(self, function: Any, *inputs: bytes | None, outputs: int = 1, width: int = 1) -> list[bytes]:
        buffers = [buffer(width * self._field.size) for _ in range(outputs)]
        check(function(self._handle, self._field.size, *inputs, *buffers))
        return [each.raw for each in buffers]

    def _encoded(self, curve_a: GivenElement, **points: Point) -> list[bytes | None]:
        curve = self._field.encode(curve_a, "the curve's A")
        return [curve, *(self._field.encode_point(point, name) for name, point in points.items())]

    def basis(self, curve_a: GivenElement) -> tuple[tuple[Element, Element], tuple[Element, Element]]:
        """The same P and Q on every call, for a curve with (p+1)^2 points.

        If N is even, Q lies above (0, 0), so no kernel P + [m]Q holds that point.
        """
        p, q = self._call(c.torsion_basis, *self._encoded(curve_a), outputs=2, width=2)
        return self._field.decode_pair(p), self._field.decode_pair(q)

    def order(self, curve_a: GivenElement, x: GivenElement) -> int | None:
        """The order of the points with this x, or None if it does not divide N."""
        [order] = self._call(c.torsion_order, *self._encoded(curve_a), self._field.encode(x, "a point's x"))
        return int.from_bytes(order, "little") or None

    def weil_pairing(self, curve_a: GivenElement, p: Point, q: Point) -> Element:
        """The Weil pairing of two points that N kills, as PARI/GP and Sage define it."""
        return self._field.decode(self._call(c.torsion_weil, *self._encoded(curve_a, P=p, Q=q))[0])

    def tate_pairing(self, curve_a: GivenElement, p: Point, q: Point) -> Element:
        """The reduced Tate pairing of a point that N kills and any other."""
        return self._field.decode(self._call(c.torsion_tate, *self._encoded(curve_a, P=p, Q=q))[0])

    def logarithm(self, value: GivenElement, base: GivenElement) -> int:
        """The least exponent that takes the base, whose order divides N, to the value."""
        given = self._field.encode(value, "the value"), self._field.encode(base, "the base")
        return int.from_bytes(self._call(c.torsion_logarithm, *given)[0], "little")

    def coordinates(self, curve_a: GivenElement, r: Point, p: Point, q: Point) -> tuple[int, int]:
        """The a and b below N for which R is [a]P + [b]Q, where P and Q are a basis."""
        a, b = self._call(c.torsion_coordinates, *self._encoded(curve_a, R=r, P=p, Q=q), outputs=2)
        return int.from_bytes(a, "little"), int.from_bytes(b, "little")

    def roots(self, coefficients: Iterable[GivenElement]) -> list[Element]:
        """The sorted roots in Fp(i), each once, of a polynomial of degree up to 3. The constant comes first.

        They give the y above an x, and the points of order 2 of any Weierstrass curve. N plays no part.
        """
        given = [self._field.encode(each, "a coefficient") for each in listed(coefficients, "the polynomial")]
        if len(given) > 4:
            raise BadInput(f"the polynomial has {len(given)} coefficients; give up to 4")
        size = self._field.size
        roots, count = buffer(3 * size), ctypes.c_size_t()
        check(
            c.torsion_roots(
                self._handle, size, b"".join(given).ljust(4 * size, b"\0"), roots, ctypes.byref(count)
            )
        )
        return sorted(self._field.decode(roots.raw, index) for index in range(count.value))
