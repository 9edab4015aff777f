"""The shortcuts for the isogenies of two-isogenies."""

import contextlib
import functools
from typing import Any

from esidh.errors import Error
from esidh.sage import products
from esidh.sage._fields import field_map
from esidh.sage._models import is_montgomery
from esidh.sage.acceleration import scope
from esidh.sage.acceleration.patches import Shortcut, unpatched

# The original has special steps at both ends, which must not meet.
_MIN_STEPS = 5


class _Chain:
    """Stands for the original's list of steps and for its splitting, and so outlives the patch."""

    def __init__(
        self, ours: products.EllipticProductIsogeny, owner: type, arguments: tuple[Any, ...]
    ) -> None:
        self._ours, self._owner, self._arguments = ours, owner, arguments

    @functools.cached_property
    def original(self) -> Any:
        """The original's object, for what ours does not give."""
        made: Any = object.__new__(self._owner)
        unpatched(vars(self._owner)["__init__"])(made, *self._arguments)
        return made

    def step(self, pair: Any) -> "_Image":
        return _Image(self, pair)

    def split(self, image: "_Image", lift: Any = True) -> Any:
        if all(
            scope.located(point) and point.curve() is curve
            for point, curve in zip(image.pair.points(), self._ours.domain(), strict=True)
        ):
            with contextlib.suppress(Error):
                return self._ours(image.pair, lift)
        return self.original(image.pair, lift)


class _Image:
    """A pair on its way to the splitting. A script that looks inside finds the original's theta point."""

    def __init__(self, chain: _Chain, pair: Any) -> None:
        self._chain, self.pair = chain, pair

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self._chain.original.evaluate_isogeny(self.pair), name)


def isogeny_maker(owner: Any, has_extra_torsion: bool) -> Shortcut:
    """The shortcut for the constructor of this class."""
    ours = products.EllipticProductIsogeny if has_extra_torsion else products.EllipticProductIsogenySqrt

    def make(self: Any, kernel: Any, n: Any, strategy: Any = None, zeta: Any = None) -> Any:
        if type(self) is not owner or type(n) not in scope.INTEGERS or not _MIN_STEPS <= n <= 4096:
            return NotImplemented
        if (
            type(kernel) not in (tuple, list)
            or [type(each).__name__ for each in kernel] != ["CouplePoint"] * 2
        ):
            return NotImplemented
        if strategy is not None and len(strategy) != (n - 1 if has_extra_torsion else n - 3):
            return NotImplemented
        if not all(scope.located(*both) for both in zip(*(each.points() for each in kernel), strict=True)):
            return NotImplemented
        # The original's formulas need Montgomery curves, and take the field's generator for a root of -1.
        curves = kernel[0].curves()
        fields = field_map(curves[0].base_ring())
        if not (fields.is_gaussian and all(map(is_montgomery, curves))) or (
            zeta is not None and zeta**2 != -1
        ):
            return NotImplemented
        whole = ours(kernel, n)
        # On any other kernel the original fails, or has an order of the factors that we do not know.
        if not whole.is_usual:
            return NotImplemented
        self.n, self._zeta = n, zeta
        self.E1, self.E2 = self._domain = whole.domain()
        self.strategy = self.get_strategy() if strategy is None else strategy
        # A CouplePoint can be changed, so the chain keeps copies.
        chain = _Chain(
            whole, owner, ([type(each)(*each.points()) for each in kernel], n, self.strategy, zeta)
        )
        self._phis, self._splitting, self._codomain = [chain.step], chain.split, whole.codomain()
        return None

    return make
