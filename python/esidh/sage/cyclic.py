"""The isogeny with a cyclic kernel, which the library computes on the x of a Montgomery form."""

import functools
import itertools
from typing import Any

from sage.all import ZZ, EllipticCurve, polygen, prod

import esidh
from esidh.errors import Refused
from esidh.sage._models import Model, any_model, inherited
from esidh.sage._points import smooth_order
from esidh.sage.morphisms import Isogeny, isomorphism_with


class Cyclic(Isogeny):
    """The library's map on X, between two models. Without a codomain, it is Velu's normalised isogeny."""

    def __init__(
        self, domain: Any, model: Model, on_x: esidh.Isogeny, codomain: Any = None, scaling: Any = 1
    ) -> None:
        # The map on X is c X + d + O(1/X), and the one on x is x/scaling^2 + O(1), which fixes the next s.
        fields = model.fields
        c, a = fields.sages(on_x.leading_coefficient), fields.sages(on_x.curve_a)
        scaling = fields.field(scaling)
        self._of_w = 1 / (c * scaling**3)
        s = model.s * self._of_w * scaling
        if codomain is None:
            # Velu's map on x has no constant term.
            self._to = Model(fields, model.a1, model.a3, model.root - s * (c * model.a - a) / 3, s, a)
            codomain = self._to.curve()
        else:
            self._to = Model(fields, codomain.a1(), codomain.a3(), (a * s - codomain.b2() / 4) / 3, s, a)
        self._from = model
        self._on_x = on_x
        inherited.setdefault(codomain, self._to)
        super().__init__(domain, codomain, on_x.degree, scaling)

    def __reduce__(self) -> tuple[Any, ...]:
        return restored, (self._generator, self._degree, self._codomain, self._scaling)

    @functools.cached_property
    def _generator(self) -> Any:
        model = self._from
        return self._domain.lift_x(model.root + model.s * model.fields.sages(self._on_x.kernel_x))

    @functools.cached_property
    def _sages(self) -> Any:
        generator = self._domain(self._generator.xy())
        generator._order = self._degree
        own = self._domain.isogeny(generator, algorithm="factored")
        return isomorphism_with(self._scaling / own.scaling_factor(), own.codomain(), self._codomain) * own

    def _images(self, points: list[Any]) -> list[Any]:
        fields = self._from.fields
        coordinates = [self._from.coordinates(point) if point else None for point in points]
        slopes = self._on_x.slopes([each and fields.ours(each[0]) for each in coordinates])
        images = []
        for point, before, after in zip(points, coordinates, slopes, strict=True):
            if before is None or after is None:
                images.append(self._codomain.zero())
                continue
            w = before[1] * fields.sages(after[1]) * self._of_w
            images.append(self._to.point(self._codomain, fields.sages(after[0]), w))
            # Sage's own isogenies pass a known order on in the same way.
            if hasattr(point, "_order") and self._degree.gcd(point._order) == 1:
                images[-1]._order = point._order
        return images

    def _make_dual(self) -> Isogeny:
        try:
            back = self._on_x.dual()
        except Refused:
            return super()._make_dual()
        return Cyclic(self._codomain, self._to, back, self._domain, self._degree / self._scaling)

    def _onto(self, codomain: Any, scaling: Any) -> "Cyclic":
        """The isogeny with the same kernel, this codomain and this scaling factor, which must exist."""
        moved = Cyclic(self._domain, self._from, self._on_x, codomain, scaling)
        moved._generator = self._generator
        return moved

    def _followed_by(self, isomorphism: Any) -> Isogeny:
        return self._onto(isomorphism.codomain(), self._scaling * isomorphism.scaling_factor())

    def _onto_own_montgomery_form(self) -> Isogeny | None:
        """Gives nothing if the codomain is the twist of the library's y^2 = x^3 + Ax^2 + x."""
        to = self._to
        u = to.fields.square_root(to.s)
        return None if u is None else self._onto(EllipticCurve([0, to.a, 0, 1, 0]), self._scaling * u)

    def inseparable_degree(self) -> Any:
        """It is 1."""
        return ZZ.one()

    def kernel_gens(self) -> list[Any]:
        """The generator that was given or, for a dual, the one that was found."""
        return [self._generator]

    def kernel_polynomial(self) -> Any:
        """The product of x - x(K) over the kernel, with each x once."""
        x = polygen(self._domain.base_ring())
        multiples = itertools.accumulate(itertools.repeat(self._generator, self._degree // 2))
        return prod([x - each[0] for each in multiples])


def velus(generator: Any, model: Model, order: int | None, options: dict[str, Any]) -> Cyclic:
    """Velu's isogeny from the curve of a point that is not neutral."""
    fields = model.fields
    given = fields.prime, fields.ours(model.a), fields.ours(model.coordinates(generator)[0])
    degree = smooth_order(generator, *given) if order is None else order
    phi = Cyclic(generator.curve(), model, esidh.isogeny(*given, degree, **options))
    phi._generator = generator
    return phi


def restored(generator: Any, degree: int, codomain: Any, scaling: Any) -> Cyclic:
    """Pickles name this function."""
    return velus(generator, any_model(generator.curve()), degree, {})._onto(codomain, scaling)
