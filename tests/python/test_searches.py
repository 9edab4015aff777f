"""Curves and polynomials that defeat a search along a line of Fp(i), such as x = i, 1 + i, 2 + i."""

import faulthandler

from curves import CURVES, gp_value
from package import PackageTest, pari

from esidh import Refused, Torsion

P434 = 2**216 * 3**137 - 1
SEARCHES = r"""
\\ The A of each curve with (p + 1)^2 points. They are all linked by 2-isogenies.
supersingular() = {
  my(all = List([6 + 0*i]), seen = Map(Mat([all[1], 1])), done = 0);
  while (done < #all,
    my(a = all[done++], root = (sqrt(a^2 - 4) - a) / 2);
    foreach ([-a, 2 - 4*root^2, 2 - 4/root^2, (a + 3*root) / sqrt(root^2 - 1)], b,
      if (!mapisdefined(seen, b), mapput(seen, b, 1); listput(all, b))));
  Vec(all);
}
\\ The x of the first basis that the points with x = i, 1 + i and so on give, in lines of up to 1000.
first_basis(a, n) = {
  my(E = montgomery(a), earlier = List(), length = min(p, 1000));
  for (k = 0, oo,
    my(x = k % length + (1 + k \ length) * i, y = ellordinate(E, x), R);
    if (#y == 0 || ellorder(E, R = ellmul(E, [x, y[1]], (p + 1) / n), n) < n, next);
    foreach (earlier, S,
      if (is_basis(E, S, R, n), return([S[1], R[1]]));
      if (is_basis(E, R, S, n), return([R[1], S[1]])));
    listput(earlier, R));
}
"""


class Searches(PackageTest):
    def test_every_supersingular_curve_has_a_basis(self) -> None:
        for p, order in [(7, 8), (11, 2), (991, 32), (1019, 4), (1019, 1020), (1223, 4)]:
            [curves] = pari(f"{CURVES}{SEARCHES}field({p}); show(supersingular())")
            self.assertIn((0, 0), curves)
            cases = [(a, *Torsion(p, order).basis(a)) for a in curves]
            [wrong] = pari(f"""{CURVES}{SEARCHES}field({p});
                show([c[1] | c <- {gp_value(cases)}, !is_basis(montgomery(c[1]), c[2], c[3], {order})])""")
            self.assertIsNone(wrong, (p, order))
        self.assertIn((850, 773), curves)

    def test_a_basis_is_the_first_in_the_order_of_the_candidates(self) -> None:
        for p, order, curves in [
            (23, 24, "supersingular()"),
            (107, 4, "supersingular()"),
            (431, 16, "[0, 6] * i^0"),
            (1019, 15, "[0, 6] * i^0"),
            (P434, 2**216, "[6, -6, sqrt(3 * i^0)] * i^0"),
            (P434, 3**137, "[0, 6] * i^0"),
        ]:
            script = (
                f"{CURVES}{SEARCHES}field({p}); foreach ({curves}, a, show([a, first_basis(a, {order})]))"
            )
            for a, xs in pari(script):
                self.assertEqual(tuple(x for x, _ in Torsion(p, order).basis(a)), xs, (p, order, a))

    def test_an_ordinary_curve_is_refused_though_it_has_small_points_with_a_simple_x(self) -> None:
        # On each of these, the point with one of those x has the order 2 or 4.
        [curves] = pari(f"""{CURVES}{SEARCHES}field({P434});
            xs = concat([[k + i, k * i, 'x + k * i, 'x^2 + k * i] | k <- [1..3]]);
            equations = concat([[x, x - 1, x + 1, x^2 + 'x * x + 1] | x <- xs]);
            curves = concat([polrootsmod(f)~ | f <- equations, poldegree(f, 'x) > 0]);
            show([a | a <- curves, a^2 != 4 && !ellissupersingular(montgomery(a))])""")
        self.assertGreater(len(curves), 20)
        for a in curves:
            self.fails(Refused, "(p+1)^2 points", Torsion(P434, 3).basis, a)

    def test_roots_may_lie_on_one_line(self) -> None:
        # No signal handler of Python's could end a search that never does.
        faulthandler.dump_traceback_later(300, exit=True)
        self.addCleanup(faulthandler.cancel_dump_traceback_later)
        cases = pari(f"""field({P434});
            {{foreach ([0, 1, i, -i, 2*i, 1 + i], start, foreach ([1, i, 1 + i], step,
              roots = [start + step * k * i^0 | k <- [-1, 2^50, 2^100]];
              show([Vecrev(vecprod(['x - root | root <- roots])) * i^0, roots])))}}""")
        for polynomial, roots in cases:
            self.assertEqual(Torsion(P434).roots(polynomial), sorted(roots))
