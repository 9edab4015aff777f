"""Batches of chains, and the plans and code that a new degree starts with."""

import itertools
import math
import random

import test_products
from curves import CURVES
from package import PackageTest, pari, vectors
from textbook import Curve

import esidh
from esidh import BadInput, BatchError, NotAProduct, Refused

P434 = 2**216 * 3**137 - 1
CSIDH_PRIMES = [n for n in range(3, 374) if all(n % k for k in range(2, n))] + [587]
CSIDH = 4 * math.prod(CSIDH_PRIMES) - 1


def walks(p, degrees, curves):
    """For each degree in turn: A, a kernel, two points, and the j and the images' invariants by Velu."""
    script = f"""field({p}); curves = {curves}; foreach ({degrees}, n, {{
      a = curves[1 + random(#curves)]; E = montgomery(a);
      until (ellorder(E, K, n) == n, K = ellmul(E, random(E), (p + 1) / n));
      points = [random(E), random(E)]; [F, images] = quotient(E, K, primes_of(n), points);
      show([a, K[1], [R[1] | R <- points], F.j * i^0, [18 * invariant(F, R[1]) | R <- images]]) }})
    """
    return pari(CURVES + script)


def backends():
    features = esidh.info()["cpu_features"].split()
    needs = {"adx": "adx", "avx2": "fma", "ifma": "avx512ifma", "ifma256": "avx512ifma"}
    return ["portable", *(name for name, feature in needs.items() if feature in features)]


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except esidh.Error as error:
        return type(error), str(error)


