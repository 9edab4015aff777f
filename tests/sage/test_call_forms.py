"""esidh.sage.isogeny takes and gives what E.isogeny does."""

import pickle
from unittest import mock

from curves import SageTest, gaussian, point_of_order, special_curves
from sage.all import GF, ZZ, EllipticCurve, choice, prod

from esidh.sage import Isogeny, coordinates, isogeny, tate_pairing, torsion_basis, weil_pairing


class CallForms(SageTest):
    def setUp(self):
        super().setUp()
        self.E = EllipticCurve(gaussian(59), [1, 0])
        self.P, self.Q = self.E.gens()

    def forms(self):
        E, P, Q = self.E, self.P, self.Q
        K = E((4 * P).xy())
        plain = E.isogeny(K)
        target = plain.codomain().change_weierstrass_model(2, 3, 5, 7)
        # The points of order 29 lie on the twist, so only their x are in the field.
        twist = E.quadratic_twist()
        while not (T := 2 * twist.random_point()):
            pass
        x = plain.kernel_polynomial().parent().gen()
        irrational = prod(x - (k * T)[0] * (1 / twist.a4()).sqrt() for k in range(1, 15))
        return [
            ((K,), {"degree": 15}),
            ((K,), {"codomain": target}),
            ((K, target), {}),
            ((K, None, 15, "short_weierstrass", False), {}),
            ((), {"kernel": K, "check": False}),
            ((K,), {"algorithm": "factored", "velu_sqrt_bound": 1000}),
            ((K,), {"algorithm": "traditional"}),
            (([20 * P, 12 * Q],), {}),
            (([10 * P, 20 * Q, 30 * Q],), {}),
            (((K, 2 * K, E(0)),), {"codomain": target}),
            (([E(0)],), {}),
            (([1],), {}),
            ((E(0),), {"model": "short_weierstrass"}),
            ((plain.kernel_polynomial(),), {}),
            ((plain.kernel_polynomial().list(),), {"codomain": target}),
            ((irrational,), {}),
            ((None, E.isogeny(12 * P).codomain(), 5), {}),
        ]

    def test_each_form_gives_sages_isogeny_with_our_methods(self):
        E, points = self.E, [self.P, self.Q, self.E(0)]
        for arguments, options in self.forms():
            with self.subTest(arguments=arguments, options=options):
                ours, theirs = isogeny(E, *arguments, **options), E.isogeny(*arguments, **options)
                for phi in (ours, pickle.loads(pickle.dumps(ours)), -(-ours)):  # noqa: B002
                    self.assertIsInstance(phi, Isogeny)
                    self.assertEqual(phi.codomain(), theirs.codomain())
                    self.assertEqual(phi.images(points), [theirs(each) for each in points])
                    self.assertEqual(phi.scaling_factor(), theirs.scaling_factor())
                    self.assertEqual(len({phi, theirs}), 1)
                    self.assertEqual(
                        phi.dual().images(phi.images(points)), [phi.degree() * R for R in points]
                    )

    def test_equal_isogenies_hash_alike_and_a_huge_one_has_a_hash(self):
        E, K = self.E, 2 * self.P
        same = [
            isogeny(E, K),
            isogeny(E, 7 * K),
            isogeny(E, [2 * K, 15 * K]),
            E.isogeny(K, algorithm="factored"),
        ]
        self.assertEqual(len({*same, E.isogeny(E(K.xy()), algorithm="traditional")}), 1)
        self.assertEqual(len({same[0], -same[0], isogeny(E, 2 * self.Q)}), 3)
        E = EllipticCurve(gaussian(2**216 * 3**137 - 1), [0, 6, 0, 1, 0])
        P, Q = torsion_basis(E, 3**137)
        self.assertEqual(len({isogeny(E, P), isogeny(E, 2 * P), isogeny(E, Q)}), 2)

    def test_the_square_root_formulas_give_sages_model(self):
        E = EllipticCurve(gaussian(59), [0, 6, 0, 1, 0])
        P, Q = E.gens()
        ours, theirs = isogeny(E, 4 * P, algorithm="velusqrt"), E.isogeny(4 * P, algorithm="velusqrt")
        self.assertEqual(
            (ours.codomain(), ours(Q), ours.dual()(ours(Q))), (theirs.codomain(), theirs(Q), 15 * Q)
        )

    def test_coordinates_rational_maps_and_factors(self):
        E, K = self.E, 4 * self.P
        phi, theirs = isogeny(E, K.xy()), E.isogeny(K, algorithm="factored")
        self.assertEqual((phi[0], phi[1]), theirs.rational_maps())
        self.assertEqual(phi.factors(), theirs.factors())
        self.refuses("no such isogeny", isogeny, E, None, codomain=5, degree=3)

    def test_points_over_fp_and_over_extensions(self):
        E = self.E
        rational = EllipticCurve(GF(59), [1, 0]).gens()[0]
        far = E.base_extend(E.base_ring().extension(2, "w")).random_point()
        ours, theirs = isogeny(E, 4 * rational), E.isogeny(E(4 * rational))
        self.assertEqual(ours.images([rational, rational.xy(), 0]), [theirs(rational)] * 2 + [0])
        self.assertEqual(ours(far), theirs._eval(far))
        self.assertEqual(weil_pairing(self.P, rational, 60), self.P.weil_pairing(E(rational), 60))

    def test_the_montgomery_model_exists_wherever_sages_does(self):
        field = GF(23**2, "z", modulus=[21, 20, 1])
        z = field.gen()
        E = EllipticCurve(field, [0, 12 * z + 7, 0, 1, 0])
        self.assertEqual(
            isogeny(E, E(21 * z + 10, 12 * z + 20), model="montgomery").codomain().a2(), 4 * z + 10
        )
        outcomes = set()
        for _ in range(300):
            if (a := field.random_element()) ** 2 == 4:
                continue
            E = EllipticCurve(field, [0, a, 0, 1, 0])
            E = choice([E, E.quadratic_twist()])
            K, P = E.random_point(), E.random_point()
            K *= K.order() // K.order().gcd(2**5 * 9 * 5)
            theirs = E.isogeny(K, algorithm="factored")
            try:
                theirs.codomain().montgomery_model()
            except ValueError:
                self.refuses("no form", isogeny, E, K, model="montgomery")
                outcomes.add("refused")
                continue
            phi = isogeny(E, K, model="montgomery")
            self.assertEqual(phi.codomain().a_invariants(), (0, phi.codomain().a2(), 0, 1, 0))
            isomorphisms = theirs.codomain().isomorphisms(phi.codomain())
            self.assertIn(phi.images([P]), [[each(theirs(P))] for each in isomorphisms])
            outcomes.add("made")
        self.assertEqual(outcomes, {"made", "refused"})

    def test_an_order_is_found_or_refused_without_counting_points_or_factoring(self):
        smooth = 2 * 3**100 * 5**60 * 131071
        p = next(n for f in range(2**203 + 1, 2**204, 2) if (n := ZZ(smooth * f + 1)).is_pseudoprime())
        field = gaussian(p)
        maximal = EllipticCurve(field, [0, 6, 0, 1, 0])
        minimal = maximal.quadratic_twist()
        K = (p - 1) // (3**100 * 25) * minimal.random_point()
        order = prod(
            next(ell**k for k in range(101) if not ell**k * others * K)
            for ell, others in ((3, 25), (5, 3**100))
        )
        with mock.patch.object(type(minimal), "cardinality", side_effect=AssertionError):
            self.assertEqual(isogeny(minimal, minimal(K.xy())).degree(), order)
            for E in (minimal, maximal):
                self.refuses("primes up to", isogeny, E, E.random_point())


