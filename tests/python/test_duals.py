"""Duals at real sizes, against PARI/GP's multiples."""

import pickle

from package import PackageTest, pari

import esidh

P434 = 2**216 * 3**137 - 1
# For an order that divides p - 1, the points lie on the twist b y^2 = x^3 + A x^2 + x, and E is its model
# with x multiplied by b.
CASES = """
cases(prime, A, n) = {
  field(prime);
  my(b = i^0, exponent = p + 1, K, R, a = eval(A));
  if (exponent % n, exponent = p - 1; until(!issquare(b), b = random(i)));
  my(E = ellinit([0, a * b, 0, b^2, 0]));
  until(ellorder(E, K, [n, factor(n, 2^17)]) == n, K = ellmul(E, random(E), exponent / n));
  R = random(E);
  my(S = ellmul(E, R, n));
  show([a * i^0, K[1] / b, R[1] / b, S[1] / b, if (b == 1, R, 0), if (b == 1, S, 0)]);
}
"""


class Duals(PackageTest):
    def assert_duals(self, p, curves, degrees):
        calls = [(curve, degree) for curve in curves for degree in degrees]
        found = pari(CASES + "".join(f'cases({p}, "{curve}", {degree});' for curve, degree in calls))
        for (curve, degree), (a, kernel_x, x, multiple_x, point, multiple) in zip(calls, found, strict=True):
            with self.subTest(curve=curve, degree=degree):
                phi = esidh.isogeny(p, a, kernel_x, degree)
                dual = phi.dual()
                self.assertEqual((dual.domain_a, dual.curve_a, dual.degree), (phi.curve_a, a, degree))
                self.assertEqual(dual(phi(x)), multiple_x)
                self.assertIsNone(dual(dual.kernel_x))
                if point:
                    self.assertEqual(dual.map_point(phi.map_point(point)), multiple)

    def test_j_1728_and_a_6(self):
        self.assert_duals(P434, ["0", "6", "3 / sqrt(2 * i^0)"], [2, 4, 3, 2**216, 3**137, 2**7 * 3**50])

    def test_j_0_and_many_primes(self):
        smooth = 4 * 3 * 5 * 7 * 11 * 13 * 17 * 19 * 23 * 29 * 131071
        [factor] = pari(f"f = 2^200; while(!ispseudoprime({smooth} * f - 1), f++); show(f)")
        self.assert_duals(smooth * factor - 1, ["sqrt(3 * i^0)", "0"], [3, 131071, smooth, smooth // 131071])

    def test_both_degrees_of_b_sidh_of_which_one_lies_on_the_twist(self):
        bsidh = esidh.Parameters.load("bsidh-p247")
        self.assert_duals(bsidh.prime, ["0", "6"], [bsidh.alice_degree, bsidh.bob_degree])

    def test_a_dual_can_be_pickled_and_has_the_isogeny_as_its_dual(self):
        phi = esidh.isogeny(431, (423, 329), (410, 218), 16)
        copy = pickle.loads(pickle.dumps(phi.dual()))
        self.assertEqual(copy.images(range(9)), phi.dual().images(range(9)))
        self.assertEqual((copy.dual().kernel_x, copy.dual()(5)), ((410, 218), phi(5)))

    def test_an_ordinary_curve_is_refused(self):
        self.fails(esidh.Refused, "supersingular", esidh.isogeny(P434, (5, 1), 0, 2).dual)
