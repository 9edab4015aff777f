"""Isogenies between products of curves: known answers, Kani's lemma, and bad input."""

import itertools
import json
import math
import pickle
import random
import threading
import unittest

from package import PackageTest, pari, vectors
from textbook import Curve

import esidh
from esidh import BadInput, NotAProduct, Refused
from esidh._values import number


def numbers(value):
    return tuple(map(numbers, value)) if isinstance(value, list) else value and int(value, 16)


class Case:
    def __init__(self, stored):
        self.name, self.n, self.p = stored["name"], stored["length"], number(stored["prime"], "p")
        self.a, self.kernel, self.points = (numbers(stored[key]) for key in ("curves", "kernel", "points"))
        self.curves = [Curve(self.p, a) for a in self.a]
        factors = stored.get("factors")
        self.factors = factors and sorted(
            ((numbers(f["j"]), numbers(f["images"])) for f in factors), key=repr
        )

    def times(self, k, pair):
        return tuple(curve.multiple(k, point) for curve, point in zip(self.curves, pair, strict=True))

    def plus(self, first, second):
        return tuple(curve.add(*both) for curve, *both in zip(self.curves, first, second, strict=True))

    def kernels(self):
        """With extra torsion, and without."""
        return self.kernel, [self.times(4, pair) for pair in self.kernel]

    def isogeny(self, kernel, **options):
        return esidh.product_isogeny(self.p, self.a, kernel, self.n, **options)

    def factors_of(self, phi):
        curves, images = [Curve(self.p, a) for a in phi.curves_a], phi.images(self.points)
        return sorted(
            ((curve.j(), tuple(curve.invariant(x[i]) for x in images)) for i, curve in enumerate(curves)),
            key=repr,
        )


CASES = {each["name"]: Case(each) for each in vectors("products")["cases"]}
SMALL = CASES["small prime"]


def outcome_of(curve, kernel, n, pairs):
    """The cause of a refusal, or the factors of the codomain of a kernel on the square of a curve."""
    try:
        phi = esidh.product_isogeny(curve.p, (curve.a, curve.a), kernel, n)
    except esidh.Error as error:
        return str(error).split(";")[0]
    factors, images = [Curve(curve.p, a) for a in phi.curves_a], phi.images(pairs)
    return sorted(repr((each.j(), [each.invariant(x[i]) for x in images])) for i, each in enumerate(factors))


