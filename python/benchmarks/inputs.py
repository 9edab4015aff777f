"""Fresh inputs for the benchmark of all calls, on a prime 2^a 3^b f - 1."""

import math
import random
from dataclasses import dataclass
from typing import Any

import esidh


@dataclass(frozen=True)
class Prime:
    two: int
    three: int
    cofactor: int

    @property
    def p(self) -> int:
        return self.even * self.odd * self.cofactor - 1

    @property
    def even(self) -> int:
        return 1 << self.two

    @property
    def odd(self) -> int:
        return int(3**self.three)


class Draw:
    """A random supersingular curve, with points, bases, kernels and roots of unity on it."""

    def __init__(self, prime: Prime) -> None:
        p = prime.p
        self.a = esidh.isogeny(p, 6, self._kernel(esidh.Curve(p, 6), prime.odd)[0], prime.odd).curve_a
        self.curve = curve = esidh.Curve(p, self.a)
        self.k, self.m = random.randrange(p), random.randrange(p)
        whole = esidh.Torsion(p, prime.even * prime.odd).basis(self.a)
        self.P: Any = curve.combine(self.k | 1, whole[0], self.m, whole[1])
        self.Q: Any = curve.combine(self.m, whole[0], 1, whole[1])
        difference: Any = curve.add(self.P, curve.negate(self.Q))
        self.xs = self.P[0], self.Q[0], difference[0]
        self.bases: dict[int, Any] = {}
        self.kernels: dict[int, Any] = {}
        self.roots: dict[int, Any] = {}
        self.isogenies: dict[int, esidh.Isogeny] = {}
        for n in (prime.even, prime.odd):
            torsion = esidh.Torsion(p, n)
            self.bases[n] = P, Q = torsion.basis(self.a)
            self.kernels[n] = K = self._kernel(curve, n)
            self.roots[n] = torsion.weil_pairing(self.a, P, K), torsion.weil_pairing(self.a, P, Q)
            self.isogenies[n] = esidh.isogeny(p, self.a, K[0], n)

    @staticmethod
    def _kernel(curve: esidh.Curve, order: int) -> Any:
        P, Q = esidh.Torsion(curve.prime, order).basis(curve.curve_a)
        return curve.combine(1, P, random.randrange(order), Q)


def _two_squares(n: int) -> tuple[int, int] | None:
    """Cornacchia's method. It finds them if n is a prime that is 1 mod 4."""
    if pow(2, n - 1, n) != 1:
        return None
    larger, root = n, next((r for g in range(2, 60) if (r := pow(g, n // 4, n)) ** 2 % n == n - 1), 0)
    while root * root > n:
        larger, root = root, larger % root
    other = math.isqrt(n - root * root)
    return (root, other) if root * root + other * other == n else None


class ProductKernels:
    """By Kani's lemma: from an isogeny of y^2 = x^3 + x, and an endomorphism, whose degrees add up to 2^n."""

    def __init__(self, prime: Prime) -> None:
        self.p = prime.p
        self.length, self._degree, self._endomorphism = next(
            (n, 3**k, squares)
            for n in range(prime.two - 2, 0, -1)
            for k in range(1, prime.three + 1, 2)
            if 3**k < 2**n < 9**k and (squares := _two_squares(2**n - 3**k))
        )

    def draw(self) -> tuple[Any, Any, Any]:
        """The two A, the generators with extra torsion, and a pair."""
        p, start = self.p, esidh.Curve(self.p, 0)
        phi = esidh.isogeny(p, 0, Draw._kernel(start, self._degree)[0], self._degree)
        u, v = self._endomorphism

        def pair(point: Any) -> tuple[Any, Any]:
            x, y = point
            return phi.map_point(point), start.combine(u, point, v, ((-x[0], -x[1]), (-y[1], y[0])))

        kernel = [pair(point) for point in esidh.Torsion(p, 4 << self.length).basis(0)]
        return (phi.curve_a, (0, 0)), kernel, pair(esidh.Torsion(p).basis(0)[0])
