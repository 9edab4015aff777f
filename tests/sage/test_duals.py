"""A dual is right by its definition: dual(phi(P)) is Sage's own degree * P."""

import pickle
from unittest import mock

from curves import (
    PRIME,
    SageTest,
    disguised,
    gaussian,
    point_of_order,
    random_field,
    special_curves,
    supersingular,
)
from sage.all import ZZ, EllipticCurve, choice, supersingular_j
from sage.schemes.elliptic_curves.hom_composite import EllipticCurveHom_composite

import esidh
from esidh.sage import isogeny


class Duals(SageTest):
    def assert_dual(self, phi, points=None):
        back, E = phi.dual(), phi.domain()
        self.assertEqual((back.domain(), back.codomain(), back.degree()), (phi.codomain(), E, phi.degree()))
        points = points or [E(0), E.random_point(), E.random_point()]
        self.assertEqual(back.images(phi.images(points)), [phi.degree() * each for each in points], phi)
        other = phi.codomain().random_point()
        self.assertEqual(phi(back(other)), phi.degree() * other)
        return back

    def without_sages_isogenies(self):
        self.enterContext(
            mock.patch.object(EllipticCurveHom_composite, "__init__", side_effect=AssertionError)
        )

    def test_every_kernel_of_every_supersingular_curve_over_small_fields(self):
        for p in (7, 11, 19, 23):
            field = gaussian(p)
            first = EllipticCurve(j=supersingular_j(field))
            for j in {field(1728), first.j_invariant(), *([field(0)] if p % 3 == 2 else [])}:
                for E in EllipticCurve(j=j).twists():
                    if E.order() not in ((p + 1) ** 2, (p - 1) ** 2):
                        continue
                    points = E.points()
                    for K in {min(k * K for k in K.order().coprime_integers(K.order() + 1)) for K in points}:
                        self.assert_dual(isogeny(E, K), [*E.gens(), E(0)])

    def test_every_kind_of_degree_model_and_field(self):
        for degree in (2, 3, 4, 8, 2**9, 3**4, 6, 2**5 * 3**3 * 5**2 * 7 * 11, 211, 2**3 * 3 * 211):
            for E in (supersingular(gaussian(PRIME)), disguised(supersingular(random_field(PRIME)))):
                K = point_of_order(E, degree)
                for model in (None, "montgomery", "short_weierstrass"):
                    self.assert_dual(isogeny(E, K, model=model))
                self.assert_dual(-isogeny(E, K))

    def test_special_curves_at_a_real_size_need_no_isogeny_of_sages(self):
        curves = special_curves(gaussian(2**216 * 3**137 - 1))
        self.without_sages_isogenies()
        for E in curves:
            for degree in (2, 3, 2**216, 3**137, 2**100 * 3**50):
                self.assert_dual(isogeny(E, point_of_order(E, degree)))

    def test_curves_with_p_minus_one_squared_points(self):
        p = ZZ(2**31 - 1)
        E = EllipticCurve(gaussian(p), [0, 6, 0, 1, 0]).quadratic_twist()
        E.set_order((p - 1) ** 2)
        self.without_sages_isogenies()
        for degree in (2, 9, 2 * 7 * 11, 3 * 151, p - 1):
            for _ in range(4):
                self.assert_dual(isogeny(E, point_of_order(E, degree)))

    def test_it_is_right_or_refused_on_any_other_curve(self):
        right = 0
        for _ in range(300):
            field = gaussian(choice([7, 11, 19, 23, 43]))
            if (a := field.random_element()) ** 2 == 4:
                continue
            E = EllipticCurve(field, [0, a, 0, 1, 0])
            K = E.random_point()
            if K and max(K.order().prime_divisors()) < 12:
                phi = isogeny(E, K)
                try:
                    phi.dual()
                except esidh.Refused:
                    continue
                self.assert_dual(phi, E.gens())
                right += 1
        self.assertGreater(right, 50)

    def test_it_is_one_of_sages_morphisms(self):
        E = supersingular(gaussian(431))
        K, P = point_of_order(E, 12), E.random_point()
        phi = isogeny(E, K)
        back, theirs = phi.dual(), E.isogeny(K, algorithm="factored").dual()
        self.assertEqual(back, theirs)
        self.assertEqual(back.rational_maps(), theirs.rational_maps())
        self.assertEqual(back.kernel_polynomial(), theirs.kernel_polynomial())
        self.assertEqual(back * phi, E.scalar_multiplication(12))
        self.assertEqual(back.dual(), phi)
        self.assertEqual([(each.order(), back(each)) for each in back.kernel_gens()], [(12, 0)])
        copy = pickle.loads(pickle.dumps(back))
        self.assertEqual((copy(phi(P)), copy.dual()(P)), (12 * P, phi(P)))
