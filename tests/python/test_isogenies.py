"""Isogenies, bases, pairings and logarithms against PARI/GP."""

import functools

from package import PackageTest, pari

import esidh
from esidh import BadInput, Refused, Torsion, isogeny

P = 2**216 * 3**137 - 1
# A curve with (p + 1)^2 points, and a random point of any order that divides p + 1.
CURVE = """
curve(prime) = field(prime); E = ellinit([0, 6, 0, 1, 0], i);
of_order(n) = my(R); until(ellorder(E, R, n) == n, R = ellmul(E, random(E), (p + 1) / n)); R;
"""


def times(p, a, b):
    return (a[0] * b[0] - a[1] * b[1]) % p, (a[0] * b[1] + a[1] * b[0]) % p


def minus(p, a, b):
    return (a[0] - b[0]) % p, (a[1] - b[1]) % p


class Isogenies(PackageTest):
    def test_images_are_those_of_velus_steps(self):
        # Velu's map differs from ours by x -> Cx + d, and so by y -> Cy before the lift.
        velu = """
        walk(K, n, points) = {
          my(F = E, step, all = concat([K], points));
          while (n > 1,
            my(ell = factor(n, 1000)[1, 1]);
            n /= ell;
            step = ellisogeny(F, ellmul(F, all[1], n));
            all = [ellisogenyapply(step[2], R) | R <- all];
            F = ellinit(step[1]));
          [K[1], points, all[2..#all]];
        }
        """
        for p, degree in [
            (P, 2**216),
            (P, 3**137),
            (P, 2**5 * 3**4),
            (2**31 - 1, 2**31),
            (431, 2),
            (431, 432),
        ]:
            script = (
                f"{CURVE}{velu}curve({p}); show(walk(of_order({degree}), {degree}, vector(20, k, random(E))))"
            )
            [(kernel_x, points, expected)] = pari(script)
            phi = isogeny(p, 6, kernel_x, degree)
            xs = [point[0] for point in points]
            self.assertEqual((phi.degree, phi.curve_b), (degree, (1, 0)))
            self.assertEqual(phi.images([*xs, kernel_x, None]), [*map(phi, xs), None, None])
            shifts, c = set(), phi.leading_coefficient
            for point, velus, slope, image in zip(
                points, expected, phi.slopes(xs), phi.map_points(points), strict=True
            ):
                if velus is None:
                    self.assertEqual((slope, image, phi(point[0])), (None, None, None))
                    continue
                shifts.add(minus(p, phi(point[0]), times(p, c, velus[0])))
                self.assertEqual(times(p, point[1], slope[1]), times(p, c, velus[1]))
                self.assertEqual(image[0], slope[0])
                self.assertEqual(
                    times(p, image[1], image[1]),
                    times(p, times(p, c, times(p, c, c)), times(p, velus[1], velus[1])),
                )
            self.assertEqual(len(shifts), 1)

    def test_numbers_may_be_expressions_and_options_reach_the_chain(self):
        plain = isogeny(431, (423, 329), (410, 218), 16)
        other = isogeny(
            "2^4*3^3-1", [-8, 329], (410, 218), "2**4", cores=2, backend="portable", strategy_in=[1]
        )
        self.assertEqual((other.prime, other.domain_a, other.curve_a), (431, (423, 329), plain.curve_a))

    def test_a_loop_plans_once(self):
        opened = functools.partial(esidh.isogenies._idle_plans, esidh.isogenies._open_maker)
        isogeny(431, 6, 0, 2)
        [maker] = opened(431, 2, b'cores="1"')
        self.fails(Refused, "order is not 2", isogeny, 431, 6, 5, 2)
        isogeny("431", 0, 0, "2")
        self.assertEqual(opened(431, 2, b'cores="1"'), [maker])

    def test_bad_input_raises_our_messages(self):
        self.fails(Refused, "composite", isogeny, 435, 6, 0, 2)
        self.fails(Refused, "3 mod 4", isogeny, 433, 6, 0, 2)
        self.fails(esidh.Error, "", isogeny, -431, 6, 0, 2)
        self.fails(BadInput, "bits", isogeny, 10**20000, 6, 0, 2)
        self.fails(BadInput, "2^^3", isogeny, "2^^3", 6, 0, 2)
        self.fails(BadInput, "give an integer", isogeny, 431.0, 6, 0, 2)
        self.fails(BadInput, "degree", isogeny, 431, 6, 0, 1)
        self.fails(Refused, "singular", isogeny, 431, 2, 0, 2)
        self.fails(Refused, "reduce it", isogeny, 431, (431, 0), 0, 2)
        self.fails(BadInput, "two integers", isogeny, 431, 6, (1, 2, 3), 2)
        phi = isogeny(431, 6, 0, 2)
        self.fails(BadInput, "two integers", phi, 1.5)
        self.fails(BadInput, "give a list", phi.images, 5)
        self.fails(Refused, "not on the curve", phi.map_point, (1, 1))


