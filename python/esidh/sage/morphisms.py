"""What all of our isogenies between Sage's curves share, and their compositions."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import Any

from sage.all import ZZ, prod
from sage.schemes.elliptic_curves.hom import EllipticCurveHom
from sage.schemes.elliptic_curves.hom_composite import EllipticCurveHom_composite
from sage.schemes.elliptic_curves.weierstrass_morphism import negation_morphism
from sage.structure.richcmp import op_EQ

from esidh._values import listed
from esidh.errors import Refused
from esidh.sage._points import is_over_extension, point_on

# Sage hashes an isogeny by its kernel polynomial, which it cannot compute for a degree far above this.
_MAX_HASHED_DEGREE = 2**17


def _telling_point(curve: Any, degree: int) -> Any:
    """A random point, which a nonzero map of up to this degree kills with a probability below 2^-64."""
    field = curve.base_ring()
    extension = next(k for k in itertools.count(1) if field.cardinality() ** k > degree << 66)
    return (curve if extension == 1 else curve.base_extend(field.extension(extension, "U"))).random_point()


def _checked_dual(sages: Any) -> Any:
    """Sage's dual is sometimes another isogeny between the same curves, so it is tried on a point."""
    degree = sages.degree()
    point = _telling_point(sages.domain(), 4 * degree**2)
    refusal = Refused("Sage does not find this isogeny's dual; give a curve with (p+1)^2 or (p-1)^2 points")
    try:
        back = sages.dual()
    except (ArithmeticError, AssertionError, NotImplementedError, StopIteration, ValueError) as error:
        raise refusal from error
    if tuple(back._eval(sages._eval(point))) != tuple(degree * point):
        raise refusal
    return back


def isomorphism_with(scaling: Any, domain: Any, codomain: Any) -> Any:
    """No two isomorphisms between the same curves have the same scaling factor."""
    return next(each for each in domain.isomorphisms(codomain) if each.scaling_factor() == scaling)


class Isogeny(EllipticCurveHom):  # type: ignore[misc]
    """One of Sage's own morphisms, which the function `isogeny` makes.

    Its codomain, its images and its dual come from the library. What needs its rational maps is left to
    Sage's equal isogeny, at Sage's speed.
    """

    _sages: Any
    """The equal isogeny that is made of Sage's own."""

    def __init__(self, domain: Any, codomain: Any, degree: int, scaling: Any) -> None:
        self._domain, self._codomain, self._degree, self._scaling = domain, codomain, ZZ(degree), scaling
        self._dual: Isogeny | None = None
        EllipticCurveHom.__init__(self, domain, codomain)

    def _images(self, points: list[Any]) -> list[Any]:
        """Maps points that are known to belong to the domain."""
        raise NotImplementedError

    def _make_dual(self) -> "Isogeny":
        return Composite([_checked_dual(self._sages)])

    def _followed_by(self, isomorphism: Any) -> "Isogeny":
        raise NotImplementedError

    def _repr_(self) -> str:
        return f"Isogeny of degree {self._degree.factor()} from {self._domain} to {self._codomain}"

    def images(self, points: Iterable[Any]) -> list[Any]:
        """The images of many points, which share the vector lanes."""
        return self._images(
            [point_on(self._domain, point, "a point") for point in listed(points, "the points")]
        )

    def __call__(self, point: Any) -> Any:
        """The image of a point of the domain, over its field or any other, or of coordinates, or of 0."""
        return self._eval(point) if is_over_extension(self._domain, point) else self._call_(point)

    def _call_(self, point: Any) -> Any:
        return self.images([point])[0]

    def _eval(self, point: Any) -> Any:
        """Sage calls this with points over extensions of the field too."""
        if point.base_ring() is self._domain.base_ring():
            return self._call_(self._domain(point))
        return self._sages._eval(point)

    def dual(self) -> "Isogeny":
        """The isogeny back to the domain, with dual(phi(P)) = degree * P.

        The library computes it on a curve with (p+1)^2 or (p-1)^2 points. On any other it is Sage's, which is
        checked, and Refused is raised if that is wrong.
        """
        if self._dual is None:
            self._dual = self._make_dual()
            self._dual._dual = self
        return self._dual

    def __neg__(self) -> "Isogeny":
        return self._followed_by(negation_morphism(self._codomain))

    @staticmethod
    def _comparison_impl(left: Any, right: Any, op: int) -> Any:
        """Sage has found their curves and degrees equal."""
        if op != op_EQ:
            return NotImplemented
        point = _telling_point(left.domain(), 4 * left.degree())
        return tuple(left._eval(point)) == tuple(right._eval(point))

    def __hash__(self) -> int:
        if self._degree > _MAX_HASHED_DEGREE:
            return hash((self._domain, self._codomain, self._degree, self._scaling))
        return int(super().__hash__())

    def scaling_factor(self) -> Any:
        """It is 1 for Velu's isogeny, which is normalised."""
        return self._scaling

    def kernel_polynomial(self) -> Any:
        """Sage computes this."""
        return self._sages.kernel_polynomial()

    def factors(self) -> Any:
        """Sage's steps of prime degree, and any isomorphisms between them. Sage computes these."""
        whole = self._sages
        return whole.factors() if isinstance(whole, EllipticCurveHom_composite) else (whole,)

    def __getitem__(self, index: int) -> Any:
        return self.rational_maps()[index]

    def rational_maps(self) -> Any:
        """Sage computes this."""
        return self._sages.rational_maps()

    def x_rational_map(self) -> Any:
        """Sage computes this."""
        return self._sages.x_rational_map()


class Composite(Isogeny):
    """One isogeny after another, each of them ours or Sage's. Pickles name this class."""

    def __init__(self, factors: Sequence[Any]) -> None:
        self._factors = tuple(factors)
        degree = prod(each.degree() for each in factors)
        scaling = prod(each.scaling_factor() for each in factors)
        super().__init__(factors[0].domain(), factors[-1].codomain(), degree, scaling)

    def __reduce__(self) -> tuple[Any, ...]:
        return Composite, (self._factors,)

    @functools.cached_property
    def _sages(self) -> Any:
        own = [each._sages if isinstance(each, Isogeny) else each for each in self._factors]
        return own[0] if len(own) == 1 else EllipticCurveHom_composite.from_factors(own)

    def _images(self, points: list[Any]) -> list[Any]:
        for each in self._factors:
            points = each._images(points) if isinstance(each, Isogeny) else list(map(each, points))
        return points

    def _make_dual(self) -> Isogeny:
        factors = reversed(self._factors)
        return Composite(
            [each.dual() if isinstance(each, Isogeny) else _checked_dual(each) for each in factors]
        )

    def _followed_by(self, isomorphism: Any) -> Isogeny:
        return Composite([*self._factors, isomorphism])

    def inseparable_degree(self) -> Any:
        """It is 1, but for the dual of a degree that p divides."""
        return prod(each.inseparable_degree() for each in self._factors)
