"""The shortcuts for Sage's own curves, points and elements."""

import math
from typing import Any

from sage.all import ZZ, Integer, xgcd
from sage.groups import generic
from sage.rings.finite_rings.element_pari_ffelt import FiniteFieldElement_pari_ffelt
from sage.schemes.elliptic_curves.ell_finite_field import EllipticCurve_finite_field
from sage.schemes.elliptic_curves.ell_point import EllipticCurvePoint_finite_field
from sage.schemes.elliptic_curves.weierstrass_morphism import WeierstrassIsomorphism

from esidh._values import Element
from esidh.curves import Curve
from esidh.sage._fields import FieldMap
from esidh.sage.acceleration import scope
from esidh.sage.acceleration.patches import Shortcut
from esidh.torsion import Torsion


def multiple(self: Any, other: Any, side: Any) -> Any:
    if type(other) in scope.INTEGERS and abs(other) < scope.MIN_SCALAR:
        return NotImplemented
    if not (found := scope.located(self)):
        return NotImplemented
    form, [point] = found
    k = ZZ(other)
    result = form.sages(self.curve(), form.arithmetic.multiply(k, point))
    if (known := vars(self).get("_order")) is not None:
        result._order = known // known.gcd(k)
    return result


def point_order(self: Any, algorithm: Any = None) -> Any:
    """Sage would also count the curve's points and keep their number, so we take only a curve that has it."""
    if algorithm is not None or "_order" in vars(self) or getattr(self.curve(), "_order", None) is None:
        return NotImplemented
    if not (found := scope.located(self)):
        return NotImplemented
    form, [point] = found
    p = form.fields.prime
    if (
        point is None
        or self.curve()._order != (p + 1) ** 2
        or not (order := Torsion(p).order(form.a, point[0]))
    ):
        return NotImplemented
    self._order = ZZ(order)
    return self._order


def weil_pairing(self: Any, Q: Any, n: Any, algorithm: Any = None) -> Any:
    if algorithm not in (None, "pari") or not (found := scope.located(self, Q)):
        return NotImplemented
    form, points = found
    if not (torsion := scope.torsion_for(form.fields, n)):
        return NotImplemented
    return form.fields.sages(torsion.weil_pairing(form.a, *points))


def reduced_tate_pairing(P: Any, Q: Any, n: Any) -> Any:
    """Miller's function to the power (p^2 - 1)/n."""
    if not (found := scope.located(P, Q)) or not (torsion := scope.torsion_for(found[0].fields, n)):
        return NotImplemented
    form, points = found
    return form.fields.sages(torsion.tate_pairing(form.a, *points))


def tate_pairing(self: Any, Q: Any, n: Any, k: Any, q: Any = None) -> Any:
    if type(k) not in scope.INTEGERS or not (q is None or type(q) in scope.INTEGERS):
        return NotImplemented
    p = self.curve().base_ring().characteristic()
    if (k, q) not in ((2, None), (2, p), (1, p * p)):
        return NotImplemented
    return reduced_tate_pairing(self, Q, n)


def _point_logarithm(point: Any, base: Any, order: Any) -> Any:
    """Takes only a base of exactly this order, for which there is one answer below it."""
    if not (found := scope.located(point, base)) or not (
        torsion := scope.torsion_for(found[0].fields, order)
    ):
        return NotImplemented
    form, points = found
    basis = torsion.basis(form.a)
    (c, d), (a, b) = (torsion.coordinates(form.a, each, *basis) for each in points)
    divisor, u, v = xgcd(a, b)
    if math.gcd(divisor, order) != 1:
        return NotImplemented
    k = ZZ((u * c + v * d) * pow(int(divisor), -1, int(order)) % order)
    return NotImplemented if (k * a - c) % order or (k * b - d) % order else k


def point_log(self: Any, base: Any) -> Any:
    # Sage begins by finding the base's order too, and keeps it.
    return _point_logarithm(self, base, base.order()) if scope.located(self, base) else NotImplemented


