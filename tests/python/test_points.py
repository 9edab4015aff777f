"""The arithmetic of points, against the textbook on toy curves and PARI/GP at real sizes."""

import itertools
import pickle
import random

import textbook
from curves import CURVES
from package import PackageTest, pari

import esidh


def elements(p):
    return list(itertools.product(range(p), repeat=2))


def toy_curves(p):
    return [textbook.Curve(p, a) for a in elements(p) if a not in ((2, 0), (p - 2, 0))]


def cubic(book, x):
    return book.sum((1, book.times(x, x, x)), (1, book.times(book.a, x, x)), (1, x))


def points_of(book):
    roots = {}
    for y in elements(book.p):
        roots.setdefault(book.times(y, y), []).append(y)
    return [None] + [(x, y) for x in elements(book.p) for y in roots.get(cubic(book, x), [])]


def x_of(point):
    return point and point[0]


class ToyCurves(PackageTest):
    """Small orders are common here, so every special case comes up."""

    def setUp(self):
        super().setUp()
        self.random = random.Random(1)

    def test_every_sum_and_small_multiple_on_every_curve(self):
        for book in toy_curves(7):
            curve, points = esidh.Curve(7, book.a), points_of(book)
            self.assertEqual(curve.j, book.j())
            pairs = list(itertools.product(points, repeat=2))
            self.assertEqual(curve.add_batch(*zip(*pairs, strict=True)), [book.add(*pair) for pair in pairs])
            terms = list(itertools.product(range(-9, 10), points))
            wanted = [book.multiple(*term) for term in terms]
            self.assertEqual(curve.multiply_batch(*zip(*terms, strict=True)), wanted)
            xs = [(k, x_of(point)) for k, point in terms]
            self.assertEqual(curve.multiply_x_batch(*zip(*xs, strict=True)), list(map(x_of, wanted)))

    def test_combinations_and_ladders_in_groups_of_every_size(self):
        for book in toy_curves(7) + toy_curves(11)[::7]:
            curve, points = esidh.Curve(book.p, book.a), points_of(book)
            for count in range(1, 18):
                a, b = ([self.random.randrange(-300, 300) for _ in range(count)] for _ in range(2))
                Ps, Qs = (self.random.choices(points, k=count) for _ in range(2))
                of_q = list(map(book.multiple, b, Qs))
                wanted = list(map(book.add, map(book.multiple, a, Ps), of_q))
                self.assertEqual(curve.combine_batch(a, Ps, b, Qs), wanted)
                differences = [book.add(P, book.multiple(-1, Q)) for P, Q in zip(Ps, Qs, strict=True)]
                xs = [list(map(x_of, each)) for each in (Ps, Qs, differences)]
                self.assertEqual(curve.ladder_batch(*xs, b), list(map(x_of, map(book.add, Ps, of_q))))

    def test_ladders_on_the_twist(self):
        # The twist of the curve with A is the one with -A only if -1 is no square, so PARI makes it.
        cases = pari(
            """field(11);
            for (k = 1, 400, a = random(i); if (a^2 == 4, next); b = ffprimroot(i);
              E = ellinit([0, a * b, 0, b^2, 0]); P = random(E); Q = ellmul(E, random(E), random(7));
              m = random(600); x = (R -> if (R == [0], R, R[1] / b));
              show([a, x(P), x(Q), x(ellsub(E, P, Q)), m, x(elladd(E, P, ellmul(E, Q, m))), x(ellmul(E, Q, m))]))
            """.replace("\n", " ")
            + "\n"
        )
        for a, xp, xq, xpq, m, total, multiple in cases:
            self.assertEqual(esidh.Curve(11, a).ladder(xp, xq, xpq, m), total)
            self.assertEqual(esidh.Curve(11, a).multiply_x(m, xq), multiple)

    def test_a_ladder_takes_only_the_x_of_the_difference_or_the_sum(self):
        for book in toy_curves(7)[::5]:
            curve, points = esidh.Curve(7, book.a), points_of(book)
            for P, Q in zip(
                self.random.choices(points, k=20), self.random.choices(points, k=20), strict=True
            ):
                thirds = [None, *elements(7)]
                with self.assertRaises(esidh.BatchError) as caught:
                    curve.ladder_batch([x_of(P)] * 50, [x_of(Q)] * 50, thirds, [0] * 50)
                taken = {x for index, x in enumerate(thirds) if index not in caught.exception.failures}
                self.assertEqual(taken, {x_of(book.add(P, book.multiple(sign, Q))) for sign in (1, -1)})

    def test_every_x_is_lifted_or_refused(self):
        for book in toy_curves(11)[::4]:
            wanted = {x: y for x, y in points_of(book)[1:] if (y[0] or y[1]) % 2 == 0}
            with self.assertRaises(esidh.BatchError) as caught:
                esidh.Curve(11, book.a).lift_batch(elements(11))
            lifted = [(x, wanted[x]) if x in wanted else None for x in elements(11)]
            self.assertEqual(caught.exception.results, lifted)

    def test_the_isomorphisms_are_those_that_a_search_finds(self):
        counts = set()
        for first in toy_curves(11):
            for second in toy_curves(11):
                found = esidh.Curve(11, first.a).isomorphisms(esidh.Curve(11, second.a))
                if first.j() != second.j():
                    self.assertEqual(found, [])
                    continue
                a, b = first.short_form()
                scaled = {u: (first.times(a, *[u] * 4), first.times(b, *[u] * 6)) for u in elements(11)}
                self.assertEqual(
                    [each.u for each in found], [u for u in scaled if scaled[u] == second.short_form()]
                )
                counts.add(len(found))
                for each in found:
                    P, Q = self.random.choices(points_of(first), k=2)
                    self.assertEqual(each(first.add(P, Q)), second.add(*each.images([P, Q])))
                    self.assertIn(each(P), points_of(second))
        self.assertLessEqual({2, 4, 6}, counts)