def outcomes(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    except BatchError as error:
        bad = {index: (type(each), str(each)) for index, each in error.failures.items()}
        return [bad.get(index, each) for index, each in enumerate(error.results)]


class Chains(PackageTest):
    def assert_right(self, p, wanted, curve_a, j, images):
        book = Curve(p, curve_a)
        self.assertEqual((j, book.j(), tuple(map(book.invariant, images))), (wanted[3], *wanted[3:]))

    def test_batches_agree_with_velu_on_special_curves(self):
        # A third of the even kernels hold (0, 0).
        for p, degree in [(P434, 2**33), (P434, 2**6 * 3**9), (CSIDH, 3 * 59 * 131 * 587)]:
            rows = walks(p, [degree] * 19, "special_curves()" if p == P434 else "[0, 6] * i^0")
            curves, kernels, points = list(zip(*rows, strict=True))[:3]
            choices = [{"backend": name, "cores": 1} for name in backends()]
            for options, count in itertools.product(
                [*choices, {"cores": 3, "oversubscribe": True}], (1, 3, 19)
            ):
                results = esidh.isogeny_batch(
                    p, curves[:count], kernels[:count], degree, points[:count], **options
                )
                self.assertEqual(len(results), count)
                for row, result in zip(rows, results, strict=False):
                    self.assert_right(p, row, *result)

    def test_each_item_gives_what_a_single_isogeny_does_for_every_toy_kernel(self):
        def single(a, x, degree):
            phi = esidh.isogeny(7, a, x, degree)
            return phi.curve_a, phi.j, phi.images([None, (0, 0), (3, 1)])

        elements = list(itertools.product(range(7), repeat=2))
        curves, kernels = zip(*itertools.product(elements, repeat=2), strict=True)
        for degree in (2, 4, 5, 6, 8):
            wanted = [outcome(single, *item, degree) for item in zip(curves, kernels, strict=True)]
            points = [[None, (0, 0), (3, 1)]] * len(curves)
            self.assertEqual(outcomes(esidh.isogeny_batch, 7, curves, kernels, degree, points), wanted)
            self.assertEqual({len(each) for each in wanted}, {2, 3})

    def test_bad_input(self):
        rows = walks(P434, [9] * 3, "[6 * i^0]")
        kernels = [rows[0][1], "text", (1, 2), rows[1][1], (P434, 0), list(rows[2][1])]
        error = self.fails(BatchError, "item 1", esidh.isogeny_batch, P434, [6] * 6, kernels, 9)
        self.assertEqual(
            {i: type(each) for i, each in error.failures.items()}, {1: BadInput, 2: Refused, 4: Refused}
        )
        self.assertEqual([each.j for each in error.results if each], [row[3] for row in rows])
        self.assertEqual(esidh.isogeny_batch(P434, [], [], 9), [])
        self.fails(BadInput, "2 curves and 1 kernels", esidh.isogeny_batch, P434, [6, 6], [1], 9)
        self.fails(BadInput, "all of one length", esidh.isogeny_batch, P434, [6, 6], [1, 1], 9, [[1], []])
        self.fails(BadInput, "the degree cannot be", esidh.isogeny_batch, P434, [6], [1], 1)
        self.fails(Refused, "composite", esidh.isogeny_batch, 435, [], [], 2)

    def test_new_degrees_on_one_prime_agree_with_velu(self):
        rng = random.Random(1)
        degrees = [math.prod(rng.sample(CSIDH_PRIMES[:35], count)) for count in (3, 1, 2, 9, 9, 20)]
        for degree, row in zip(degrees, walks(CSIDH, degrees, "[0, 6] * i^0"), strict=True):
            phi = esidh.isogeny(CSIDH, *row[:2], degree)
            self.assert_right(CSIDH, row, phi.curve_a, phi.j, phi.images(row[2]))

    def test_an_isogeny_and_its_dual_outlast_the_change_of_plans(self):
        degree = math.prod(CSIDH_PRIMES[10:30])
        [row] = walks(CSIDH, [degree], "[6 * i^0]")
        early = esidh.isogeny(CSIDH, *row[:2], degree)
        # Even at the lowest prices, this many walks have passed the time after which a maker plans again.
        for _ in range(1500):
            self.assertEqual((late := esidh.isogeny(CSIDH, *row[:2], degree)).curve_a, early.curve_a)
        point = esidh.Curve(CSIDH, 6).lift(row[2][0])
        for phi in (early, late):
            self.assert_right(CSIDH, row, phi.curve_a, phi.j, phi.images(row[2]))
            self.assertEqual(
                phi.dual().map_point(phi.map_point(point)), Curve(CSIDH, (6, 0)).multiple(degree, point)
            )


class Products(PackageTest):
    def test_the_known_answers_come_in_every_lane(self):
        for case, count in itertools.product(test_products.CASES.values(), (1, 11)):
            for kernel, options in zip(
                case.kernels(), ({"cores": 1}, {"cores": 2, "oversubscribe": True}), strict=True
            ):
                given = case.p, [case.a] * count, [kernel] * count, case.n, [case.points] * count
                for result in outcomes(esidh.product_isogeny_batch, *given, **options):
                    if case.factors is None:
                        self.assertIs(result[0], NotAProduct)
                        continue
                    books = [Curve(case.p, a) for a in result.curves_a]
                    factors = [
                        (result.j[i], tuple(book.invariant(x[i]) for x in result.images))
                        for i, book in enumerate(books)
                    ]
                    self.assertEqual(sorted(factors, key=repr), case.factors, case.name)

    def test_kernels_of_every_kind_side_by_side_give_what_single_isogenies_do(self):
        def single(case, kernel):
            phi = case.isogeny(kernel)
            return phi.curves_a, phi.j, phi.images(case.points[:1])

        special = [test_products.Case(each) for each in vectors("products")["through_products"]]
        for case in (test_products.SMALL, *special[:2]):
            first, second = case.kernel
            kernels = [
                *case.kernels(),
                (first, first),
                (second, case.plus(first, second)),
                (case.times(2, first), second),
            ]
            for given in (kernels * 4, kernels[1:] * 4):
                wanted, count = [outcome(single, case, kernel) for kernel in given], len(given)
                for backend in backends():
                    arguments = case.p, [case.a] * count, given, case.n, [case.points[:1]] * count
                    self.assertEqual(
                        outcomes(esidh.product_isogeny_batch, *arguments, backend=backend), wanted
                    )