class Products(PackageTest):
    def test_the_known_answers_come_with_extra_torsion_and_without(self):
        for case in CASES.values():
            for place, kernel in enumerate(case.kernels()):
                with self.subTest(case.name, extra_torsion=place == 0):
                    if case.factors is None:
                        self.fails(NotAProduct, "Jacobian", case.isogeny, kernel)
                    else:
                        self.assertEqual(case.factors_of(case.isogeny(kernel)), case.factors)

    def test_the_factors_come_in_the_order_of_the_published_code(self):
        """Two-isogenies gave these. Each digit says whether the first j is the larger, for T2 + k T1."""
        published = {
            "poke": "1111 1010",
            "p443": "0000 0101",
            "p765": "0000 0000",
            "p434, from and to j = 1728": "1111 0101",
            "p751, from and to j = 1728": "1111 1111",
            "5 steps": "0000 0000",
            "9 steps": "1111 0101",
            "sqisign, 251 bits": "1111 1010",
            "sqisign, 383 bits": "0000 1111",
        }
        for name, orders in published.items():
            case = CASES[name]
            for (first, second), expected in zip(case.kernels(), orders.split(), strict=True):
                made = [case.isogeny([first, case.plus(second, case.times(k, first))]) for k in range(4)]
                self.assertEqual("".join(str(int(phi.j[0] > phi.j[1])) for phi in made), expected, name)

    def test_a_diagonal_step_makes_a_kernel_unusual(self):
        for name in ("9 steps", "one diagonal step first", "one diagonal step last"):
            for kernel in CASES[name].kernels():
                self.assertEqual(CASES[name].isogeny(kernel).is_usual, "diagonal" not in name, name)

    def test_every_back_end_schedule_and_team_gives_the_same_bytes(self):
        backends = {"portable", esidh.info()["backend"]}
        features = esidh.info()["cpu_features"].split()
        backends |= {
            name
            for name, needs in [("adx", "adx"), ("avx2", "fma"), ("ifma256", "avx512ifma")]
            if needs in features
        }
        choices = [{"backend": name} for name in backends] + [
            {"cores": cores, "oversubscribe": True} for cores in (2, 5)
        ]
        choices += [{"schedule": name, "cores": 2, "oversubscribe": True} for name in ("per-curve", "list")]
        case = CASES["poke"]
        for kernel, leaves in zip(case.kernels(), (case.n, case.n - 2), strict=True):
            usual = case.isogeny(kernel)
            for options in [*choices, {"strategy_in": list(range(leaves - 1, 0, -1))}]:
                phi = case.isogeny(kernel, **options)
                self.assertEqual(
                    (phi.curves_a, phi.images(case.points)),
                    (usual.curves_a, usual.images(case.points)),
                    options,
                )

    def test_any_generators_of_one_kernel_give_one_isogeny(self):
        rng = random.Random(1)
        for case in (each for each in CASES.values() if each.p == SMALL.p and each.factors):
            for kernel in case.kernels() * 8:
                a, b, c, d = (rng.randrange(2**32) for _ in range(4))
                if (a * d - b * c) % 2 == 1:
                    mixed = [
                        case.plus(case.times(u, kernel[0]), case.times(v, kernel[1]))
                        for u, v in [(a, b), (c, d)]
                    ]
                    phi = case.isogeny(mixed)
                    self.assertEqual(case.factors_of(phi), case.factors, case.name)
                    self.assertEqual(phi.images([*case.kernels()[1], (None, None)]), [(None, None)] * 3)

    def test_a_chain_through_a_product_raises_pairings_to_its_degree(self):
        case = Case(vectors("products")["through_products"][0])
        first, second = zip(*map(esidh.Torsion(case.p, case.p + 1).basis, case.a), strict=True)
        for kernel in case.kernels():
            phi = case.isogeny(kernel)
            images = phi.images([first, second, case.plus(first, second)])
            self.assertEqual(
                pari(f"""
                field({case.p});
                el(v) = v[1] + v[2] * i;
                pt(v) = [el(v[1]), el(v[2])];
                curve(a) = ellinit([0, el(a), 0, 1, 0]);
                e(E, P, Q) = ellweilpairing(E, P, Q, p + 1);
                A = {json.dumps(case.a)}; P = {json.dumps(first)}; Q = {json.dumps(second)};
                B = {json.dumps(phi.curves_a)}; X = {json.dumps(images)};
                up(E, x) = [el(x), ellordinate(E, el(x))[1]];
                after(k) = my(E = curve(B[k]), U = up(E, X[1][k]), V = up(E, X[2][k])); \\
                  e(E, U, if (elladd(E, U, V)[1] == el(X[3][k]), V, ellneg(E, V)));
                before = prod(k = 1, 2, e(curve(A[k]), pt(P[k]), pt(Q[k])))^(2^{case.n});
                show([after(1) * after(2) == before, before != 1]);
            """),
                [(1, 1)],
            )

    def test_kanis_lemma_holds_from_the_curve_with_j_1728(self):
        """With d + e = 2^n, the kernel (gamma T, phi T) takes (gamma U, phi V) to eU + dV on a factor."""
        p, rng = SMALL.p, random.Random(2)
        start = Curve(p, (0, 0))
        basis = esidh.Torsion(p, p + 1).basis((0, 0))

        def point(order):
            return start.add(*(start.multiple(rng.randrange(p) * ((p + 1) // order), each) for each in basis))

        tried = 0
        for n in range(3, 31):
            for d in (3**k * 5**m for k in range(1, 12) for m in range(7) if 3**k * 5**m < 2**n):
                e = 2**n - d
                halves = ((u, math.isqrt(e - u * u)) for u in range(min(math.isqrt(e) + 1, 300)))
                u, v = next(((u, v) for u, v in halves if u * u + v * v == e), (0, 0))
                if u == v:
                    continue

                def gamma(t, u=u, v=v):
                    turned = t and (start.sum((-1, t[0])), start.times((0, 1), t[1]))
                    return start.add(start.multiple(u, t), start.multiple(v, turned))

                generator = start.multiple(
                    (p + 1) // d, start.add(basis[0], start.multiple(rng.randrange(d), basis[1]))
                )
                phi = esidh.isogeny(p, 0, generator[0], d)
                left, right = point(p + 1), point(p + 1)
                expected = start.add(start.multiple(e, left), start.multiple(d, right))
                for order in (2 ** (n + 2), 2**n):
                    torsion = [start.multiple((p + 1) // order, each) for each in basis]
                    chain = esidh.product_isogeny(
                        p, (0, phi.curve_a), [(gamma(t), phi.map_point(t)) for t in torsion], n
                    )
                    image = chain((gamma(left), phi.map_point(right)))
                    found = [
                        (Curve(p, a).j(), Curve(p, a).invariant(x))
                        for a, x in zip(chain.curves_a, image, strict=True)
                    ]
                    self.assertIn(((1728, 0), start.invariant(expected[0])), found, (n, d, order))
                tried += 1
        self.assertGreater(tried, 30)

    def test_a_kernel_that_fails_to_be_isotropic_at_any_depth_is_refused(self):
        for case in (SMALL, CASES["one diagonal step last"], CASES["9 steps"]):
            for first, second in case.kernels():
                for depth in range(1, case.n):
                    bent = (case.curves[0].multiple(1 + 2**depth, second[0]), second[1])
                    self.fails(Refused, "not isotropic", case.isogeny, [first, bent])

    def test_the_plans_see_every_special_and_unsound_kernel_near_j_1728(self):
        """These kernels are symmetric and meet many products, so a failed run could look sound."""
        p, rng, products = SMALL.p, random.Random(3), 0
        curve = Curve(p, (0, 0))
        for n in (2, 3, 4, 5):
            order = 2 ** (n + 2)
            basis = esidh.Torsion(p, order).basis((0, 0))
            multiples = [[curve.multiple(k, each) for k in range(order)] for each in basis]
            for _ in range(500):
                a, b, c = (rng.randrange(order) for _ in range(3))
                a, b, c = rng.choice(
                    [(a | 1, b, c), (a | 1, 0, c), (a | 1, 0, 0), (a | 1, b, b), (a | 1, b, -b)]
                )
                error = rng.choice([0, 0, 2 ** rng.randrange(1, n)])
                d = (b * c - 1 + error + rng.randrange(4) * 2**n) * pow(a, -1, order)
                found = []
                for k in (1, 4):
                    kernel = [
                        (own[k], curve.add(multiples[0][k * u % order], multiples[1][k * v % order]))
                        for own, (u, v) in zip(multiples, [(a, b), (c, d)], strict=True)
                    ]
                    found.append(outcome_of(curve, kernel, n, [basis, (curve.add(*basis), basis[0])]))
                self.assertEqual(found[0], found[1])
                self.assertEqual("not isotropic" in found[0], error != 0)
                products += isinstance(found[0], list)
        self.assertGreater(products, 100)

    def test_an_unsound_kernel_is_refused_with_its_cause(self):
        first, second = SMALL.kernel
        off_curve = ((first[0][0], (1, 2)), first[1])
        for cause, kernel, options in [
            ("first component of the first generator is not on the curve", [off_curve, second], {}),
            ("not on the curve", [(((0, 0), (1, 0)), first[1]), second], {}),
            ("both have the order", [SMALL.times(2, first), second], {}),
            ("both have the order", [first, SMALL.times(4, second)], {}),
            ("both have the order", [(None, None)] * 2, {}),
            ("order is not 2^31", [SMALL.plus(first, SMALL.points[0]), second], {"extra_torsion": True}),
            ("order is not 2^29", [first, second], {"extra_torsion": False}),
            ("dependent", [first, SMALL.plus(first, SMALL.times(2, second))], {}),
            ("not isotropic", [first, (second[0], SMALL.times(-1, second)[1])], {}),
            ("not isotropic", [(first[0], None), (second[0], None)], {}),
        ]:
            self.fails(Refused, cause, SMALL.isogeny, kernel, **options)
        self.fails(Refused, "singular", esidh.product_isogeny, SMALL.p, (2, 0), SMALL.kernel, 5)
        self.fails(Refused, "not on the curve", SMALL.isogeny(SMALL.kernel), off_curve)

    def test_bad_arguments_are_named(self):
        make = esidh.product_isogeny
        for length in (0, -1, 1000, 2**70):
            self.fails(BadInput, "steps", make, SMALL.p, SMALL.a, SMALL.kernel, length)
        self.fails(BadInput, "the curves", make, SMALL.p, SMALL.a[:1], SMALL.kernel, 5)
        self.fails(BadInput, "the generators", SMALL.isogeny, SMALL.kernel[:1])
        self.fails(BadInput, "components", SMALL.isogeny, [SMALL.kernel[0], [None]])
        self.fails(BadInput, "extra_torsion", SMALL.isogeny, SMALL.kernel, extra_torsion="no")
        self.fails(BadInput, "model", SMALL.isogeny, SMALL.kernel, model="edwards")

    def test_a_thread_with_little_stack_gets_an_error_and_one_with_enough_the_result(self):
        case, found = CASES["one diagonal step first"], []

        def work():
            try:
                found.append(case.factors_of(case.isogeny(case.kernel)))
            except BadInput as error:
                found.append("stack" in str(error))

        self.addCleanup(threading.stack_size, 0)
        for size in (256 << 10, 512 << 10):
            threading.stack_size(size)
            thread = threading.Thread(target=work)
            thread.start()
            thread.join()
        self.assertEqual(found, [True, case.factors])

    def test_ordinary_curves_take_diagonal_steps_and_glue_to_jacobians(self):
        """PARI gives curves where A^2 - 4 is no square, with the j of the quotient by (0, 0)."""
        cases = pari("""
            field(43);
            E(a) = ellinit([0, a, 0, 1, 0]);
            offer(a) = if (!issquare(a^2 - 4), show([a, ellinit(ellisogeny(E(a), [0, 0], 1)).j]));
            for (k = 1, 40, offer(k + (k^2 + 1) * i));
        """)
        origin = ((0, 0), (0, 0))
        self.assertGreater(len(cases), 10)
        for (a, j), (b, k) in itertools.pairwise(cases):
            phi = esidh.product_isogeny(43, (a, b), [(origin, None), (None, origin)], 1)
            self.assertEqual([Curve(43, each).j() for each in phi.curves_a], [j, k])
        # These curves have the roots 0, r and 1/r. On the first, r^2 - 1 is no square, so (r, 0) has no half.
        roots, plain = [(1, 1), (2, 5)], Curve(43, (0, 0))
        curves = [plain.sum((-1, r), (-1, plain.over((1, 0), r))) for r in roots]
        self.fails(
            NotAProduct,
            "Jacobian",
            esidh.product_isogeny,
            43,
            curves,
            [(origin, origin), [(r, 0) for r in roots]],
            1,
        )

    def test_it_can_be_pickled(self):
        phi = pickle.loads(pickle.dumps(SMALL.isogeny(SMALL.kernel)))
        self.assertEqual(SMALL.factors_of(phi), SMALL.factors)


if __name__ == "__main__":
    unittest.main()