class Pairings(PackageTest):
    def test_pairings_and_logarithms_are_paris(self):
        for p, order in [(P, 2**216), (P, 3**137), (P, P + 1), (2**5 * 3 * 211 * 5 - 1, 4 * 211)]:
            torsion = Torsion(p, order)
            first, second = torsion.basis(6)
            given = "".join(
                f"{name} = [{x[0]} + {x[1]}*i, {y[0]} + {y[1]}*i];"
                for name, (x, y) in [("P", first), ("Q", second)]
            )
            [(weil, weil_order, a, b, combined, power, anywhere, tate)] = pari(f"""{CURVE}
                curve({p}); n = {order}; {given} a = random(n); b = random(n); R = random(E);
                w = ellweilpairing(E, P, Q, n);
                t = elltatepairing(E, P, R, n)^((p^2 - 1) / n);
                show([w, fforder(w, n), a, b, elladd(E, ellmul(E, P, a), ellmul(E, Q, b)), w^a, R, t])""")
            self.assertEqual((torsion.weil_pairing(6, first, second), weil_order), (weil, order))
            self.assertEqual(torsion.tate_pairing(6, first, anywhere), tate)
            self.assertEqual(torsion.logarithm(power, weil), a)
            self.assertEqual(torsion.coordinates(6, combined, first, second), (a, b))
            self.assertEqual(Torsion(p).order(6, first[0]), order)

    def test_any_points_of_any_curve_over_small_fields(self):
        for p in (7, 11, 23):
            cases = pari(f"""field({p});
                killed(n) = my(R = random(E), m = ellorder(E, R)); ellmul(E, R, m / gcd(m, n) * random(4));
                {{for (k = 1, 1500,
                  a = if (k % 2, 0 * i, random(i));
                  if (a^2 == 4, next);
                  E = ellinit([0, a, 0, 1, 0], i);
                  orders = divisors(p + 1);
                  n = orders[2 + random(#orders - 1)];
                  P = killed(n); Q = killed(n); R = ellmul(E, random(E), random(p));
                  t = elltatepairing(E, P, R, n)^((p^2 - 1) / n);
                  show([a, n, P, Q, R, i^0 * ellweilpairing(E, P, Q, n), i^0 * t]))}}""")
            for a, order, first, second, anywhere, weil, tate in cases:
                case = (p, a, order, first, second, anywhere)
                self.assertEqual(Torsion(p, order).weil_pairing(a, first, second), weil, case)
                self.assertEqual(Torsion(p, order).tate_pairing(a, first, anywhere), tate, case)

    def test_roots_are_paris(self):
        for p, count in [(7, 3000), (11, 1000), (P, 40)]:
            cases = pari(f"""field({p});
                {{for (k = 1, {count},
                  r = 'x - random(i);
                  f = [random(i * 'x^3), random(i * 'x^(k % 3)), r * random(i * 'x^2), r^2 * random(i * 'x),
                       r^3, r * ('x - random(i)) * ('x - random(i)), random(Mod(1, p) * 'x^3)][1 + k % 7];
                  if (f != 0, show([Vecrev(f) * i^0, if (poldegree(f), polrootsmod(f * i^0)~, [])])))}}""")
            self.assertEqual({len(roots or ()) for _, roots in cases}, {0, 1, 2, 3})
            for polynomial, roots in cases:
                self.assertEqual(Torsion(p).roots(polynomial), sorted(roots or ()), (p, polynomial))

    def test_refusals(self):
        torsion = Torsion(431, 12)
        self.fails(BadInput, "root of 0", torsion.roots, [0, 0])
        self.fails(BadInput, "up to 4", torsion.roots, [1] * 5)
        first, second = Torsion(431).basis(0)
        self.assertIsNone(torsion.order(0, first[0]))
        self.fails(BadInput, "divisor of p+1", Torsion, 431, 5)
        self.fails(Refused, "(p+1)^2 points", torsion.basis, 5)
        self.fails(Refused, "does not divide 2^2*3", torsion.weil_pairing, 0, first, second)
        self.fails(Refused, "not on the curve", torsion.tate_pairing, 6, first, second)
        self.fails(Refused, "root of unity", torsion.logarithm, 0, 1)
        self.fails(Refused, "no power", torsion.logarithm, -1, 1)
