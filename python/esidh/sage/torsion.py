"""Bases, pairings and logarithms on Sage's curves. Each order N divides p + 1, and has primes up to 2^17."""

from typing import Any

from sage.all import ZZ, parent

from esidh._values import Number, Point, number
from esidh.errors import BadInput
from esidh.sage._fields import field_map
from esidh.sage._forms import Untwisted, form_of
from esidh.sage._models import canonical_model
from esidh.sage._points import curve_of, point_on
from esidh.torsion import Torsion


def _prepared(order: Number, **points: Any) -> tuple[Untwisted, Torsion, list[Point]]:
    """The curve is that of P. An isomorphism changes no pairing, so any form will do."""
    curve = curve_of(points["P"], "P")
    form = form_of(curve)
    torsion = Torsion(form.fields.prime, order)
    return form, torsion, [form.ours(point_on(curve, point, name)) for name, point in points.items()]


def torsion_basis(E: Any, N: Number) -> tuple[Any, Any]:
    """The same basis of E[N] on every call, for a curve with (p+1)^2 points.

    If N is even and E is y^2 = x^3 + Ax^2 + x, the second point lies above (0, 0).
    """
    form = Untwisted(canonical_model(E))
    P, Q = (form.sages(E, each) for each in Torsion(form.fields.prime, N).basis(form.a))
    P._order = Q._order = ZZ(number(N, "the order"))
    return P, Q


def weil_pairing(P: Any, Q: Any, N: Number) -> Any:
    """`P.weil_pairing(Q, N)`."""
    form, torsion, points = _prepared(N, P=P, Q=Q)
    return form.fields.sages(torsion.weil_pairing(form.a, *points))


def tate_pairing(P: Any, Q: Any, N: Number) -> Any:
    """The reduced pairing over Fp2, of a point that N kills and any other: `P.tate_pairing(Q, N, 1, p^2)`."""
    form, torsion, points = _prepared(N, P=P, Q=Q)
    return form.fields.sages(torsion.tate_pairing(form.a, *points))


def discrete_log(value: Any, base: Any, N: Number | None = None) -> Any:
    """The least exponent that takes a base in Fp2 to the value.

    The base's order divides N, which is by default the part of p + 1 with primes up to 2^17.
    """
    fields = field_map(parent(base))
    if not fields.field.has_coerce_map_from(parent(value)):
        raise BadInput("the value and the base belong to different fields; give two elements of one")
    return ZZ(Torsion(fields.prime, N).logarithm(fields.ours(fields.field(value)), fields.ours(base)))


def coordinates(R: Any, P: Any, Q: Any, N: Number) -> tuple[Any, Any]:
    """The a and b below N for which R is a*P + b*Q, where P and Q are a basis of E[N]."""
    form, torsion, points = _prepared(N, R=R, P=P, Q=Q)
    a, b = torsion.coordinates(form.a, *points)
    return ZZ(a), ZZ(b)
