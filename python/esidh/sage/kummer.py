"""Isogenies on the lines and points of the KummerIsogeny library, which a script brings itself."""

import functools
import itertools
from collections.abc import Iterable
from typing import Any

from sage.all import ZZ, prod

import esidh
from esidh._values import Element, Number, listed, shown
from esidh.errors import BadInput, Refused
from esidh.sage._fields import FieldMap, field_map


def ratio(fields: FieldMap, pair: tuple[Any, Any]) -> Element | None:
    """The library keeps projective pairs, of PARI's elements or of Sage's."""
    top, bottom = map(fields.field, pair)
    if not bottom:
        return None
    return fields.ours(top if bottom.is_one() else top / bottom)


def _x_on(line: Any, point: Any, what: str) -> Element | None:
    if not hasattr(point, "XZ"):
        raise BadInput(f"{what} cannot be {shown(point)}; give a KummerPoint")
    if point.parent() is not line and point.parent() != line:
        raise Refused(f"{what} belongs to another Kummer line; give a point of the domain")
    return ratio(field_map(line.base_ring()), point.XZ())


class KummerLineIsogeny:
    """Takes the place of the library's class of this name, so that a script changes one import.

    The codomain and the images are objects of the script's own classes. The degree is exactly the kernel's
    order, which is always checked, so `check` changes nothing; nor does `threshold`. The kernel may hold
    (0, 0). The other options are those of `esidh.isogeny`.
    """

    def __init__(
        self, domain: Any, kernel: Any, degree: Number, check: bool = True, threshold: int = 0, **options: Any
    ) -> None:
        if not hasattr(domain, "extract_constants"):
            raise BadInput(f"the domain cannot be {shown(domain)}; give a KummerLine")
        fields = field_map(domain.base_ring())
        curve_a, kernel_x = ratio(fields, domain.extract_constants()), _x_on(domain, kernel, "the kernel")
        if curve_a is None or kernel_x is None:
            raise Refused(
                "the kernel is the neutral element, or the line has C = 0; give a point of that order"
            )
        self._on_x = esidh.isogeny(fields.prime, curve_a, kernel_x, degree, **options)
        self._factors: tuple[Any, ...] = ()
        self._degree = ZZ(self._on_x.degree)
        self._domain = domain
        # The original takes two steps of degree 2 where we take one of degree 4, and so ends on -A and -x.
        self._sign = -1 if self._degree % 4 == 0 else 1
        codomain_a = self._sign * fields.sages(self._on_x.curve_a)
        self._codomain = type(domain)(fields.field, [codomain_a, fields.field.one()])

    @classmethod
    def from_factors(cls, maps: Iterable[Any]) -> "KummerLineIsogeny":
        """The composition of these isogenies, from the first to the last. They may be the library's own."""
        factors = tuple(listed(maps, "the factors"))
        if not factors or not all(hasattr(each, "codomain") for each in factors):
            raise BadInput(f"the factors cannot be {shown(factors)}; give one isogeny or more")
        if any(first.codomain() != second.domain() for first, second in itertools.pairwise(factors)):
            raise Refused("a factor does not start where the one before it ends; give them in order")
        whole = cls.__new__(cls)
        whole._factors = factors
        whole._degree = prod(each.degree() for each in factors)
        whole._domain, whole._codomain = factors[0].domain(), factors[-1].codomain()
        return whole

    def __repr__(self) -> str:
        return f"Isogeny of degree {self._degree.factor()} from {self._domain} to {self._codomain}"

    def domain(self) -> Any:
        """The KummerLine that it starts from."""
        return self._domain

    def codomain(self) -> Any:
        """The KummerLine that it ends on."""
        return self._codomain

    def degree(self) -> Any:
        """The degree, as one of Sage's integers."""
        return self._degree

    def __call__(self, point: Any) -> Any:
        """The image of a KummerPoint."""
        return self.images([point])[0]

    def images(self, points: Iterable[Any]) -> list[Any]:
        """The images of many, which share the vector lanes."""
        given = listed(points, "the points")
        if self._factors:
            return [
                functools.reduce(lambda point, factor: factor(point), self._factors, each) for each in given
            ]
        fields = field_map(self._domain.base_ring())
        images = self._on_x.images([_x_on(self._domain, point, "a point") for point in given])
        one, zero = fields.field.one(), fields.field.zero()
        return [
            self._codomain((one, zero) if x is None else (self._sign * fields.sages(x), one)) for x in images
        ]
