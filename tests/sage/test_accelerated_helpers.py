"""The modules that scripts carry give the same with the acceleration as without."""

import itertools
import pickle
from functools import partial

from accelerated import LARGE, ORDER, THREE_MOD_8, AcceleratedTest
from curves import disguised, gaussian, point_of_order, random_field, supersingular
from sage.all import ZZ, EllipticCurve, pari
from standins import powers, tools
from standins.lines import KummerLine, KummerLineIsogeny
from standins.surfaces import CouplePoint, EllipticProductIsogeny, EllipticProductIsogenySqrt, Reached

from esidh.sage import accelerate, torsion_basis


class Utilities(AcceleratedTest):
    def test_pairings_and_logarithms(self):
        for field in (gaussian(LARGE), random_field(LARGE)):
            curve = supersingular(field)
            P, Q = torsion_basis(curve, ORDER)
            for R, S, taken in [
                (P, Q, True),
                (P, -P, True),
                (P, curve(0), False),
                (curve.random_point(), Q, False),
            ]:
                self.assert_same("weil_pairing_pari", partial(tools.weil_pairing_pari, R, S, ORDER), taken)
            w = P.weil_pairing(Q, ORDER)
            for kind, (value, base, taken) in itertools.product(
                [pari, field], [(w**-5, w, True), (w**-6, w**2, True), (w, w**2, False), (w**0, w, False)]
            ):
                call = partial(tools.discrete_log_pari, kind(value), kind(base), ORDER)
                self.assert_same("discrete_log_pari", call, taken)
            w **= ORDER.odd_part()
            for base, taken in [(w, True), (pari(w), True), (w**2, False)]:
                call = partial(tools.windowed_pohlig_hellman, base**-3, base, ZZ(20), [5])
                self.assert_same("windowed_pohlig_hellman", call, taken)

    def test_each_root_has_its_originals_sign(self):
        for field, module in itertools.product([gaussian(LARGE), gaussian(THREE_MOD_8)], [tools, powers]):
            name = f"{module.__name__}.sqrt_Fp2"
            for square in [field.random_element() ** 2 for _ in range(8)] + [
                field(k) for k in range(-8, 4) if k
            ]:
                self.assert_same(name, partial(module.sqrt_Fp2, square))
            while (other := field.random_element()).is_square():
                pass
            for element in (other, field(0), field(4), random_field(LARGE).gen() ** 2, 4):
                self.assert_same(name, partial(module.sqrt_Fp2, element), taken=False)

    def test_a_remembered_strategy_is_a_new_list(self):
        with accelerate(trust=["standins"]):
            tools.optimised_strategy(4).clear()
            self.assertEqual(tools.optimised_strategy(4), [3, 2, 1])


class Kummer(AcceleratedTest):
    def setUp(self):
        super().setUp()
        self.curve = supersingular(field := gaussian(LARGE))
        self.line = KummerLine(field, [5 * self.curve.a2(), field(5)])

    def test_multiples_and_ladders(self):
        P, Q = torsion_basis(self.curve, ORDER)
        xp, xq, xpq, origin = map(self.line.below, (P, Q, P - Q, self.curve(0, 0)))
        for m in (5, -12345, ORDER, ORDER // 2):
            self.assert_same("__mul__", lambda m=m: (xq * m).x())
            self.assert_same("__mul__", lambda m=m: (origin * m).x(), taken=False)
            self.assert_same("ladder_3_pt", lambda m=m: xq.ladder_3_pt(xp, xpq, m).x())
        self.assert_same("double_iter", lambda: xp.double_iter(9).x())
        self.assert_same("ladder_3_pt", lambda: xq.ladder_3_pt(xp, xp, 99).x(), taken=False)

    def test_an_isogeny_outlives_the_acceleration(self):
        kernel = self.line.below(torsion_basis(self.curve, ORDER)[0])
        points = [self.line.below(self.curve.random_point()) for _ in range(3)]
        theirs = KummerLineIsogeny(self.line, kernel, ORDER)
        with accelerate(trust=["standins.lines"]) as acceleration:
            ours = KummerLineIsogeny(self.line, kernel, ORDER)
        self.assertEqual(acceleration.replaced["standins.lines.KummerLineIsogeny.__init__"].ours, 1)
        self.assertIs(type(ours), KummerLineIsogeny)
        ways = theirs.codomain().curve().isomorphisms(ours.codomain().curve())
        self.assertEqual(
            [ours(each).x() for each in points], [ways[0](theirs(each).lifted())[0] for each in points]
        )
        self.assertIsNone(ours(kernel).x())

    def test_what_the_original_refuses_is_refused(self):
        P, above_origin = map(self.line.below, torsion_basis(self.curve, ORDER))
        for kernel, degree in [(above_origin, ORDER), (P, ORDER // 3), (None, ORDER)]:
            call = partial(KummerLineIsogeny, self.line, kernel, degree)
            self.assert_same("KummerLineIsogeny.__init__", call, taken=False)


class Products(AcceleratedTest):
    """The kernel is that of Kani's lemma for 2^7 = 27 + (10^2 + 1)."""

    def setUp(self):
        super().setUp()
        self.start = EllipticCurve(gaussian(LARGE), [1, 0])
        self.start.set_order((LARGE + 1) ** 2)
        turn = next(each for each in self.start.automorphisms() if each.u**2 == -1)
        self.gamma = lambda point: 10 * point + turn(point)
        self.phi = self.start.isogeny(
            point_of_order(self.start, 27), algorithm="factored", model="montgomery"
        )
        self.enterContext(accelerate(trust=["standins.surfaces"]))

    def kernel(self, order):
        return [CouplePoint(self.gamma(each), self.phi(each)) for each in torsion_basis(self.start, order)]

    def test_one_factor_is_that_of_kanis_lemma(self):
        for make, order in [(EllipticProductIsogeny, 2**9), (EllipticProductIsogenySqrt, 2**7)]:
            made = make(self.kernel(order), 7)
            left, right = self.start.random_point(), self.start.random_point()
            for isogeny in (made, pickle.loads(pickle.dumps(made))):
                self.assertIs(type(isogeny), make)
                image = isogeny(CouplePoint(self.gamma(left), self.phi(right)))
                self.assertEqual(image.curves(), isogeny.codomain())
                found = [
                    way(each) for each in image.points() for way in each.curve().isomorphisms(self.start)
                ]
                self.assertIn(101 * left + 27 * right, found)
            self.assertRaises(Reached, made, CouplePoint(left, right))

    def test_the_original_gets_all_that_it_would_not_compute(self):
        class Derived(EllipticProductIsogeny):
            pass

        kernel, (P, Q), zero = self.kernel(2**9), torsion_basis(self.start, 2**9), self.start(0)
        move = self.start.isomorphism_to(disguised(self.start))
        for arguments in [
            (kernel, 6),
            (self.kernel(2**8), 6),
            (kernel, 7, [1]),
            (kernel, 7, None, 1),
            (kernel[:1], 7),
            ([CouplePoint(P, zero), CouplePoint(zero, Q)], 7),
            ([CouplePoint(P, P), CouplePoint(Q, -Q)], 7),
            ([CouplePoint(move(each.both[0]), each.both[1]) for each in kernel], 7),
        ]:
            self.assertRaises(Reached, EllipticProductIsogeny, *arguments)
        self.assertRaises(Reached, Derived, kernel, 7)
