"""Random fields, curves and points, made by Sage alone."""

import unittest

from sage.all import GF, ZZ, EllipticCurve, PolynomialRing, proof, set_random_seed

import esidh

proof.all(False)

# p + 1 has this factor. 211 takes the formulas for large degrees.
SMOOTH = ZZ(2**9 * 3**4 * 5**2 * 7 * 11 * 211)
PRIME = next(SMOOTH * f - 1 for f in range(2**70, 2**71) if (SMOOTH * f - 1).is_prime())


def gaussian(p):
    return GF((p, 2), "i", modulus=[1, 0, 1])


def random_field(p):
    """Fp2 with a random modulus."""
    ring = PolynomialRing(GF(p), "x")
    while not (modulus := ring.random_element(2, monic=True)).is_irreducible():
        pass
    return GF((p, 2), "z", modulus=modulus)


def supersingular(field):
    """y^2 = x^3 + Ax^2 + x with (p + 1)^2 points, a random walk away from A = 0."""
    p = field.characteristic()
    curve = EllipticCurve(field, [1, 0])
    for _ in range(6):
        curve.set_order((p + 1) ** 2)
        curve = curve.isogeny(point_of_order(curve, 3), model="montgomery").codomain()
    curve.set_order((p + 1) ** 2)
    return curve


def special_curves(field):
    """j = 1728 in three forms, A = 6, and another curve over Fp; and j = 0 where that is supersingular."""
    p = field.characteristic()
    start = EllipticCurve(GF(p), [1, 0])
    start.set_order(p + 1)
    ell = (p + 1).odd_part().trial_division()
    while not (kernel := (p + 1) // ell * start.random_point()):
        pass
    kernel.set_order(ell)
    over_fp = start.isogeny(kernel, model="montgomery").codomain().a_invariants()
    forms = [[1, 0], [-1, 0], [0, 3 / field(2).sqrt(), 0, 1, 0], [0, 6, 0, 1, 0], over_fp]
    forms += [[0, 1], [0, field(3).sqrt(), 0, 1, 0]] if p % 3 == 2 else []
    curves = [EllipticCurve(field, list(form)) for form in forms]
    for curve in curves:
        curve.set_order((p + 1) ** 2)
    return curves


def disguised(curve):
    """The same curve, in a random long Weierstrass form."""
    field = curve.base_ring()
    while not (u := field.random_element()):
        pass
    other = curve.change_weierstrass_model(u, *(field.random_element() for _ in range(3)))
    other.set_order(curve.order())
    return other


def point_of_order(curve, order):
    """For a curve whose group is a square. The point does not know its order."""
    cofactor = curve.order().sqrt() // order
    while True:
        point = cofactor * curve.random_point()
        if all(order // ell * point for ell in ZZ(order).prime_divisors()):
            return curve(point.xy())


class SageTest(unittest.TestCase):
    def setUp(self):
        set_random_seed(1)

    def refuses(self, cause, function, *arguments, **options):
        with self.assertRaises(esidh.Error) as caught:
            function(*arguments, **options)
        self.assertRegex(str(caught.exception), r"\A.+; .+\Z")
        self.assertIn(cause, str(caught.exception))
