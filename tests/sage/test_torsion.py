"""Bases, pairings and logarithms against Sage's own."""

import itertools

from curves import PRIME, SMOOTH, SageTest, disguised, gaussian, point_of_order, random_field, supersingular
from sage.all import ZZ, EllipticCurve, randrange

from esidh.sage import coordinates, discrete_log, tate_pairing, torsion_basis, weil_pairing

ORDERS = [2, 3, 4, 2**9, 3**4, 60, 211, SMOOTH]


def tate(P, R, N):
    """PARI's pairing, reduced. Sage's own is the same but refuses the neutral element."""
    E = P.curve()
    value = E.base_ring()(E.pari_curve().elltatepairing(P, R, N))
    return value ** ((E.base_ring().order() - 1) // N)


class Torsion(SageTest):
    def curves(self):
        return supersingular(gaussian(PRIME)), disguised(supersingular(random_field(PRIME)))

    def test_a_basis_is_one_and_is_always_the_same(self):
        for E, N in itertools.product(self.curves(), ORDERS):
            P, Q = torsion_basis(E, N)
            self.assertEqual((P, Q), torsion_basis(E, N))
            self.assertEqual([E(P.xy()).order(), E(Q.xy()).order()], [N, N])
            self.assertEqual(P.weil_pairing(Q, N).multiplicative_order(), N)
            if N % 2 == 0 and E.a1() == 0:
                self.assertEqual(N // 2 * Q, E(0, 0))

    def test_pairings_are_sages(self):
        for E, N in itertools.product(self.curves(), ORDERS):
            P, Q, R = point_of_order(E, N), point_of_order(E, N), E.random_point()
            self.assertEqual(weil_pairing(P, Q, N), P.weil_pairing(Q, N))
            self.assertEqual(tate_pairing(P, R, N), P.tate_pairing(R, N, 1, PRIME**2))

    def test_pairings_of_all_points_of_small_curves(self):
        for p, a in [(7, 0), (7, 1), (11, 0), (11, 3), (23, 6)]:
            E = EllipticCurve(gaussian(p), [0, a, 0, 1, 0])
            for N in ZZ(p + 1).divisors()[1:]:
                killed = [P for P in E if not N * P][:: 1 + p // 4 * (N > 8)]
                for P, Q in itertools.product(killed, killed):
                    self.assertEqual(weil_pairing(P, Q, N), P.weil_pairing(Q, N), (E, N, P, Q))
                for P, R in itertools.product(killed, E.points()[:: 1 + p // 12 * 10]):
                    self.assertEqual(tate_pairing(P, R, N), tate(P, R, N), (E, N, P, R))

    def test_logarithms_and_coordinates(self):
        for E, N in itertools.product(self.curves(), ORDERS):
            P, Q = torsion_basis(E, N)
            base = P.weil_pairing(Q, N)
            for a, b in [(0, 0), (1, 0), (0, 1), (1, N - 1), (randrange(N), randrange(N))]:
                self.assertEqual(coordinates(a * P + b * Q, P, Q, N), (a, b))
                self.assertEqual([discrete_log(base**a, base, N), discrete_log(base**b, base)], [a, b])

    def test_refusals(self):
        E = supersingular(gaussian(PRIME))
        P, Q = torsion_basis(E, 12)
        root = P.weil_pairing(Q, 12)
        self.refuses("divisor of p+1", torsion_basis, E, 2**200)
        self.refuses("(p+1)^2 points", torsion_basis, EllipticCurve(E.base_ring(), [0, 5, 0, 1, 0]), 4)
        self.refuses("(p+1)^2 points", torsion_basis, E.quadratic_twist(), 4)
        self.refuses("does not divide", weil_pairing, P, Q, 6)
        self.refuses("does not divide", tate_pairing, P, Q, 6)
        self.refuses("dependent at the prime 3", coordinates, P, P, P + 3 * Q, 12)
        self.refuses("no power of the base", discrete_log, root, root**2)
        self.refuses("root of unity", discrete_log, root + 1, root)
        self.refuses("different fields", discrete_log, gaussian(431).gen(), root)