def logarithm(fields: FieldMap, value: Any, base: Any, order: Any) -> Any:
    """The least exponent, for a base that the order kills. By default that is the smooth part of p + 1."""
    ours = fields.ours(value), fields.ours(base)
    # PARI answers for an element of Fp as if the order were exact, and at once.
    if not (ours[0][1] and ours[1][1]):
        return NotImplemented
    torsion = Torsion(fields.prime) if order is None else scope.torsion_for(fields, order)
    return ZZ(torsion.logarithm(*ours)) if torsion else NotImplemented


def element_log(self: Any, base: Any, order: Any = None, *, check: Any = False) -> Any:
    fields = scope.fields_of(self)
    if (
        check
        or not fields
        or scope.fields_of(base) is not fields
        or not (order is None or type(order) is Integer)
    ):
        return NotImplemented
    return logarithm(fields, self, base, order)


def discrete_log(a: Any, base: Any, ord: Any = None, *, operation: Any = "*") -> Any:
    """Any other argument leaves the call to Sage."""
    if operation == "+":
        return point_log(a, base) if ord is None else _point_logarithm(a, base, ord)
    fields = scope.fields_of(a)
    if operation != "*" or not fields or scope.fields_of(base) is not fields:
        return NotImplemented
    return logarithm(fields, a, base, ord)


def any_root(fields: FieldMap, square: Any) -> Element:
    """The y above x = 1 on the curve with A = square - 2, which needs only the routines of a multiple.

    This refuses an element that is no square, and 0 and 4, whose curves are singular.
    """
    real, imaginary = fields.ours(square)
    point = Curve(fields.prime, (real - 2, imaginary)).lift(1)
    assert point
    return point[1]


def _odd_part(n: int) -> int:
    return n // (n & -n)


def square_root(self: Any, extend: Any = False, all: Any = False) -> Any:
    """PARI gives an element of odd order its root of odd order, and any other a root with a random sign."""
    fields = scope.fields_of(self)
    if extend or not fields or not self:
        return NotImplemented
    p, root = fields.prime, fields.sages(any_root(fields, self))
    # The root or its negative has an odd order exactly if this power lies in Fp.
    if root.is_square():
        real, imaginary = fields.ours(root ** _odd_part(p + 1))
        if not imaginary and ZZ(real).jacobi(p) < 0:
            root = -root
    return [root, -root] if all else root


def _roots(fields: FieldMap, square: Any) -> list[Any]:
    root = fields.sages(any_root(fields, square)) if square.is_square() else None
    return [root, -root] if root else []


def isomorphisms(self: Any, other: Any, field: Any = None) -> Any:
    """An isomorphism scales c4 by u^4 and c6 by u^6, and u fixes the rest. For j = 0, u is a sixth root.

    Sage factors a polynomial for u, and its first call on a field proves three times that p is prime.
    """
    ring = self.base_ring()
    fields = scope.fields_for(ring)
    if field is not None or not fields or type(other) is not type(self) or other.base_ring() is not ring:
        return NotImplemented
    (c4, c6), (d4, d6) = self.c_invariants(), other.c_invariants()
    if not c4 or self.j_invariant() != other.j_invariant():
        return NotImplemented
    squares = [c6 * d4 / (c4 * d6)] if c6 else _roots(fields, c4 / d4)

    def scaling_by(u: Any) -> Any:
        r = (u * u * other.b2() - self.b2()) / ring(12)
        s = (u * other.a1() - self.a1()) / ring(2)
        t = (u**3 * other.a3() - self.a3() - r * self.a1()) / ring(2)
        return WeierstrassIsomorphism(self, (u, r, s, t), other)

    return sorted(scaling_by(u) for square in squares for u in _roots(fields, square))


METHODS: list[tuple[type, str, Shortcut]] = [
    (EllipticCurvePoint_finite_field, "_acted_upon_", multiple),
    (EllipticCurvePoint_finite_field, "order", point_order),
    (EllipticCurvePoint_finite_field, "weil_pairing", weil_pairing),
    (EllipticCurvePoint_finite_field, "tate_pairing", tate_pairing),
    (EllipticCurvePoint_finite_field, "log", point_log),
    (EllipticCurve_finite_field, "isomorphisms", isomorphisms),
    (FiniteFieldElement_pari_ffelt, "log", element_log),
    (FiniteFieldElement_pari_ffelt, "sqrt", square_root),
]
FUNCTIONS: list[tuple[Any, Shortcut]] = [(generic.discrete_log, discrete_log)]
