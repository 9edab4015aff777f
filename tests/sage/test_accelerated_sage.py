"""Sage's own functions give the same with the acceleration as without."""

import itertools
from functools import partial
from operator import methodcaller, mul

from accelerated import LARGE, ORDER, THREE_MOD_8, AcceleratedTest
from curves import disguised, gaussian, point_of_order, random_field, special_curves, supersingular
from sage.all import GF, QQ, ZZ, EllipticCurve, Zmod, discrete_log, next_prime

from esidh.sage import accelerate


def method(thing, name, /, *arguments, **keywords):
    """The method is looked up at each call."""
    return partial(methodcaller(name, *arguments, **keywords), thing)


def fresh(point):
    return point.curve()(*point)


def curves():
    return [supersingular(gaussian(LARGE)), disguised(supersingular(random_field(LARGE)))]


def basis(curve, order):
    P = point_of_order(curve, order)
    while (w := P.weil_pairing(Q := point_of_order(curve, order), order)).multiplicative_order() != order:
        pass
    return P, Q, w


class Isomorphisms(AcceleratedTest):
    def test_every_model_and_twist_has_sages_list(self):
        field = gaussian(LARGE)
        for curve in [*curves(), EllipticCurve(field, [1, 0]), EllipticCurve(field, [0, 5, 0, 1, 0])]:
            for other in [disguised(curve), disguised(curve.quadratic_twist())]:
                self.assert_same("isomorphisms", method(disguised(curve), "isomorphisms", other))
        start = EllipticCurve(field, [1, 0])
        self.assert_same("isomorphisms", method(start, "automorphisms"))
        for twist in start.twists():
            self.assert_same("isomorphisms", method(start, "isomorphisms", twist), taken=None)

    def test_other_input_is_sages(self):
        curve, zero_j = curves()[0], EllipticCurve(gaussian(LARGE), [0, 1])
        for first, second in [(zero_j, zero_j), (curve, zero_j), (curve, "seven"), (curve, curves()[1])]:
            self.assert_same("isomorphisms", method(first, "isomorphisms", second), taken=False)


