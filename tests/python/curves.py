"""Curves and points in PARI/GP, for scripts that `package.pari` runs."""

CURVES = r"""
montgomery(a) = ellinit([0, a, 0, 1, 0], i);
is_basis(E, P, Q, n) = {
  ellmul(E, P, n) == [0] && ellmul(E, Q, n) == [0] && fforder(i^0 * ellweilpairing(E, P, Q, n), n) == n &&
  (n % 2 || ellmul(E, Q, n / 2) == [0, 0]);
}
\\ Values of A for a prime that is 11 mod 12: two models of j = 1728, j = 0, A = 6 and its twist over Fp,
\\ and a curve over Fp that is eight 3-isogenies further on.
special_curves() = {
  my(a = Mod(6, p));
  for (k = 1, 8,
    my(x = [r | r <- polrootsmod(3*'x^4 + 4*a*'x^3 + 6*'x^2 - 1), issquare(r^3 + a*r^2 + r)][1]);
    a = (a*x - 6*x^2 + 6) * x);
  [0, 3 / sqrt(2 * i^0), sqrt(3 * i^0), 6, -6, lift(a)] * i^0;
}
\\ The quotient by <K> and the images of the points, by Velu's formulas. `steps` has the primes of K's order.
quotient(E, K, steps, points) = {
  my(half = #steps \ 2, image, phi);
  if (#steps == 1,
    [image, phi] = ellisogeny(E, K);
    return([ellinit(image, i), [ellisogenyapply(phi, P) | P <- points]]));
  my(late = steps[half + 1 .. #steps]);
  [image, points] = quotient(E, ellmul(E, K, vecprod(late)), steps[1 .. half], concat([K], points));
  quotient(image, points[1], late, points[^1]);
}
\\ P + [m]Q on the curve E, for the basis [x(P), x(Q), x(P - Q)].
kernel(basis, m) = {
  my([P, Q] = [[x, ellordinate(E, x)[1]] | x <- basis[1 .. 2]]);
  elladd(E, P, ellmul(E, Q, if (ellsub(E, P, Q)[1] == basis[3], m, -m)));
}
primes_of(n) = my(f = factor(n, 2^17)); concat(vector(#f~, k, vector(f[k, 2], unused, f[k, 1])));
\\ A number for a point of y^2 = x^3 + ax^2 + bx + c that no isomorphism changes.
invariant(E, x) = {
  my(X = x + E.a2 / 3);
  if (E.c4 == 0, X^3 / E.c6, E.c6 == 0, X^2 / E.c4, X * E.c4 / E.c6) * i^0;
}
"""


def gp_value(value: object) -> str:
    """Writes an element, a point, or a list of those. It is the reverse of `show`."""
    match value:
        case None:
            return "[0]"
        case (int(real), int(imaginary)):
            return f"{real} + {imaginary}*i"
        case [*items]:
            return f"[{', '.join(map(gp_value, items))}]"
    return str(value)
