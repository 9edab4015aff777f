"""Bases, pairings and logarithms on Sage's curves. Each order N divides p + 1, and has primes up to 2^17."""

from typing import Any

from sage.all import ZZ, parent

from esidh._values import Number, Point, number
from esidh.errors import BadInput, Refused
from esidh.sage._fields import field_map
from esidh.sage._models import Model, any_model, canonical_model
from esidh.sage._points import curve_of, point_on
from esidh.torsion import Torsion


class _Untwisted:
    """A curve as Y^2 = X^3 + a X^2 + X, where w = scale Y."""

    def __init__(self, curve: Any, model: Model, order: Number) -> None:
        self.fields = model.fields
        self.torsion = Torsion(self.fields.prime, order)
        u = self.fields.square_root(model.s)
        if u is None:
            raise Refused(
                "the curve's form is the twist of y^2 = x^3 + Ax^2 + x; give one with (p+1)^2 points"
            )
        self._curve, self._model, self._scale = curve, model, u**3
        self.a = self.fields.ours(model.a)

    def ours(self, point: Any, what: str) -> Point:
        point = point_on(self._curve, point, what)
        if not point:
            return None
        x, w = self._model.coordinates(point)
        return self.fields.ours(x), self.fields.ours(w / self._scale)

    def sages(self, point: tuple[Any, Any]) -> Any:
        x, y = map(self.fields.sages, point)
        return self._model.point(self._curve, x, y * self._scale)


def _for_points(P: Any, order: Number) -> _Untwisted:
    """An isomorphism changes no pairing, so any form will do that is no twist."""
    curve = curve_of(P, "P")
    model = any_model(curve)
    return _Untwisted(curve, model if model.s.is_square() else canonical_model(curve), order)


def torsion_basis(E: Any, N: Number) -> tuple[Any, Any]:
    """The same basis of E[N] on every call, for a curve with (p+1)^2 points.

    If N is even and E is y^2 = x^3 + Ax^2 + x, the second point lies above (0, 0).
    """
    form = _Untwisted(E, canonical_model(E), N)
    P, Q = map(form.sages, form.torsion.basis(form.a))
    P._order = Q._order = ZZ(number(N, "the order"))
    return P, Q


def weil_pairing(P: Any, Q: Any, N: Number) -> Any:
    """`P.weil_pairing(Q, N)`."""
    form = _for_points(P, N)
    return form.fields.sages(form.torsion.weil_pairing(form.a, form.ours(P, "P"), form.ours(Q, "Q")))


def tate_pairing(P: Any, Q: Any, N: Number) -> Any:
    """The reduced pairing over Fp2, of a point that N kills and any other: `P.tate_pairing(Q, N, 1, p^2)`."""
    form = _for_points(P, N)
    return form.fields.sages(form.torsion.tate_pairing(form.a, form.ours(P, "P"), form.ours(Q, "Q")))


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
    form = _for_points(P, N)
    a, b = form.torsion.coordinates(form.a, form.ours(R, "R"), form.ours(P, "P"), form.ours(Q, "Q"))
    return ZZ(a), ZZ(b)