class Multiples(AcceleratedTest):
    def test_every_model_point_and_scalar(self):
        ordinary = EllipticCurve(gaussian(LARGE), [0, 5, 0, 1, 0])
        for curve in [*curves(), *special_curves(gaussian(LARGE)), ordinary]:
            points = [curve.random_point(), curve(0), curve(0).division_points(2)[-1]]
            for point, k in itertools.product(points, [4, -77, LARGE + 1, int(LARGE**3), -ORDER]):
                self.assert_same("_acted_upon_", partial(mul, k, point))

    def test_a_known_order_is_passed_on(self):
        point = point_of_order(curves()[0], ORDER)
        point.set_order(ORDER)
        for k in (6, 7, ORDER, Zmod(ORDER)(10), QQ(12)):
            self.assert_same("_acted_upon_", partial(mul, point, k), taken=True if k in (6, 7) else None)

    def test_other_input_is_sages(self):
        one_mod_4 = next(p for p in map(next_prime, range(2**70, 2**71, 99)) if p % 4 == 1)
        fields = [gaussian(431), gaussian(2**31 - 1), GF(LARGE), GF((LARGE, 3), "z"), GF((one_mod_4, 2), "z")]
        for field in fields:
            point = EllipticCurve(field, [0, 6, 0, 1, 0]).random_point()
            self.assert_same("_acted_upon_", partial(mul, 12345, point), taken=False)
        curve = curves()[0]
        off_curve = curve.point([curve.base_ring()(each) for each in (2, 3, 1)], check=False)
        self.assert_same("_acted_upon_", partial(mul, 12345, off_curve), taken=False)
        for k in (QQ(1) / 2, "seven", 0, 2):
            self.assert_same("_acted_upon_", partial(mul, k, curve.random_point()), taken=False)

    def test_orders_are_found_and_kept(self):
        def order_of(point):
            copy = fresh(point)
            return copy.order(), copy

        for curve in curves():
            self.assert_same(".order", partial(order_of, point_of_order(curve, ORDER // 6)))
            self.assert_same(".order", partial(order_of, curve(0)), taken=False)


class Pairings(AcceleratedTest):
    def test_every_pair_of_points(self):
        for curve in curves():
            P, Q, _ = basis(curve, ORDER)
            for R, S in itertools.product([P, 6 * Q, -P, ORDER // 2 * Q, curve(0)], repeat=2):
                self.assert_same(".weil_pairing", method(R, "weil_pairing", S, ORDER))
                self.assert_same(".tate_pairing", method(R, "tate_pairing", S, ORDER, 2))
            self.assert_same(
                ".tate_pairing", method(P, "tate_pairing", curve.random_point(), ORDER, 1, LARGE**2)
            )

    def test_other_input_is_sages(self):
        curve, other = curves()
        P, Q, _ = basis(curve, ORDER)
        for arguments in [(Q, ORDER // 2), (Q, 2 * ORDER), (other(0), ORDER), (5, ORDER), (Q,)]:
            self.assert_same(".weil_pairing", method(P, "weil_pairing", *arguments), taken=False)
        self.assert_same(".weil_pairing", method(P, "weil_pairing", Q, ORDER, "sage"), taken=False)
        for arguments in [(ORDER, 1), (ORDER, 4, LARGE), (ORDER // 3, 2), (ORDER, 1, LARGE)]:
            self.assert_same(".tate_pairing", method(P, "tate_pairing", Q, *arguments), taken=False)


class Logarithms(AcceleratedTest):
    def test_of_elements(self):
        for curve in curves():
            w = basis(curve, ORDER)[2]
            for value, base, taken in [
                (w**123456789, w, True),
                (w**-6, w**6, True),
                (w, w**3, False),
                (-(w**0), w**2, False),
                (0 * w, w, False),
            ]:
                self.assert_same("ffelt.log", method(value, "log", base), taken)
                self.assert_same("ffelt.log", method(value, "log", base, ORDER), taken)
                self.assert_same(".discrete_log", partial(discrete_log, value, base, ORDER), taken)
            self.assert_same("ffelt.log", method(w**6, "log", w**2, ORDER, check=True), taken=False)
            self.assert_same(".discrete_log", partial(discrete_log, w**6, w, bounds=(0, 5)), taken=False)

    def test_of_points(self):
        def log(point, base):
            point, base = fresh(point), fresh(base)
            return point.log(base), point, base

        for curve in curves():
            P, Q, _ = basis(curve, ORDER)
            for point, base, taken in [
                (-12345 * P, P, True),
                (curve(0), Q, True),
                (Q, P, False),
                (P, 2 * P, False),
            ]:
                self.assert_same("field.log", partial(log, point, base), taken)
                self.assert_same(
                    ".discrete_log", partial(discrete_log, point, base, ORDER, operation="+"), taken
                )
            self.assert_same("field.log", partial(log, 30 * P, 6 * P))
            self.assert_same(".weil_pairing", lambda P=P, Q=Q: (7 * P + 11 * Q).log([P, Q]))


class Roots(AcceleratedTest):
    def test_an_element_of_odd_order_has_sages_root(self):
        for field in (gaussian(LARGE), gaussian(THREE_MOD_8), random_field(LARGE)):
            even_part = 2 ** (field.order() - 1).valuation(2)
            for _ in range(12):
                self.assert_same("ffelt.sqrt", method(field.random_element() ** even_part, "sqrt", all=True))
            for small in (0, 1, 4, 9, 25):
                self.assert_same("ffelt.sqrt", method(field(small), "sqrt"), taken=None)

    def test_any_other_has_one_of_the_two_that_sage_draws_from(self):
        field = random_field(LARGE)
        squares = [field(-1)] + [field.random_element() ** 2 for _ in range(8)]
        drawn = [{square.sqrt() for _ in range(40)} for square in squares]
        self.assertEqual({len(each) for each in drawn}, {2})
        with accelerate():
            for square, both in zip(squares, drawn, strict=True):
                self.assertIn(square.sqrt(), both)
                self.assertEqual(set(square.sqrt(all=True)), both)

    def test_lifts_and_refusals(self):
        curve = curves()[1]
        self.assert_same("ffelt.sqrt", method(curve, "lift_x", curve.random_point()[0]))
        while (other := curve.base_ring().random_element()).is_square():
            pass
        for keywords in ({}, {"all": True}, {"extend": True}, {"name": "r"}):
            self.assert_same("ffelt.sqrt", method(other, "sqrt", **keywords), taken=False)
        self.assert_same("ffelt.sqrt", method(GF((LARGE, 2), "I")(ZZ(9)), "sqrt"), taken=False)
