"""Curves, their points and the isomorphisms between them."""

import ctypes
import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

from esidh._batches import Item, batched, zipped
from esidh._native import Handle, buffer, c, check
from esidh._values import Element, Field, GivenElement, Number, Point, digits, integer, number, shown
from esidh.errors import BadInput, Refused

# A batch starts with a call of this many items.
_GROUP = 64
_NEUTRAL = ((0, 0), (1, 0))


@functools.lru_cache(maxsize=64)
def _opened(prime: int) -> tuple[Handle, Field]:
    return Handle(c.curves_open, c.curves_close, digits(prime).encode()), Field(prime)


def _scalars(*columns: Sequence[int]) -> tuple[int, list[bytes]]:
    """The size that all share, and each column's magnitudes in that size."""
    size = max(max(map(int.bit_length, column)) for column in columns) + 7 >> 3 or 1
    return size, [b"".join([abs(k).to_bytes(size, "little") for k in column]) for column in columns]


class Curve:
    """The curve y^2 = x^3 + Ax^2 + x over Fp(i), with the arithmetic of its points.

    A point is (x, y), and None is the neutral element and its x. A scalar is any integer. Each method that
    ends in `_batch` takes a list for each argument. Its items share the vector lanes, and bad ones raise
    BatchError at the end. The routines for a prime are kept, so making another curve costs little. Threads may
    share a curve, and it can be pickled.

    `prime` is an integer, and `curve_a` an element.
    """

    def __init__(self, p: Number, curve_a: GivenElement) -> None:
        self.prime = number(p, "the prime")
        self._handle, self._field = _opened(self.prime)
        self._a = self._field.encode(curve_a, "the curve's A")
        self.curve_a: Element = self._field.decode(self._a)
        self._neutral_x = b"\xff" * self._field.size
        self._call(c.curves_lift, 0, 0, None)  # This refuses a singular curve.

    def __repr__(self) -> str:
        return f"Curve({self.prime}, {self.curve_a})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Curve, (self.prime, self.curve_a)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Curve) and (self.prime, self._a) == (other.prime, other._a)

    def __hash__(self) -> int:
        return hash((self.prime, self._a))

    def _call(self, function: Any, elements: int, *arguments: object) -> bytes:
        out = buffer(elements * self._field.size)
        check(function(self._handle, self._field.size, self._a, *arguments, out))
        return out.raw

    def _points(self, function: Any, count: int, *arguments: object) -> list[Point]:
        data, field = self._call(function, 2 * count, count, *arguments), self._field
        if count == 1:
            return [None if data == field.neutral else field.decode_pair(data)]
        elements = iter(field.decode_all(data))
        return [None if point == _NEUTRAL else point for point in zip(elements, elements, strict=True)]

    def _xs(self, function: Any, count: int, *arguments: object) -> list[Element | None]:
        data, field = self._call(function, count, count, *arguments), self._field
        elements = field.decode_all(data) if count > 1 else [field.decode(data)]
        return [x if x[0] < self.prime else None for x in elements]

    def _encoded_xs(self, xs: Iterable[GivenElement | None], what: str) -> bytes:
        return b"".join([self._neutral_x if x is None else self._field.encode(x, what) for x in xs])

    def _encoded(self, points: Iterable[Point], what: str) -> bytes:
        return b"".join([self._field.encode_listed(point, what) for point in points])

    def _terms(self, scalars: Iterable[Any], points: Iterable[Point], what: str) -> tuple[list[int], bytes]:
        """The library takes no negative scalar, so such a one gets the negative of its point."""
        ks = [integer(k, "a scalar") for k in scalars]
        return ks, self._encoded(
            [self._negated(P, what) if k < 0 else P for k, P in zip(ks, points, strict=True)], what
        )

    def _negated(self, point: Point, what: str) -> Point:
        if (encoded := self._field.encode_point(point, what)) is None:
            return None
        x, (real, imaginary) = self._field.decode_pair(encoded)
        return x, (-real % self.prime, -imaginary % self.prime)

    # Each of these takes the items of a batch, and raises for a bad one.

    def _lifts(self, items: Sequence[Item]) -> list[Point | Refused]:
        [xs] = zip(*items, strict=True)
        points = self._points(c.curves_lift, len(xs), self._encoded_xs(xs, "a point's x"))
        twist = "the points with this x lie on the twist; give an x for which x^3 + Ax^2 + x is a square"
        return [
            Refused(twist) if point is None and x is not None else point
            for x, point in zip(xs, points, strict=True)
        ]

    def _sums(self, items: Sequence[Item]) -> list[Point]:
        ps, qs = zip(*items, strict=True)
        return self._points(c.curves_add, len(items), self._encoded(ps, "P"), self._encoded(qs, "Q"))

    def _multiples(self, items: Sequence[Item]) -> list[Point]:
        scalars, points = zip(*items, strict=True)
        ks, ps = self._terms(scalars, points, "P")
        size, [encoded] = _scalars(ks)
        return self._points(c.curves_multiply, len(items), size, encoded, ps)

    def _combinations(self, items: Sequence[Item]) -> list[Point]:
        first, of_first, second, of_second = zip(*items, strict=True)
        (a, ps), (b, qs) = self._terms(first, of_first, "P"), self._terms(second, of_second, "Q")
        size, [encoded_a, encoded_b] = _scalars(a, b)
        return self._points(c.curves_combine, len(items), size, encoded_a, ps, encoded_b, qs)

    def _multiples_x(self, items: Sequence[Item]) -> list[Element | None]:
        ks, xs = zip(*items, strict=True)
        size, [encoded] = _scalars([integer(k, "a scalar") for k in ks])
        return self._xs(c.curves_multiply_x, len(items), size, encoded, self._encoded_xs(xs, "a point's x"))

    def _ladders(self, items: Sequence[Item]) -> list[Element | None]:
        xps, xqs, xpqs, scalars = zip(*items, strict=True)
        ms, thirds = [integer(m, "a scalar") for m in scalars], list(xpqs)
        # For a negative m, the difference of P and -Q is P + Q.
        if negative := [index for index, m in enumerate(ms) if m < 0]:
            for index, x in zip(negative, self._ladders([(*items[i][:3], 1) for i in negative]), strict=True):
                thirds[index] = x
        size, [encoded] = _scalars(ms)
        triples = map(self._encoded_xs, (xps, xqs, thirds), ("x(P)", "x(Q)", "x(P - Q)"))
        return self._xs(c.curves_ladder, len(items), size, *triples, encoded)

    @property
    def j(self) -> Element:
        """The j-invariant."""
        return self._field.decode(self._call(c.curves_j, 1))

    def lift(self, x: GivenElement | None) -> Point:
        """The point above x whose y has an even real part, or failing that an even imaginary part.

        An x of the twist raises Refused.
        """
        [point] = self._lifts([(x,)])
        if isinstance(point, Refused):
            raise point
        return point

    def negate(self, P: Point) -> Point:
        """-P."""
        return self._negated(self.add(P, None), "P")

    def add(self, P: Point, Q: Point) -> Point:
        """P + Q."""
        encode = self._field.encode_listed
        return self._points(c.curves_add, 1, encode(P, "P"), encode(Q, "Q"))[0]

    def multiply(self, k: SupportsIndex, P: Point) -> Point:
        """[k]P."""
        if type(k) is not int or k <= 0:
            return self._multiples([(k, P)])[0]
        size = (k.bit_length() + 7) // 8
        return self._points(
            c.curves_multiply, 1, size, k.to_bytes(size, "little"), self._field.encode_listed(P, "P")
        )[0]

    def combine(self, a: SupportsIndex, P: Point, b: SupportsIndex, Q: Point) -> Point:
        """[a]P + [b]Q."""
        return self._combinations([(a, P, b, Q)])[0]

    def multiply_x(self, k: SupportsIndex, x: GivenElement | None) -> Element | None:
        """x([k]P) from x(P), which may lie on the twist."""
        return self._multiples_x([(k, x)])[0]

    def ladder(
        self, xp: GivenElement | None, xq: GivenElement | None, xpq: GivenElement | None, m: SupportsIndex
    ) -> Element | None:
        """x(P + [m]Q) from x(P), x(Q) and x(P - Q), which may lie on the twist."""
        return self._ladders([(xp, xq, xpq, m)])[0]

    def lift_batch(self, xs: Iterable[GivenElement | None]) -> list[Point]:
        """`lift` for each x."""
        return batched(self._lifts, zipped(xs=xs), _GROUP)

    def add_batch(self, Ps: Iterable[Point], Qs: Iterable[Point]) -> list[Point]:
        """`add` for each P and Q."""
        return batched(self._sums, zipped(Ps=Ps, Qs=Qs), _GROUP)

    def multiply_batch(self, ks: Iterable[SupportsIndex], Ps: Iterable[Point]) -> list[Point]:
        """`multiply` for each k and P."""
        return batched(self._multiples, zipped(scalars=ks, points=Ps), _GROUP)

    def combine_batch(
        self, a: Iterable[SupportsIndex], Ps: Iterable[Point], b: Iterable[SupportsIndex], Qs: Iterable[Point]
    ) -> list[Point]:
        """`combine` for each a, P, b and Q."""
        return batched(self._combinations, zipped(**{"a's": a, "Ps": Ps, "b's": b, "Qs": Qs}), _GROUP)

    def multiply_x_batch(
        self, ks: Iterable[SupportsIndex], xs: Iterable[GivenElement | None]
    ) -> list[Element | None]:
        """`multiply_x` for each k and x."""
        return batched(self._multiples_x, zipped(scalars=ks, xs=xs), _GROUP)

    def ladder_batch(
        self,
        xps: Iterable[GivenElement | None],
        xqs: Iterable[GivenElement | None],
        xpqs: Iterable[GivenElement | None],
        ms: Iterable[SupportsIndex],
    ) -> list[Element | None]:
        """`ladder` for each x(P), x(Q), x(P - Q) and m."""
        return batched(self._ladders, zipped(xps=xps, xqs=xqs, xpqs=xpqs, scalars=ms), _GROUP)

    def isomorphisms(self, other: "Curve") -> list["Isomorphism"]:
        """Those over Fp(i) onto the other curve, sorted by their u. A twist has none."""
        if not isinstance(other, Curve) or other.prime != self.prime:
            raise BadInput(f"the other curve cannot be {shown(other)}; give a Curve with the same prime")
        size = self._field.size
        us, count = buffer(6 * size), ctypes.c_size_t()
        check(c.curves_isomorphisms(self._handle, size, self._a, other._a, us, ctypes.byref(count)))
        found = sorted(self._field.decode(us.raw, index) for index in range(count.value))
        return [Isomorphism(self, other, u) for u in found]


@dataclass(frozen=True)
class Isomorphism:
    """The map (x, y) -> (u^2 (x + A/3) - A'/3, u^3 y) between two curves, from `Curve.isomorphisms`."""

    domain: Curve
    codomain: Curve
    u: Element

    def __call__(self, point: Point) -> Point:
        """The image of a point."""
        return self._images([(point,)])[0]

    def images(self, points: Iterable[Point]) -> list[Point]:
        """The same for many, as a batch."""
        return batched(self._images, zipped(points=points), _GROUP)

    def _images(self, items: Sequence[Item]) -> list[Point]:
        domain, [points] = self.domain, zip(*items, strict=True)
        given = domain._field.encode(self.u, "u"), domain._encoded(points, "a point")
        return domain._points(c.curves_transform, len(points), self.codomain._a, *given)
