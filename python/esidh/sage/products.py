"""Isogenies between products of Sage's curves, on the CouplePoint class that a script brings itself."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from sage.all import EllipticCurve

import esidh
from esidh._values import Element, Point, listed, shown
from esidh.errors import BadInput, BatchError, Refused
from esidh.sage._forms import form_of
from esidh.sage._points import curve_of, point_on


def _components(pair: Any, what: str) -> tuple[Any, Any]:
    both = pair.points() if hasattr(pair, "points") else pair
    if not isinstance(both, tuple | list) or len(both) != 2:
        raise BadInput(f"{what} cannot be {shown(pair)}; give a CouplePoint, or two points")
    return both[0], both[1]


class EllipticProductIsogeny:
    """Takes the place of the class of this name in two-isogenies and the scripts that carry it.

    `kernel` is two CouplePoints of the order 2^(n + 2), whose multiples by 4 generate the kernel. The
    codomain's factors come in the original's order, but may be isomorphic curves. `strategy` and `zeta`
    change nothing. A codomain that is a Jacobian raises `esidh.NotAProduct`, which is a ValueError. The other
    options are those of `esidh.product_isogeny`.
    """

    _has_extra_torsion: ClassVar[bool] = True

    def __init__(self, kernel: Any, n: int, strategy: Any = None, zeta: Any = None, **options: Any) -> None:
        generators = listed(kernel, "the kernel")
        if len(generators) != 2:
            raise BadInput(f"the kernel has {len(generators)} generators; give two")
        self.E1, self.E2 = (
            curve_of(each, "a generator's component") for each in _components(generators[0], "a generator")
        )
        self._forms = form_of(self.E1), form_of(self.E2)
        self._fields = fields = self._forms[0].fields
        if self.E2.base_ring() != fields.field:
            raise Refused("the two curves have different fields; give both over one")
        self.n, self.strategy = n, strategy
        self._map = esidh.product_isogeny(
            fields.prime,
            [each.a for each in self._forms],
            [self._ours(each, "a generator") for each in generators],
            n,
            extra_torsion=self._has_extra_torsion,
            **options,
        )
        self.is_usual = self._map.is_usual

    def __repr__(self) -> str:
        return f"Isogeny of degree (2^{self.n}, 2^{self.n}) from {self.E1} x {self.E2}"

    def _ours(self, pair: Any, what: str) -> list[Point]:
        return [
            form.ours(point_on(curve, point, what))
            for form, curve, point in zip(self._forms, self.domain(), _components(pair, what), strict=True)
        ]

    @functools.cached_property
    def _codomain(self) -> tuple[Any, ...]:
        return tuple(
            EllipticCurve(self._fields.field, [0, self._fields.sages(a), 0, 1, 0]) for a in self._map.curves_a
        )

    def domain(self) -> tuple[Any, Any]:
        return self.E1, self.E2

    def codomain(self) -> tuple[Any, ...]:
        """The two factors, as Montgomery curves."""
        return self._codomain

    def _lifted(self, curve: Any, xs: Sequence[Element | None]) -> list[Any]:
        form = form_of(curve)
        try:
            points = form.arithmetic.lift_batch(xs) if len(xs) > 1 else map(form.arithmetic.lift, xs)
            return [form.sages(curve, point) for point in points]
        except (BatchError, Refused):
            raise Refused("the image lies on the twist of an ordinary curve; give lift=False") from None

    def __call__(self, pair: Any, lift: bool = True) -> Any:
        """The image, up to the sign of each component, in the class of `pair`.

        Without `lift`, it is a list with the (X, Z) of each component.
        """
        return self.images([pair], lift)[0]

    def images(self, pairs: Iterable[Any], lift: bool = True) -> list[Any]:
        """The same for many, which share the vector lanes."""
        given = listed(pairs, "the pairs")
        images = self._map.images([self._ours(pair, "the point") for pair in given])
        if not lift:
            one, zero = self._fields.one, self._fields.field.zero()
            return [[(one, zero) if x is None else (self._fields.sages(x), one) for x in xs] for xs in images]
        columns = map(self._lifted, self._codomain, zip(*images, strict=True))
        return [
            type(pair)(*points) if hasattr(pair, "points") else tuple(points)
            for pair, *points in zip(given, *columns, strict=True)
        ]


class EllipticProductIsogenySqrt(EllipticProductIsogeny):
    """The same for two generators of the order 2^n."""

    _has_extra_torsion = False
