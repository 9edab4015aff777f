"""The points that callers give, and their orders."""

from typing import Any

from sage.all import ZZ, Integer, prod
from sage.groups.generic import order_from_multiple
from sage.schemes.elliptic_curves.ell_point import EllipticCurvePoint_field

from esidh._values import Element, shown
from esidh.errors import BadInput, Refused
from esidh.torsion import Torsion

_MAX_PRIME = 2**17


def curve_of(point: Any, what: str) -> Any:
    if not isinstance(point, EllipticCurvePoint_field):
        raise BadInput(f"{what} cannot be {shown(point)}; give a point of an elliptic curve")
    return point.curve()


def _extends(larger: Any, smaller: Any) -> bool:
    """Whether it is the same curve over a field that holds the other's."""
    field = larger.base_ring()
    return bool(
        field.has_coerce_map_from(smaller.base_ring())
        and larger.a_invariants() == tuple(map(field, smaller.a_invariants()))
    )


def is_over_extension(curve: Any, point: Any) -> bool:
    return (
        isinstance(point, EllipticCurvePoint_field)
        and point.curve() is not curve
        and _extends(point.curve(), curve)
    )


def point_on(curve: Any, point: Any, what: str) -> Any:
    """Takes a point of the curve, one of the same curve over Fp, its coordinates, or 0."""
    if isinstance(point, tuple | list) or (isinstance(point, int | Integer) and point == 0):
        try:
            return curve(point)
        except (TypeError, ValueError):
            raise Refused(f"{what}, {shown(point)}, is not on the curve; give one that is") from None
    own = curve_of(point, what)
    if own is curve or own == curve:
        return point
    if not _extends(curve, own):
        raise Refused(f"{what} belongs to another curve; give a point of this one")
    return curve(*point)


def smooth_order(point: Any, prime: int, curve_a: Element, x: Element) -> int:
    """The order of a point that has this x on this Montgomery form. No large number is ever factored."""
    if hasattr(point, "_order"):
        return int(point._order)
    if order := Torsion(prime).order(curve_a, x):
        return order
    # Only on a curve that is not supersingular does Sage have to count the points.
    known = (each for each in (prime - 1, prime + 1) if not each * point)
    multiple = ZZ(next(known, None) or point.curve().cardinality())
    powers = [(ell, exponent) for ell, exponent in multiple.factor(limit=_MAX_PRIME) if ell <= _MAX_PRIME]
    smooth = prod(ell**exponent for ell, exponent in powers)
    if smooth * point:
        raise BadInput(
            f"the order of the kernel's generator has a large prime; give a point whose order has primes "
            f"up to {_MAX_PRIME}"
        )
    return int(order_from_multiple(point, smooth, factorization=powers, check=False))