class RealSizes(PackageTest):
    def test_agrees_with_pari(self):
        for prime in ("2^30*3^19*5-1", "2^216*3^137-1", "2^372*3^239-1", "2^640*3^410*599-1"):
            [[p], *cases] = pari(
                CURVES
                + f"p = {prime}; while (!ispseudoprime(p), p += 12 * 2^20); field(p); show([p]);"
                + """for (k = 1, 2, a = if (k == 1, 6 * i^0, random(i)); E = montgomery(a); show([a, E.j * i^0,
                  vector(11, n, my(P = random(E), Q = random(E), m = random(p * 2^n) - p, l = random(2^(20 * n)));
                    [P, Q, m, l, elladd(E, P, Q), ellsub(E, P, Q), ellmul(E, Q, m),
                     elladd(E, ellmul(E, P, l), ellmul(E, Q, m)), elladd(E, P, ellmul(E, Q, m))])]))""".replace(
                    "\n", " "
                )
                + "\n"
            )
            for a, j, rows in cases:
                curve = esidh.Curve(p, a)
                self.assertEqual(curve.j, j)
                P, Q, m, k, total, difference, multiple, both, ladder = map(list, zip(*rows, strict=True))
                xp, xq, xpq = (list(map(x_of, each)) for each in (P, Q, difference))
                for single, batch, arguments, wanted in (
                    (curve.add, curve.add_batch, (P, Q), total),
                    (curve.multiply, curve.multiply_batch, (m, Q), multiple),
                    (curve.multiply_x, curve.multiply_x_batch, (m, xq), list(map(x_of, multiple))),
                    (curve.combine, curve.combine_batch, (k, P, m, Q), both),
                    (curve.ladder, curve.ladder_batch, (xp, xq, xpq, m), list(map(x_of, ladder))),
                    (
                        curve.lift,
                        curve.lift_batch,
                        (xp,),
                        [R if R[1][0] % 2 == 0 else curve.negate(R) for R in P],
                    ),
                ):
                    self.assertEqual(list(map(single, *arguments)), wanted)
                    self.assertEqual(batch(*arguments), wanted)

    def test_special_points_on_special_curves(self):
        p = 2**216 * 3**137 - 1
        for a, points in pari(
            CURVES
            + f"field({p});"
            + """foreach (special_curves(), a, E = montgomery(a); R = random(E); show([a, concat(
              [[0], [0 * i, 0 * i], R, ellneg(E, R)], [ellmul(E, random(E), (p + 1) / n) | n <- [2, 3, 4, 6, 8]])]))
            """.replace("\n", " ")
            + "\n"
        ):
            curve, book = esidh.Curve(p, a), textbook.Curve(p, a)
            for (P, Q), m in zip(itertools.product(points, repeat=2), itertools.cycle(range(-3, 14))):
                wanted = book.add(P, book.multiple(m, Q))
                self.assertEqual(curve.combine(1, P, m, Q), wanted)
                xs = map(x_of, (P, Q, book.add(P, book.multiple(-1, Q))))
                self.assertEqual(curve.ladder(*xs, m), x_of(wanted))
            self.assertEqual(curve.multiply_batch([p + 1] * 9, points), [None] * 9)
            self.assertEqual(curve.multiply_batch([p] * 9, points), [book.multiple(-1, P) for P in points])
            automorphisms = {(0, 0): 6, (1728, 0): 4}.get(book.j(), 2)
            self.assertEqual(len(curve.isomorphisms(curve)), automorphisms)


class Errors(PackageTest):
    def test_bad_input_is_named(self):
        curve = esidh.Curve(431, 6)
        P = next(iter(points_of(textbook.Curve(431, (6, 0)))[5:]))
        self.fails(esidh.Refused, "composite", esidh.Curve, 435, 6)
        self.fails(esidh.Refused, "singular", esidh.Curve, 431, -2)
        self.fails(esidh.Refused, "Q is not on the curve", curve.add, P, (1, 1))
        self.fails(esidh.Refused, "P is not on the curve", curve.multiply, 3, (0, 1))
        self.fails(esidh.Refused, "P is not on the curve", curve.negate, (1, 1))
        self.fails(esidh.BadInput, "a scalar cannot be 1.5", curve.multiply, 1.5, P)
        self.fails(esidh.BadInput, "a scalar has", curve.multiply, 1 << 600_000, P)
        self.fails(esidh.BadInput, "2 scalars and 1 points", curve.multiply_batch, [1, 2], [P])
        self.fails(esidh.Refused, "does not fit", curve.ladder, 1, 2, 3, 4)
        self.fails(esidh.BadInput, "the same prime", curve.isomorphisms, esidh.Curve(7, 0))
        self.fails(esidh.Refused, "has this u", esidh.Isomorphism(curve, curve, (2, 0)), P)

    def test_a_bad_item_spoils_no_other(self):
        book = textbook.Curve(7, (0, 0))
        curve, points = pickle.loads(pickle.dumps(esidh.Curve(7, 0))), points_of(book)
        given = [*points[:40], (1, 1), "text", *points[40:]]
        error = self.fails(esidh.BatchError, "item 40", curve.multiply_batch, [3] * len(given), given)
        self.assertEqual(list(error.failures), [40, 41])
        self.assertEqual(error.results[:40] + error.results[42:], [book.multiple(3, P) for P in points])
        self.assertEqual(curve.add_batch([], []), [])