class SpecialCurves(SageTest):
    def test_every_call_at_real_sizes(self):
        for p, orders in [
            (2**216 * 3**137 - 1, (2, 4, 2**216, 3**137, 6**20)),
            (2**129 * 3**164 * 5**18 - 1, (2**129, 3 * 5**18)),
        ]:
            for E in special_curves(gaussian(p)):
                for N in map(ZZ, orders):
                    with self.subTest(E=E, N=N):
                        P, Q = torsion_basis(E, N)
                        pairing, R = E(P.xy()).weil_pairing(E(Q.xy()), N), E.random_point()
                        self.assertTrue(all(pairing ** (N // ell) != 1 for ell in N.prime_divisors()))
                        self.assertEqual(weil_pairing(P, Q, N), pairing)
                        self.assertEqual(tate_pairing(P, R, N), P.tate_pairing(R, N, 1, p**2))
                        self.assertEqual(coordinates(7 * P - 5 * Q, P, Q, N), (7 % N, -5 % N))
                for K in (
                    point_of_order(E, 2**20 * 3**9),
                    torsion_basis(E, 2**20)[1],
                    torsion_basis(E, 2)[1],
                ):
                    R = E.random_point()
                    self.assertEqual(isogeny(E, K)(R), E.isogeny(K, algorithm="factored")(R))
