"""Between the points of Sage's curves and those of the library's."""

import weakref
from typing import Any

from esidh._values import Point
from esidh.curves import Curve
from esidh.errors import Refused
from esidh.sage._models import Model, any_model, canonical_model, is_montgomery


class Untwisted:
    """A curve as Y^2 = X^3 + a X^2 + X, where w = scale Y. It does not keep Sage's curve alive."""

    def __init__(self, model: Model) -> None:
        self.fields = fields = model.fields
        u = fields.square_root(model.s)
        if u is None:
            raise Refused(
                "the curve's form is the twist of y^2 = x^3 + Ax^2 + x; give one with (p+1)^2 points"
            )
        self._model = model
        self._is_plain = u.is_one() and not (model.root or model.a1 or model.a3)
        if not self._is_plain:
            self._scale = u**3
            self._over_scale = 1 / self._scale
        self.a = fields.ours(model.a)
        self.arithmetic = Curve(fields.prime, self.a)

    def ours(self, point: Any) -> Point:
        """Takes a point that is known to belong to the curve."""
        x, y, z = point._coords
        if not z:
            return None
        if not (self._is_plain and z.is_one()):
            x, y = self._model.coordinates(point)
            y = y if self._is_plain else y * self._over_scale
        return self.fields.ours(x), self.fields.ours(y)

    def sages(self, curve: Any, point: Point) -> Any:
        if point is None:
            return curve(0)
        x, y = self.fields.sages(point[0]), self.fields.sages(point[1])
        if self._is_plain:
            return curve.point([x, y, self.fields.one], check=False)
        return self._model.point(curve, x, y * self._scale)


_forms: "weakref.WeakKeyDictionary[Any, Untwisted]" = weakref.WeakKeyDictionary()


def form_of(curve: Any) -> Untwisted:
    """Any form that is no twist. A Montgomery curve is its own."""
    if form := _forms.get(curve):
        return form
    if is_montgomery(curve) or not (model := any_model(curve)).s.is_square():
        model = canonical_model(curve)
    return _forms.setdefault(curve, Untwisted(model))
