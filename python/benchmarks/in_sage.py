"""The calls of the benchmark on Sage's objects: through esidh.sage, by Sage itself, and by its PARI."""

from collections.abc import Callable
from typing import Any, TypeAlias

from inputs import Draw, Prime, ProductKernels
from sage.all import GF, ZZ, EllipticCurve, pari

import esidh.sage

Run: TypeAlias = Callable[[Any], object] | None


class SageDraw:
    """The objects of a Draw, in Sage and in PARI."""

    def __init__(self, field: Any, draw: Draw) -> None:
        self.field = field
        self.E = self.curve(draw.a)
        self.E.set_order((field.characteristic() + 1) ** 2, check=False)
        self.P, self.Q, self.k, self.m = (
            self.point(self.E, draw.P),
            self.point(self.E, draw.Q),
            ZZ(draw.k),
            ZZ(draw.m),
        )
        self.bases = {n: [self.point(self.E, each, n) for each in basis] for n, basis in draw.bases.items()}
        self.kernels = {n: self.point(self.E, kernel, n) for n, kernel in draw.kernels.items()}
        self.roots = {n: [field(list(each)) for each in roots] for n, roots in draw.roots.items()}
        self.in_pari = self.E.pari_curve()
        self.y_squared = self.P[1] ** 2

    def curve(self, a: Any) -> Any:
        return EllipticCurve(self.field, [0, self.field(list(a)), 0, 1, 0])

    def point(self, curve: Any, point: Any, order: int | None = None) -> Any:
        made = curve(*(self.field(list(each)) for each in point))
        if order is not None:
            made.set_order(order, check=False)
        return made


def _of_order(prime: Prime, n: int, draws: list[SageDraw]) -> dict[str, tuple[Run, Run, Run]]:
    ours, N = esidh.sage, ZZ(n)
    made = {d: ours.isogeny(d.E, d.kernels[n]) for d in draws}
    # An isogeny keeps its dual, so each timing needs another.
    unused = {d: [ours.isogeny(d.E, d.kernels[n]) for _ in range(2)] for d in draws}
    theirs: dict[SageDraw, Any] = {}

    def sages_isogeny(d: SageDraw) -> None:
        theirs[d] = d.E.isogeny(d.kernels[n], algorithm="factored")

    return {
        "basis": (lambda d: ours.torsion_basis(d.E, n), None, None),
        "order": (None, None, lambda d: pari.ellorder(d.in_pari, d.kernels[n], N)),
        "weil_pairing": (
            lambda d: ours.weil_pairing(d.bases[n][0], d.bases[n][1], n),
            lambda d: d.bases[n][0].weil_pairing(d.bases[n][1], N),
            lambda d: pari.ellweilpairing(d.in_pari, *d.bases[n], N),
        ),
        "tate_pairing": (
            lambda d: ours.tate_pairing(d.bases[n][0], d.bases[n][1], n),
            lambda d: d.bases[n][0].tate_pairing(d.bases[n][1], N, 1, ZZ(prime.p) ** 2),
            lambda d: pari.elltatepairing(d.in_pari, *d.bases[n], N) ** ((prime.p**2 - 1) // n),
        ),
        "logarithm": (
            lambda d: ours.discrete_log(d.roots[n][0], d.roots[n][1], n),
            lambda d: d.roots[n][0].log(d.roots[n][1], order=N),
            lambda d: pari.fflog(*d.roots[n], N),
        ),
        "coordinates": (
            lambda d: ours.coordinates(d.kernels[n], d.bases[n][0], d.bases[n][1], n),
            None,
            None,
        ),
        "isogeny": (lambda d: ours.isogeny(d.E, d.kernels[n]), sages_isogeny, None),
        "map_point": (
            lambda d: made[d](d.P),
            lambda d: theirs.get(d, theirs[draws[0]])((d if d in theirs else draws[0]).P),
            None,
        ),
        "dual": (lambda d: unused[d].pop().dual(), None, None),
    }


def counterparts(
    prime: Prime, given: list[Draw], kernels: ProductKernels, median_us: Callable[..., float]
) -> Callable[[str], list[float | None]]:
    """Gives the three times for the name of a call, with None where there is no such call."""
    field = GF(prime.p**2, "i", modulus=[1, 0, 1])
    draws = [SageDraw(field, each) for each in given]
    products = {}
    for d in draws:
        curves_a, kernel, pair = kernels.draw()
        curves = list(map(d.curve, curves_a))
        products[d] = [tuple(map(d.point, curves, each)) for each in (*kernel, pair)]

    def product(d: SageDraw) -> Any:
        return esidh.sage.EllipticProductIsogeny(products[d][:2], kernels.length)

    made = {d: product(d) for d in draws}
    # Where both sides make the same call, accelerate() brings it to us.
    routed: dict[str, tuple[Run, Run]] = {
        "lift": (lambda d: d.y_squared.sqrt(), lambda d: pari.sqrt(d.y_squared)),
        "add": (lambda d: d.P + d.Q, lambda d: pari.elladd(d.in_pari, d.P, d.Q)),
        "multiply": (lambda d: d.k * d.P, lambda d: pari.ellmul(d.in_pari, d.P, d.k)),
        "combine": (lambda d: d.k * d.P + d.m * d.Q, None),
    }
    runs: dict[str, tuple[Run, Run, Run]] = {
        **{name: (run, run, in_pari) for name, (run, in_pari) in routed.items()},
        **{f"{name}, 2^e": each for name, each in _of_order(prime, prime.even, draws).items()},
        **{f"{name}, 3^e": each for name, each in _of_order(prime, prime.odd, draws).items()},
        "product_isogeny": (product, None, None),
        "image of a pair": (lambda d: made[d](products[d][2]), None, None),
    }

    def warm_us(run: Callable[[Any], object]) -> float:
        """A short call is timed again, since Sage prepares things at its first use of a curve."""
        first = median_us(run, draws)
        return first if first > 10_000 else median_us(run, draws)

    def times(name: str) -> list[float | None]:
        ours, *others = runs.get(name, (None, None, None))
        with esidh.sage.accelerate():
            first = ours and warm_us(ours)
        return [first, *(run and warm_us(run) for run in others)]

    return times
