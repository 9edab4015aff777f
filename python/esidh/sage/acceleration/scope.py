"""Which of Sage's fields, curves, points and orders we take. Each function gives None for any other."""

import functools
import weakref
from typing import Any

from sage.all import GF, Integer
from sage.libs.pari import pari
from sage.rings.finite_rings.element_pari_ffelt import FiniteFieldElement_pari_ffelt
from sage.rings.finite_rings.finite_field_pari_ffelt import FiniteField_pari_ffelt
from sage.schemes.elliptic_curves.ell_point import EllipticCurvePoint_finite_field

from esidh._values import Point
from esidh.errors import Error
from esidh.sage._fields import FieldMap, field_map
from esidh.sage._forms import Untwisted, form_of
from esidh.torsion import Torsion

# PARI has quick routines for a prime that fits a word, and ours take milliseconds to prepare for each prime.
MIN_PRIME = 2**64
# PARI's pairings of a smaller order are so short that preparing ours would not pay.
MIN_ORDER = 2**16
# PARI takes a smaller multiple in the time that our conversions take.
MIN_SCALAR = 4

INTEGERS = (int, Integer)
Gen = type(pari(0))


def fields_for(field: Any) -> FieldMap | None:
    # The test of the class keeps other rings, which may be costly to hash, out of the cache.
    if getattr(type(field), "Element", None) is not FiniteFieldElement_pari_ffelt:
        return None
    return _fields_for(field) if field.characteristic() >= MIN_PRIME else None


@functools.lru_cache(maxsize=64)
def _fields_for(field: Any) -> FieldMap | None:
    try:
        fields = field_map(field)
    except Error:
        return None
    return fields if fields.is_paris else None


def fields_of(element: Any) -> FieldMap | None:
    return fields_for(element.parent()) if type(element) is FiniteFieldElement_pari_ffelt else None


def paris_fields(element: Any) -> FieldMap | None:
    """The same for one of PARI's elements too, which does not know its field in Sage."""
    if type(element) is not Gen:
        return fields_of(element)
    if element.type() != "t_FFELT" or element.getattr("p") < MIN_PRIME:
        return None
    return _field_with(element.getattr("p"), element.getattr("mod"))


@functools.lru_cache(maxsize=64)
def _field_with(prime: Any, modulus: Any) -> FieldMap | None:
    if modulus.poldegree() != 2 or prime % 4 != 3:
        return None
    ring = GF(Integer(prime), proof=False)[str(modulus.variable())]
    field = FiniteField_pari_ffelt(Integer(prime), ring(modulus), ring.variable_name())
    return _fields_for(field)


_unsuitable: "weakref.WeakSet[Any]" = weakref.WeakSet()


def form_for(curve: Any) -> Untwisted | None:
    if fields_for(curve.base_ring()) is None or curve in _unsuitable:
        return None
    try:
        return form_of(curve)
    except Error:
        _unsuitable.add(curve)
        return None


def located(first: Any, *others: Any) -> tuple[Untwisted, list[Point]] | None:
    """The form of the curve that has all these points, and the points on it."""
    if type(first) is not EllipticCurvePoint_finite_field:
        return None
    curve = first.curve()
    if (form := form_for(curve)) is None:
        return None
    field, points = form.fields.field, []
    for point in (first, *others):
        if type(point) is not EllipticCurvePoint_finite_field or point.curve() is not curve:
            return None
        # A point that was made without a check may have coordinates of any kind.
        for each in point._coords:
            if type(each) is not FiniteFieldElement_pari_ffelt or each.parent() is not field:
                return None
        points.append(form.ours(point))
    return form, points


def torsion_for(fields: FieldMap, order: Any) -> Torsion | None:
    if type(order) not in INTEGERS or order < MIN_ORDER or (fields.prime + 1) % order:
        return None
    return _torsion_for(fields.prime, int(order))


@functools.lru_cache(maxsize=64)
def _torsion_for(prime: int, order: int) -> Torsion | None:
    try:
        return Torsion(prime, order)
    except Error:
        return None
