"""Every computation at the limits that the manual names."""

import itertools

from comparisons import Comparisons, chain, gp, special_curves
from curves import gp_value
from package import TESTS

import esidh
from esidh import Torsion

P132 = 2**63 * 3**40 * 31 - 1


class Limits(Comparisons):
    def test_the_smallest_primes(self) -> None:
        for p, curves in [(7, [(0, 0), (1, 0), (6, 0)]), (11, [(0, 0), (0, 1), (5, 0)])]:
            for a, order in itertools.product(curves, [2, 4, p + 1]):
                with self.subTest(p=p, a=a, order=order):
                    self.check_torsion(p, a, order)
                    self.check_isogenies(p, a, order)
        for a in [(0, 0), (0, 1), (5, 0)]:
            secrets = itertools.product(range(4), range(3))
            self.check_exchange(self.set_on(11, a, 4, 3), secrets, {}, {"compress": True})

    def test_a_prime_of_4096_bits(self) -> None:
        p = esidh.Parameters.load(TESTS / "params" / "sets" / "bits_4096.json").prime
        first, second = Torsion(p, 12).basis(0)
        phi = esidh.isogeny(p, 0, second[0], 12)
        [(is_basis, weil, j_is_right)] = gp(
            p,
            (0, 0),
            f"""[P, Q] = {gp_value([first, second])};
            show([is_basis(E, P, Q, 12), ellweilpairing(E, P, Q, 12),
                  quotient(E, Q, [2, 2, 3], [])[1].j == montgomery({gp_value(phi.curve_a)}).j])""",
        )
        self.assertTrue(is_basis and j_is_right)
        self.assertEqual(Torsion(p, 12).weil_pairing(0, first, second), weil)
        self.assertEqual(Torsion(p, 12).coordinates(0, second, first, second), (0, 1))

    def test_orders_whose_primes_have_products_above_32_bits(self) -> None:
        # 46349 is the first prime whose square is above 2^31, and that of 65537 is 2^17 + 1 above 2^32.
        for order in (46349**2, 65537**3, 131071**2, 131063 * 131071):
            [p] = gp(7, (0, 0), f"p = -1; until (isprime(p), p += 12 * {order}); show(p)")
            with self.subTest(order=order):
                self.check_torsion(p, (0, 0), order)
                self.assertEqual(Torsion(p).logarithm(1, 1), 0)

    def test_an_isogeny_of_the_largest_prime_degree(self) -> None:
        ell, p = 131071, 12 * 9 * 131071 * 131063 - 1
        for a in special_curves(p)[:3]:
            (kernel, _), (x, _) = Torsion(p, ell).basis(a)
            # These are Costello and Hisil's products and sums over half of the kernel.
            [(codomain, image)] = gp(
                p,
                a,
                f"""K = {gp_value(kernel)}; K = [K, ellordinate(E, K)[1]]; x = {gp_value(x)};
                R = [0]; xs = vector({ell // 2}, k, (R = elladd(E, R, K))[1]);
                show([(E.a2 + 6 * vecsum([1 / u - u | u <- xs])) * vecprod(xs)^2,
                      x * vecprod([(x * u - 1) / (x - u) | u <- xs])^2])""",
            )
            phi = esidh.isogeny(p, a, kernel, ell)
            self.assertEqual((phi.curve_a, phi(x)), (codomain, image))
            self.assertEqual(chain(p, ell, a, kernel, [x], "cores=2"), (codomain, [image]))

    def test_a_chain_with_256_points(self) -> None:
        self.check_isogenies(P132, (0, 0), 2**5 * 3**3, count=256)

    def test_teams_of_64(self) -> None:
        self.check_isogenies(P132, (0, 0), 2**8 * 3**5, count=8, cores=64)
        team = {"cores": 64, "oversubscribe": True}
        self.check_exchange(self.set_on(P132, (0, 0), 2**8, 3**5), [(5, 7)], team | {"compress": True})
