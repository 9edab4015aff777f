"""The Montgomery forms of Sage's Weierstrass curves."""

import weakref
from dataclasses import dataclass
from typing import Any

from sage.all import EllipticCurve
from sage.schemes.elliptic_curves.ell_generic import EllipticCurve_generic

from esidh._values import shown
from esidh.errors import BadInput, Refused
from esidh.sage._fields import FieldMap, field_map


@dataclass(frozen=True)
class Model:
    """A curve as w^2 = s^3 (X^3 + a X^2 + X), where x = root + s X and w = y + (a1 x + a3)/2."""

    fields: FieldMap
    a1: Any
    a3: Any
    root: Any
    s: Any
    a: Any

    def shear(self, x: Any) -> Any:
        """w - y."""
        return (self.a1 * x + self.a3) / 2 if self.a1 or self.a3 else self.a1

    def coordinates(self, point: Any) -> tuple[Any, Any]:
        """X and w of a point that is not neutral."""
        x, y = point.xy()
        shifted = x - self.root
        return shifted if self.s.is_one() else shifted / self.s, y + self.shear(x)

    def point(self, curve: Any, montgomery_x: Any, w: Any) -> Any:
        x = self.root + self.s * montgomery_x
        return curve.point([x, w - self.shear(x), self.fields.field.one()], check=False)

    def curve(self) -> Any:
        root, a1, a3 = self.root, self.a1, self.a3
        quadratic, linear = self.a * self.s, self.s**2
        a2 = quadratic - 3 * root - a1**2 / 4
        a4 = (3 * root - 2 * quadratic) * root + linear - a1 * a3 / 2
        a6 = ((quadratic - root) * root - linear) * root - a3**2 / 4
        return EllipticCurve(self.fields.field, [a1, a2, a3, a4, a6])


# The first has the models that depend on the curve alone. The second has those that came with a codomain,
# which spare the search for a root.
_found: "weakref.WeakKeyDictionary[Any, Model]" = weakref.WeakKeyDictionary()
inherited: "weakref.WeakKeyDictionary[Any, Model]" = weakref.WeakKeyDictionary()


def is_montgomery(curve: Any) -> bool:
    a1, _, a3, a4, a6 = curve.a_invariants()
    return not (a1 or a3 or a6) and a4.is_one()


def _search(curve: Any) -> Model:
    fields = field_map(curve.base_ring())
    a1, a2, a3, a4, a6 = curve.a_invariants()
    if is_montgomery(curve):
        return Model(fields, a1, a3, a6, a4, a2)
    quadratic, linear, constant = curve.b2() / 4, curve.b4() / 2, curve.b6() / 4
    models = []
    for root in fields.roots(constant, linear, quadratic):
        s = fields.square_root((3 * root + 2 * quadratic) * root + linear)
        if s is not None:
            models.append(Model(fields, a1, a3, root, s, (3 * root + quadratic) / s))
            # Where s is a square, the form is y^2 = x^3 + a x^2 + x, and not its twist.
            if s.is_square():
                return models[-1]
    if not models:
        raise Refused(
            "the curve has no Montgomery form over its field; give one with a point of order 2 at which the "
            "slope of its cubic is a square, as every curve with (p+1)^2 or (p-1)^2 points has"
        )
    return models[0]


def canonical_model(curve: Any) -> Model:
    """The same model for a curve, wherever that came from."""
    if not isinstance(curve, EllipticCurve_generic):
        raise BadInput(f"{shown(curve)} is not an elliptic curve; give one of Sage's")
    model = _found.get(curve)
    return model or _found.setdefault(curve, _search(curve))


def any_model(curve: Any) -> Model:
    known = inherited.get(curve) if isinstance(curve, EllipticCurve_generic) else None
    return known or canonical_model(curve)
