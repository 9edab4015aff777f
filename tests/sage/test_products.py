"""The classes for products of curves, on a stand-in for the CouplePoint that a script brings."""

from curves import PRIME, SageTest, disguised, gaussian, point_of_order, random_field
from sage.all import EllipticCurve

import esidh
from esidh.sage import EllipticProductIsogeny, EllipticProductIsogenySqrt, torsion_basis

LENGTH, DEGREE = 7, 27  # 2^7 - 27 = 10^2 + 1.


class Couple:
    def __init__(self, first, second):
        self.both = first, second

    def points(self):
        return self.both


class Products(SageTest):
    def diamond(self, field, disguise):
        """The maps gamma and phi of Kani's lemma, from y^2 = x^3 + x, and a basis for the kernel."""
        start = EllipticCurve(field, [1, 0])
        start.set_order((PRIME + 1) ** 2)
        turn = next(each for each in start.automorphisms() if each.u**2 == -1)
        phi = start.isogeny(point_of_order(start, DEGREE), algorithm="factored", model="montgomery")
        end = phi.codomain()
        end.set_order((PRIME + 1) ** 2)
        move = end.isomorphism_to(disguised(end) if disguise else end)
        return start, lambda t: 10 * t + turn(t), lambda t: move(phi(t))

    def test_one_factor_is_that_of_kanis_lemma_in_any_field_and_model(self):
        for field, disguise in [(gaussian(PRIME), False), (random_field(PRIME), True)]:
            start, gamma, phi = self.diamond(field, disguise)
            for make, order in [
                (EllipticProductIsogeny, 2 ** (LENGTH + 2)),
                (EllipticProductIsogenySqrt, 2**LENGTH),
            ]:
                isogeny = make(
                    [Couple(gamma(t), phi(t)) for t in torsion_basis(start, order)], LENGTH, None, None
                )
                self.assertEqual(isogeny.domain(), (isogeny.E1, isogeny.E2))
                left, right = start.random_point(), start.random_point()
                image = isogeny(Couple(gamma(left), phi(right)))
                self.assertEqual([each.curve() for each in image.points()], list(isogeny.codomain()))
                found = [way(each) for each in image.points() for way in each.curve().isomorphisms(start)]
                self.assertIn((2**LENGTH - DEGREE) * left + DEGREE * right, found)
                pairs = [(gamma(left), phi(right)), (0, 0), (gamma(right), 0)]
                self.assertEqual(isogeny.images(pairs)[0], image.points())
                self.assertEqual(isogeny.images(pairs), [isogeny(each) for each in pairs])
                self.assertEqual(isogeny.images([]), [])
                xs = isogeny((gamma(left), phi(right)), lift=False)
                self.assertEqual([x / z for x, z in xs], [each[0] for each in image.points()])
                self.assertEqual(
                    isogeny(Couple(0, 0)).points(), tuple(curve(0) for curve in isogeny.codomain())
                )

    def test_bad_kernels_are_named(self):
        start, gamma, phi = self.diamond(gaussian(PRIME), False)
        basis = torsion_basis(start, 2 ** (LENGTH + 2))
        kernel = [Couple(gamma(t), phi(t)) for t in basis]
        self.refuses("order", EllipticProductIsogenySqrt, kernel, LENGTH)
        self.refuses("generators", EllipticProductIsogeny, kernel[:1], LENGTH)
        self.refuses("another curve", EllipticProductIsogeny(kernel, LENGTH), Couple(basis[0], basis[0]))
        with self.assertRaises(esidh.NotAProduct):
            EllipticProductIsogeny(
                [Couple(*(4 * each for each in couple.points())) for couple in kernel], LENGTH - 2
            )
