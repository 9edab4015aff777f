"""The shortcuts for the points and isogenies of KummerIsogeny."""

from typing import Any

from sage.all import Integer

from esidh._values import Element
from esidh.curves import Curve
from esidh.sage._fields import FieldMap
from esidh.sage.acceleration import scope
from esidh.sage.acceleration.patches import Shortcut
from esidh.sage.kummer import KummerLineIsogeny, ratio

# The original's formulas for large degrees do not hold for the smallest primes.
_MIN_THRESHOLD = 100


def _located(first: Any, *others: Any) -> tuple[FieldMap, Curve, list[Element]] | None:
    """The original's ladders break down on the neutral element and on (0, 0), so it keeps those."""
    line = first.parent()
    if not (fields := scope.fields_for(line.base_ring())):
        return None
    if any(type(each) is not type(first) or each.parent() is not line for each in others):
        return None
    curve_a = ratio(fields, line.extract_constants())
    xs = [x for each in (first, *others) if (x := ratio(fields, each.XZ())) and any(x)]
    if curve_a is None or len(xs) <= len(others):
        return None
    return fields, Curve(fields.prime, curve_a), xs


def _point(line: Any, fields: FieldMap, x: Element | None) -> Any:
    return line((fields.one, fields.field.zero()) if x is None else (fields.sages(x), fields.one))


def multiple(self: Any, m: Any) -> Any:
    if type(m) not in scope.INTEGERS or abs(m) < scope.MIN_SCALAR or not (found := _located(self)):
        return NotImplemented
    fields, curve, [x] = found
    return _point(self.parent(), fields, curve.multiply_x(m, x))


def doubled(self: Any, n: Any) -> Any:
    return multiple(self, 1 << int(n)) if type(n) in scope.INTEGERS and 0 < n < 2**16 else NotImplemented


def ladder(self: Any, xP: Any, xPQ: Any, m: Any) -> Any:
    if type(m) not in scope.INTEGERS or abs(m) < scope.MIN_SCALAR or not (found := _located(self, xP, xPQ)):
        return NotImplemented
    fields, curve, [xq, xp, xpq] = found
    # The library refuses a third x that does not fit, which leaves that call to the original.
    return _point(self.parent(), fields, curve.ladder(xp, xq, xpq, abs(m)))


class _Chain:
    """Stands alone in the original's list of steps, and so outlives the patch."""

    def __init__(self, whole: KummerLineIsogeny, point_class: Any) -> None:
        self._whole, self._point_class = whole, point_class
        self.domain, self.codomain, self.degree = whole.domain, whole.codomain, whole.degree

    def __call__(self, point: Any) -> Any:
        if not isinstance(point, self._point_class):
            raise ValueError
        # The original takes the coordinates of a point of any line, and maps (0 : 0) to itself.
        X, Z = point.XZ()
        if not (X or Z):
            return self.codomain()((X, Z))
        return self._whole(point if point.parent() is self.domain() else self.domain()((X, Z)))


def isogeny_maker(owner: type, names: dict[str, Any]) -> Shortcut:
    """The shortcut for the constructor of this class, whose module has these names."""

    def make(
        self: Any, domain: Any, kernel: Any, degree: Any, check: Any = True, threshold: Any = 1500
    ) -> Any:
        if (type(self), type(domain), type(kernel)) != (
            owner,
            names.get("KummerLine"),
            names.get("KummerPoint"),
        ):
            return NotImplemented
        if type(degree) is not Integer or degree < scope.MIN_ORDER or threshold < _MIN_THRESHOLD:
            return NotImplemented
        if not (found := _located(kernel)):
            return NotImplemented
        _, curve, [x] = found
        # The original refuses a kernel that holds (0, 0).
        if degree % 2 == 0 and curve.multiply_x(degree // 2, x) == (0, 0):
            return NotImplemented
        whole = KummerLineIsogeny(domain, kernel, degree)
        self._phis = (_Chain(whole, type(kernel)),)
        self._degree, self._domain, self._codomain = whole.degree(), kernel.parent(), whole.codomain()
        return None

    return make
