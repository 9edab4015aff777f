"""Isogenies between products of Sage's curves, on the CouplePoint class that a script brings itself."""

import functools
from typing import Any, ClassVar

from sage.all import EllipticCurve

import esidh
from esidh._values import Element, Point, listed, shown
from esidh.errors import BadInput, Refused
from esidh.sage._models import Model, any_model
from esidh.sage._points import curve_of, point_on


def _components(pair: Any, what: str) -> tuple[Any, Any]:
    both = pair.points() if hasattr(pair, "points") else pair
    if not isinstance(both, tuple | list) or len(both) != 2:
        raise BadInput(f"{what} cannot be {shown(pair)}; give a CouplePoint, or two points")
    return both[0], both[1]


class _Factor:
    """One curve of the domain, with the way to its Montgomery form."""

    def __init__(self, curve: Any) -> None:
        self.curve = curve
        self.model: Model = any_model(curve)
        root = self.model.fields.square_root(self.model.s)
        if root is None:
            raise Refused("a curve is only the twist of a Montgomery curve; give one with (p+1)^2 points")
        self._scale = None if root.is_one() else 1 / root**3

    def ours(self, point: Any, what: str) -> Point:
        point = point_on(self.curve, point, what)
        if point.is_zero():
            return None
        x, w = self.model.coordinates(point)
        return self.model.fields.ours(x), self.model.fields.ours(
            w if self._scale is None else w * self._scale
        )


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
        self._factors = _Factor(self.E1), _Factor(self.E2)
        self._fields = fields = self._factors[0].model.fields
        if self.E2.base_ring() != fields.field:
            raise Refused("the two curves have different fields; give both over one")
        self.n, self.strategy = n, strategy
        self._torsion = esidh.Torsion(fields.prime)
        self._map = esidh.product_isogeny(
            fields.prime,
            [fields.ours(each.model.a) for each in self._factors],
            [self._ours(each, "a generator") for each in generators],
            n,
            extra_torsion=self._has_extra_torsion,
            **options,
        )

    def __repr__(self) -> str:
        return f"Isogeny of degree (2^{self.n}, 2^{self.n}) from {self.E1} x {self.E2}"

    def _ours(self, pair: Any, what: str) -> list[Point]:
        return [
            factor.ours(point, what)
            for factor, point in zip(self._factors, _components(pair, what), strict=True)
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

    def _lifted(self, factor: int, x: Element | None) -> Any:
        curve, fields = self._codomain[factor], self._fields
        if x is None:
            return curve(0)
        own = fields.sages(x)
        ys = self._torsion.roots([fields.ours(-((own + curve.a2()) * own + 1) * own), 0, 1])
        if not ys:
            raise Refused("the image lies on the twist of an ordinary curve; give lift=False")
        return curve.point([own, fields.sages(ys[0]), fields.field.one()], check=False)

    def __call__(self, pair: Any, lift: bool = True) -> Any:
        """The image, up to the sign of each component, in the class of `pair`.

        Without `lift`, it is a list with the (X, Z) of each component.
        """
        images = self._map(self._ours(pair, "the point"))
        if not lift:
            one, zero = self._fields.field.one(), self._fields.field.zero()
            return [(one, zero) if x is None else (self._fields.sages(x), one) for x in images]
        points = [self._lifted(factor, x) for factor, x in enumerate(images)]
        return type(pair)(*points) if hasattr(pair, "points") else tuple(points)


class EllipticProductIsogenySqrt(EllipticProductIsogeny):
    """The same for two generators of the order 2^n."""

    _has_extra_torsion = False
