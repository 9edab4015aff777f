"""KummerLineIsogeny, on stand-ins for the classes that a script brings."""

from curves import PRIME, SageTest, gaussian, point_of_order, random_field, supersingular
from sage.all import ZZ, EllipticCurve, pari, prod

from esidh.sage import KummerLineIsogeny


class Line:
    """It keeps PARI's elements, as the library does."""

    def __init__(self, field, constants):
        self.field, self.constants = field, [pari(each) for each in constants]

    def __eq__(self, other):
        return self.curve() == other.curve()

    def __call__(self, pair):
        return Point(self, pair)

    def base_ring(self):
        return self.field

    def extract_constants(self):
        return self.constants

    def curve(self):
        return EllipticCurve(self.field, [0, self.field(self.constants[0] / self.constants[1]), 0, 1, 0])

    def below(self, point):
        """The point's x, as a fraction that is not in lowest terms."""
        scale = self.field.random_element()
        return self((scale * point[0], scale * point[2]) if point else (scale, self.field(0)))


class Point:
    def __init__(self, line, pair):
        self.line, self.pair = line, [pari(each) for each in pair]

    def parent(self):
        return self.line

    def XZ(self):
        return self.pair

    def x(self):
        return self.line.field(self.pair[0] / self.pair[1]) if self.pair[1] else None


def line_of(E):
    return Line(E.base_ring(), [3 * E.a2(), E.base_ring()(3)])


class Kummer(SageTest):
    def assert_same_map(self, phi, theirs):
        E = theirs.domain()
        points = [E.random_point() for _ in range(3)] + [E(0), E(0, 0)]
        xs = [phi(phi.domain().below(point)).x() for point in points]
        expected = [
            [image[0] if (image := each(theirs(point))) else None for point in points]
            for each in theirs.codomain().isomorphisms(phi.codomain().curve())
        ]
        self.assertIn(xs, expected)
        self.assertEqual(phi.degree(), theirs.degree())
        self.assertIsInstance(phi.codomain(), Line)

    def test_it_is_sages_isogeny_on_x(self):
        for field in (gaussian(PRIME), random_field(PRIME)):
            for degree in (2, 4, 2**9, 3**4, 2**3 * 3 * 5, 211):
                E = supersingular(field)
                K, line = point_of_order(E, degree), line_of(E)
                phi = KummerLineIsogeny(line, line.below(K), degree)
                self.assert_same_map(phi, E.isogeny(K, algorithm="factored"))
                self.assertIsNone(phi(line.below(K)).x())

    def test_it_has_the_numbers_of_one_step_of_prime_degree_after_another(self):
        """The steps are those of Renes (ia.cr/2017/1198), and of Costello and Hisil (ia.cr/2017/504)."""
        for degree in (2, 4, 8, 16, 2**9, 3, 12, 2**3 * 9, 2**4 * 3 * 5, 2 * 7):
            E = supersingular(gaussian(PRIME))
            while (degree // 2 * (K := point_of_order(E, degree)))[0] == 0:
                pass
            line, P = line_of(E), E.random_point()
            phi = KummerLineIsogeny(line, line.below(K), degree)
            curve, k, x, left = E, K[0], P[0], degree
            for ell in (ell for ell, exponent in ZZ(degree).factor() for _ in range(exponent)):
                left //= ell
                low = left * curve.lift_x(k)
                ts = [(j * low)[0] for j in range(1, ell // 2 + 1)]
                if ell == 2:
                    a = 2 - 4 * ts[0] ** 2
                else:
                    a = (curve.a2() + 6 * sum(1 / t - t for t in ts)) * prod(ts) ** 2
                x, k = (
                    each * prod((t * each - 1) / (each - t) for t in ts) ** (1 if ell == 2 else 2)
                    for each in (x, k if left > 1 else x)
                )
                curve = EllipticCurve([0, a, 0, 1, 0])
            self.assertEqual((phi.codomain().curve(), phi(line.below(P)).x()), (curve, x), degree)

    def test_factors_compose(self):
        E = supersingular(gaussian(PRIME))
        K, line = point_of_order(E, 9 * 25), line_of(E)
        first = KummerLineIsogeny(line, line.below(25 * K), 9, check=False)
        second = KummerLineIsogeny(first.codomain(), first(line.below(K)), 25)
        self.assert_same_map(
            KummerLineIsogeny.from_factors([first, second]), E.isogeny(K, algorithm="factored")
        )
        self.refuses("in order", KummerLineIsogeny.from_factors, [second, first])

    def test_refusals(self):
        E, other = supersingular(gaussian(PRIME)), supersingular(gaussian(PRIME))
        K, line = point_of_order(E, 9), line_of(E)
        self.refuses("order is not", KummerLineIsogeny, line, line.below(K), 27)
        self.refuses("neutral", KummerLineIsogeny, line, line.below(E(0)), 3)
        self.refuses("give a KummerLine", KummerLineIsogeny, E, K, 9)
        self.refuses("give a KummerPoint", KummerLineIsogeny, line, K, 9)
        self.refuses("another Kummer line", KummerLineIsogeny, line_of(other), line.below(K), 9)
