"""esidh.sage.isogeny against Sage's own isogenies."""

import pickle

from curves import PRIME, SageTest, disguised, gaussian, point_of_order, random_field, supersingular
from sage.all import GF, QQ, ZZ, EllipticCurve, choice, randrange

from esidh.sage import isogeny

DEGREES = [2, 3, 4, 5, 8, 2**8, 2**9, 3**4, 7 * 11, 6, 12, 2**5 * 3**3 * 5**2, 211, 2**3 * 3 * 211]


class Isogenies(SageTest):
    def assert_sages(self, E, K, **options):
        phi = isogeny(E, K, **options)
        theirs = E.isogeny(K, algorithm="factored")
        if phi.codomain() != theirs.codomain():
            # For large primes Sage leaves Velu's model of the codomain, but stays normalised.
            self.assertGreater(max(theirs.degree().prime_divisors()), 100)
            onto_ours = theirs.codomain().isomorphisms(phi.codomain())
            theirs = next(each for each in onto_ours if each.u * theirs.scaling_factor() == 1) * theirs
        self.assertEqual((phi.domain(), phi.degree()), (E, theirs.degree()))
        P, Q = E.random_point(), E.random_point()
        points = [P, Q, P + Q, -P, P + K, E(0), K, randrange(1, 1000) * K, *E(0).division_points(2)]
        images = [phi(point) for point in points]
        self.assertEqual(images, [theirs(point) for point in points], (E, K))
        self.assertEqual(phi.images(points), images)
        self.assertEqual(images[0] + images[1], images[2])
        self.assertTrue(all(image.curve() is phi.codomain() for image in images))
        return phi

    def test_every_kind_of_degree_on_montgomery_curves(self):
        for degree in DEGREES:
            E = supersingular(gaussian(PRIME))
            for order in (None, degree, str(ZZ(degree).factor())):
                self.assert_sages(E, point_of_order(E, degree), order=order)

    def test_any_modulus_and_any_weierstrass_form(self):
        for degree in DEGREES:
            E = disguised(supersingular(random_field(PRIME)))
            self.assert_sages(E, point_of_order(E, degree))

    def test_kernels_that_hold_the_origin(self):
        for degree in (each for each in DEGREES if each % 2 == 0):
            E = supersingular(gaussian(PRIME))
            while (degree // 2 * (K := point_of_order(E, degree)))[0] != 0:
                pass
            self.assert_sages(E, K)

    def test_curves_with_p_minus_one_squared_points(self):
        p = ZZ(2**31 - 1)
        E = EllipticCurve(gaussian(p), [0, 6, 0, 1, 0]).quadratic_twist()
        E.set_order((p - 1) ** 2)
        for degree in (2, 9, 2 * 7 * 11, 3 * 151):
            self.assert_sages(E, point_of_order(E, degree))

    def test_any_point_of_any_curve_over_small_fields(self):
        """Most are ordinary. Sage's `montgomery_model` says which of them have a form."""
        refused = 0
        for _ in range(400):
            field = choice([gaussian, random_field, lambda p: GF((p, 2))])(choice([7, 11, 19, 23, 43, 103]))
            try:
                E = EllipticCurve(field, [field.random_element() for _ in range(5)])
            except ArithmeticError:
                continue
            K = E.random_point()
            try:
                E.montgomery_model(twisted=True)
            except ValueError:
                self.refuses("no Montgomery form", isogeny, E, K)
                refused += 1
                continue
            if K and max(K.order().prime_divisors()) < 100:
                self.assert_sages(E, E(K.xy()))
        self.assertTrue(50 < refused < 300, refused)

    def test_the_published_primes(self):
        for p, degree in [(2**216 * 3**137 - 1, 2**216), (2**129 * 3**164 * 5**18 - 1, 3**164 * 5**18)]:
            E = supersingular(gaussian(p))
            self.assert_sages(E, point_of_order(E, degree), cores=2)

    def test_a_walk_goes_on_from_each_codomain(self):
        E = disguised(supersingular(random_field(PRIME)))
        for degree in (2, 8, 3, 2, 45, 4, 64):
            E = self.assert_sages(E, point_of_order(E, degree)).codomain()
            E.set_order((PRIME + 1) ** 2)

    def test_the_montgomery_model(self):
        for E in (supersingular(gaussian(PRIME)), disguised(supersingular(random_field(PRIME)))):
            for degree in (2, 16, 27, 60):
                K, P = point_of_order(E, degree), E.random_point()
                phi, theirs = isogeny(E, K, model="montgomery"), E.isogeny(K, algorithm="factored")
                a1, _, a3, a4, a6 = phi.codomain().a_invariants()
                self.assertEqual((a1, a3, a4, a6), (0, 0, 1, 0))
                self.assertIn(
                    phi(P), [each(theirs(P)) for each in theirs.codomain().isomorphisms(phi.codomain())]
                )

    def test_it_is_one_of_sages_morphisms(self):
        E = supersingular(gaussian(431))
        K, P = point_of_order(E, 12), E.random_point()
        phi, theirs = isogeny(E, K), E.isogeny(K, algorithm="factored")
        self.assertEqual(phi, theirs)
        self.assertNotEqual(phi, -theirs)
        self.assertEqual((phi.dual() * phi)(P), 12 * P)
        self.assertEqual((phi + phi)(P), 2 * theirs(P))
        self.assertEqual(phi.kernel_polynomial(), theirs.kernel_polynomial())
        self.assertEqual(phi.rational_maps(), theirs.rational_maps())
        self.assertEqual(pickle.loads(pickle.dumps(phi))(P), theirs(P))
        self.assertEqual(phi(0), phi.codomain()(0))
        self.assertEqual(isogeny(E, [K])(P), theirs(P))
        self.assertEqual(isogeny(E, E(0))(P), P)

    def test_anything_else_is_refused_with_the_reason(self):
        for cause, field in [
            ("3 mod 4", GF((13, 2))),
            ("3 mod 4", GF(9)),
            ("p^2 elements", GF(431)),
            ("p^2 elements", GF((431, 4))),
            ("no finite field", QQ),
        ]:
            E = EllipticCurve(field, [1, 0])
            self.refuses(cause, isogeny, E, E(0, 0))
        E, other = supersingular(gaussian(PRIME)), supersingular(gaussian(PRIME))
        K = point_of_order(E, 12)
        self.refuses("order is not", isogeny, E, K, order=24)
        self.refuses("order is not", isogeny, E, K, order=6)
        self.refuses("neutral", isogeny, E, E(0), order=6)
        self.refuses("primes up to", isogeny, E, E.random_point())
        self.refuses("another curve", isogeny, other, K)
        self.refuses("another curve", isogeny(E, K), other.random_point())
        self.refuses("give a point", isogeny, E, "K")
        self.refuses("has 12 points", isogeny, E, [K, K], degree=144)
        self.refuses("no curve isomorphic", isogeny, E, K, codomain=E)
        self.refuses("no option colour", isogeny, E, K, colour=1)
        self.refuses("not an elliptic curve", isogeny, "E", K)
        self.refuses("unknown model", isogeny, E, K, model="edwards")
