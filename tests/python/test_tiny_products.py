"""Every kernel on products of tiny curves, held against the Weil pairing."""

import itertools
import random
import unittest

from package import PackageTest, pari

import esidh


def tables_of(p):
    """Entry [a][b] of each supersingular curve is aP + bQ. The bases of all curves have one pairing."""
    found = pari(f"""
        field({p}); N = p + 1; root = ffprimroot(i)^(p - 1);
        basis(E) = my(P, Q); until(ellweilpairing(E, P = random(E), Q = random(E), N) == root,); [P, Q];
        table(E, B) = vector(N, a, vector(N, b, elladd(E, ellmul(E, B[1], a - 1), ellmul(E, B[2], b - 1))));
        offer(A, E) = if (#E && ellcard(E) == N^2, show([A, table(E, basis(E))]));
        curve(A) = offer(A, ellinit([0, A, 0, 1, 0], i));
        for (u = 0, p - 1, for (v = 0, p - 1, curve(u + v * i)));
    """)
    return dict(found)


def pairing(u, v):
    """The logarithm of the Weil pairing, for coordinates on two bases."""
    return u[0] * v[1] - u[1] * v[0] + u[2] * v[3] - u[3] * v[2]


def kernels(n):
    """A basis of each isotropic subgroup (Z/2^n)^2, in reduced echelon form."""
    for first, second in itertools.combinations(range(4), 2):
        free = [place for place in range(4) if place not in (first, second)]
        steps = [2 if place < lead else 1 for lead in (first, second) for place in free]
        for values in itertools.product(*(range(0, 2**n, step) for step in steps)):
            u, v = [0] * 4, [0] * 4
            u[first] = v[second] = 1
            u[free[0]], u[free[1]], v[free[0]], v[free[1]] = values
            if pairing(u, v) % 2**n == 0:
                yield u, v


class TinyProducts(PackageTest):
    def matrix_of(self, phi, p, domain, rng):
        """The coordinates of the images of the two bases, if the map on x is that of a homomorphism."""
        units = [[int(i == j) for j in range(4)] for i in range(4)]
        probes = units + [
            [a + b for a, b in zip(u, v, strict=True)] for u, v in itertools.combinations(units, 2)
        ]
        probes += [[rng.randrange(p + 1) for _ in range(4)] for _ in range(6)]
        images = phi.images([(domain[0][a][b], domain[1][c][d]) for a, b, c, d in probes])
        matrix = [[] for _ in range(4)]
        for factor, a in enumerate(phi.curves_a):
            xs, logarithms = self.xs[a], self.logarithms[a]
            for signs in itertools.product((1, -1), repeat=3):
                rows = [
                    [sign * k for k in logarithms[image[factor]]]
                    for sign, image in zip((1, *signs), images, strict=False)
                ]
                places = (
                    [sum(k * row[i] for k, row in zip(probe, rows, strict=True)) % (p + 1) for i in range(2)]
                    for probe in probes
                )
                if all(xs[s][t] == image[factor] for (s, t), image in zip(places, images, strict=True)):
                    break
            else:
                self.fail("the images are those of no homomorphism")
            matrix = [old + new for old, new in zip(matrix, rows, strict=True)]
        return matrix

    def check_every_kernel(self, p, lengths, products):
        tables, rng, order = tables_of(p), random.Random(p), p + 1
        self.xs = {a: [[point and point[0] for point in row] for row in table] for a, table in tables.items()}
        self.logarithms = {
            a: {x: (s, t) for s, row in enumerate(xs) for t, x in enumerate(row)} for a, xs in self.xs.items()
        }

        def isogeny(curves, vectors, n, spare=0):
            scaled = [[k * (order >> n + spare) % order for k in vector] for vector in vectors]
            pairs = [(tables[curves[0]][a][b], tables[curves[1]][c][d]) for a, b, c, d in scaled]
            try:
                return esidh.product_isogeny(p, curves, pairs, n, backend="portable" if n == 1 else "auto")
            except esidh.NotAProduct:
                return None

        all_products = list(itertools.product(tables, repeat=2))
        for curves, n in itertools.product(
            rng.sample(all_products, min(products, len(all_products))), lengths
        ):
            all_kernels, split = list(kernels(n)), 0
            self.assertEqual(len(all_kernels), 15 * 8 ** (n - 1))
            for kernel in all_kernels:
                made = [isogeny(curves, kernel, n)]
                if order % 2 ** (n + 2) == 0:
                    made.append(
                        isogeny(curves, [[k + (rng.randrange(4) << n) for k in u] for u in kernel], n, 2)
                    )
                self.assertEqual(made[0] is None, made[-1] is None)
                split += made[0] is not None
                for phi in filter(None, made):
                    matrix = self.matrix_of(phi, p, [tables[a] for a in curves], rng)
                    for u in kernel:
                        self.assertTrue(
                            all(
                                sum(k * row[i] for k, row in zip(u, matrix, strict=True)) % 2**n == 0
                                for i in range(4)
                            )
                        )
                    for (i, u), (j, v) in itertools.combinations(enumerate(matrix), 2):
                        self.assertEqual(
                            (pairing(u, v) - (2**n if (i, j) in ((0, 1), (2, 3)) else 0)) % order, 0
                        )
                    # The image of the torsion is the kernel of the dual, which must end on a product too.
                    dual = next(
                        (u, v)
                        for u, v in itertools.combinations(matrix, 2)
                        if any(
                            (u[i] * v[j] - u[j] * v[i]) % 2 for i, j in itertools.combinations(range(4), 2)
                        )
                    )
                    self.assertIsNotNone(isogeny(phi.curves_a, dual, n))
            self.assertGreaterEqual(split, (3 * 2 ** (n - 1)) ** 2)  # So many kernels are diagonal.

    def test_the_prime_7_whose_curves_all_have_j_1728(self):
        self.check_every_kernel(7, (1, 2, 3), 2)

    def test_the_prime_23_which_has_j_0_too(self):
        self.check_every_kernel(23, (1, 2), 30)

    def test_the_prime_47(self):
        self.check_every_kernel(47, (1, 2, 3), 4)

    def test_the_prime_31_with_extra_torsion_for_three_steps(self):
        self.check_every_kernel(31, (3,), 2)


if __name__ == "__main__":
    unittest.main()
