"""Between the elements of any of Sage's models of Fp2 and those of Fp(i)."""

import functools
from typing import Any

from sage.all import FiniteFields
from sage.rings.finite_rings.finite_field_pari_ffelt import FiniteField_pari_ffelt

from esidh._values import Element
from esidh.errors import Refused
from esidh.torsion import Torsion


class FieldMap:
    """The field's generator is z = offset + scale i. For the modulus z^2 + 1, it is i."""

    def __init__(self, field: Any) -> None:
        if field not in FiniteFields():
            raise Refused(f"the base ring, {field}, is no finite field; give a curve over Fp2")
        self.prime = p = int(field.characteristic())
        if p % 4 != 3 or p == 3:
            raise Refused(
                "the field's characteristic is not a prime above 3 that is 3 mod 4; choose one that is"
            )
        if field.cardinality() != p * p:
            remedy = "extend it" if field.cardinality() == p else "give a curve over Fp2"
            raise Refused(f"the field does not have p^2 elements; {remedy}")
        constant, linear, leading = (int(each) for each in field.modulus().list())
        over_leading = pow(leading, -1, p)
        self._offset = -linear * over_leading * (p + 1) // 2 % p
        root = pow(constant * over_leading - self._offset**2, (p + 1) // 4, p)
        self._scale = min(root, p - root)
        self.field = field
        # PARI has no elements of a field whose generator has one of its reserved names, such as I.
        self.is_paris = isinstance(field, FiniteField_pari_ffelt) and not getattr(
            field, "_need_replace_varname", False
        )
        self.is_gaussian = (self._offset, self._scale) == (0, 1)
        self.one = field.one()
        # The element's own class spares the field's search for a conversion.
        self._element = functools.partial(field.element_class, field) if self.is_paris else field
        self._i = (field.gen() - self._offset) / field(self._scale)

    def ours(self, element: Any) -> Element:
        if not element:
            return 0, 0
        # PARI gives its own coefficients five times as fast as Sage does.
        u, v = map(int, element.__pari__().getattr("pol").Vecrev(2) if self.is_paris else element.list())
        if self.is_gaussian:
            return u, v
        return (u + v * self._offset) % self.prime, v * self._scale % self.prime

    def sages(self, element: Element) -> Any:
        return self._element(element[0]) + self._element(element[1]) * self._i

    def roots(self, *coefficients: Any) -> list[Any]:
        """Those of a monic polynomial, in the same order on every call. Sage's take far longer."""
        found = Torsion(self.prime).roots([*map(self.ours, coefficients), 1])
        return [self.sages(each) for each in found]

    def square_root(self, element: Any) -> Any:
        """The same one on every call, or None."""
        return element if element.is_one() else next(iter(self.roots(-element, self.field.zero())), None)


@functools.lru_cache(maxsize=64)
def field_map(field: Any) -> FieldMap:
    return FieldMap(field)
