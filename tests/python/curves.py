"""Curves and points in PARI/GP, for scripts that `package.pari` runs."""

CURVES = """
montgomery(a) = ellinit([0, a, 0, 1, 0], i);
is_basis(E, P, Q, n) = {
  ellmul(E, P, n) == [0] && ellmul(E, Q, n) == [0] && fforder(i^0 * ellweilpairing(E, P, Q, n), n) == n &&
  (n % 2 || ellmul(E, Q, n / 2) == [0, 0]);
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
