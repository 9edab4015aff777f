"""Isogenies between Sage's curves."""

import functools
from collections.abc import Iterable
from typing import Any

from sage.all import ZZ, Integer
from sage.schemes.elliptic_curves.hom import EllipticCurveHom, compare_via_evaluation
from sage.structure.richcmp import op_EQ

import esidh
from esidh._values import Element, Number, listed, number, shown
from esidh.errors import BadInput, Refused
from esidh.sage._models import Model, any_model, canonical_model, inherited, require_on


class Isogeny(EllipticCurveHom):  # type: ignore[misc]
    """Velu's isogeny with a cyclic kernel, as one of Sage's own morphisms. The function `isogeny` makes it.

    Its codomain and its images come from the library. What needs its rational maps, such as `dual` and
    `kernel_polynomial`, is left to Sage's equal isogeny, at Sage's speed.
    """

    def __init__(self, kernel: Any, on_x: esidh.Isogeny, model: Model) -> None:
        # The map on X is c X + d + O(1/X). Velu's is x + O(1/x), so its codomain has another s and root.
        fields = model.fields
        c, a = fields.sages(on_x.leading_coefficient), fields.sages(on_x.curve_a)
        self._over_c = 1 / c
        s = model.s * self._over_c
        self._to = Model(fields, model.a1, model.a3, model.root - s * (c * model.a - a) / 3, s, a)
        self._from = model
        self._on_x = on_x
        self._kernel = kernel
        self._degree = ZZ(on_x.degree)
        self._domain = kernel.curve()
        self._codomain = self._to.curve()
        inherited.setdefault(self._codomain, self._to)
        EllipticCurveHom.__init__(self, self._domain, self._codomain)

    def __reduce__(self) -> tuple[Any, ...]:
        return isogeny, (self._domain, self._kernel, self._degree)

    def _repr_(self) -> str:
        return f"Isogeny of degree {self._degree.factor()} from {self._domain} to {self._codomain}"

    def images(self, points: Iterable[Any]) -> list[Any]:
        """The images of many points, which share the vector lanes."""
        given = listed(points, "the points")
        for point in given:
            require_on(self._domain, point, "a point")
        fields = self._from.fields
        coordinates = [self._from.coordinates(point) if point else None for point in given]
        slopes = self._on_x.slopes([each and fields.ours(each[0]) for each in coordinates])
        images = []
        for point, before, after in zip(given, coordinates, slopes, strict=True):
            if before is None or after is None:
                images.append(self._codomain.zero())
                continue
            w = before[1] * fields.sages(after[1]) * self._over_c
            images.append(self._to.point(self._codomain, fields.sages(after[0]), w))
            # Sage's own isogenies pass a known order on in the same way.
            if hasattr(point, "_order") and self._degree.gcd(point._order) == 1:
                images[-1]._order = point._order
        return images

    def __call__(self, point: Any) -> Any:
        """The image of a point of the domain, or of what the domain converts to one, such as 0."""
        if isinstance(point, tuple | list) or (isinstance(point, int | Integer) and point == 0):
            point = self._domain(point)
        return self._call_(point)

    def _call_(self, point: Any) -> Any:
        return self.images([point])[0]

    def _eval(self, point: Any) -> Any:
        """Sage calls this with points over extensions of the field too."""
        if point.base_ring() is self._domain.base_ring():
            return self._call_(self._domain(point))
        return self._sages._eval(point)

    @functools.cached_property
    def _sages(self) -> Any:
        own = self._domain.isogeny(self._kernel, algorithm="factored")
        # For large primes Sage takes other formulas, whose codomain is another model of the same curve.
        onto_ours = own.codomain().isomorphisms(self._codomain)
        return next(each for each in onto_ours if each.scaling_factor() * own.scaling_factor() == 1) * own

    @staticmethod
    def _comparison_impl(left: Any, right: Any, op: int) -> Any:
        return compare_via_evaluation(left, right) if op == op_EQ else NotImplemented

    def __hash__(self) -> int:
        return hash((self._domain, self._codomain, self._degree))

    def scaling_factor(self) -> Any:
        """It is 1, since Velu's isogeny is normalised."""
        return self._domain.base_ring().one()

    def inseparable_degree(self) -> Any:
        """It is 1."""
        return ZZ.one()

    def kernel_gens(self) -> list[Any]:
        """The generator that was given."""
        return [self._kernel]

    def kernel_polynomial(self) -> Any:
        """Sage computes this."""
        return self._sages.kernel_polynomial()

    def rational_maps(self) -> Any:
        """Sage computes this."""
        return self._sages.rational_maps()

    def x_rational_map(self) -> Any:
        """Sage computes this."""
        return self._sages.x_rational_map()

    def dual(self) -> Any:
        """Sage computes this."""
        return self._sages.dual()

    def _onto_montgomery_form(self) -> Any:
        to = self._to
        u = to.fields.square_root(to.s)
        if u is None:
            raise Refused("the codomain's form is the twist of y^2 = x^3 + Ax^2 + x; leave the model out")
        return self._codomain.isomorphism(u, to.root, -to.a1 / 2, -to.shear(to.root)) * self


def _order_of(point: Any, prime: int, curve_a: Element, x: Element) -> int:
    """The library finds a smooth order that divides p + 1 at once. Sage may have to count points."""
    if hasattr(point, "_order"):
        return int(point._order)
    return esidh.Torsion(prime).order(curve_a, x) or int(point.order())


def isogeny(E: Any, K: Any, order: Number | None = None, *, model: str | None = None, **options: Any) -> Any:
    """The isogeny from E whose kernel K generates: that of `E.isogeny(K, algorithm="factored")`.

    `order` is exactly that of K, has primes up to 2^17, and spares finding it. With `model="montgomery"`, the
    codomain is y^2 = x^3 + Ax^2 + x. The other options are those of `esidh.isogeny`, such as `cores`.
    """
    if model not in (None, "montgomery"):
        raise BadInput(f"unknown model {shown(model)}; choose montgomery, or leave it out for Velu's")
    # Which Montgomery form the codomain gets depends on that of the domain, and Velu's does not.
    form = canonical_model(E) if model else any_model(E)
    if isinstance(K, list | tuple) and len(K) == 1:
        [K] = K
    require_on(E, K, "the kernel's generator")
    degree = None if order is None else number(order, "the order")
    if not K:
        if degree not in (None, 1):
            raise Refused("the kernel's generator is the neutral element; give one of that order")
        return E.montgomery_model(morphism=True)[1] if model else E.identity_morphism()
    fields = form.fields
    given = fields.prime, fields.ours(form.a), fields.ours(form.coordinates(K)[0])
    phi = Isogeny(
        K, esidh.isogeny(*given, _order_of(K, *given) if degree is None else degree, **options), form
    )
    return phi._onto_montgomery_form() if model else phi
