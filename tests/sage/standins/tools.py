"""Pairings, logarithms, roots and strategies."""

from sage.all import ZZ, pari


def weil_pairing_pari(P, Q, D, check=False):
    return pari(P.curve()).ellweilpairing(P, Q, D)


def discrete_log_pari(a, base, order):
    return ZZ(pari(a).fflog(base, order))


def pohlig_hellman_base(a, base, e):
    return int(pari(a).fflog(base, 2**e))


def windowed_pohlig_hellman(a, base, e, window):
    return pohlig_hellman_base(a, base, e)


def is_even(root):
    return int(root[0] or root[1]) % 2 == 0


def sqrt_Fp2(x, canonical=False):
    return next(root for root in x.sqrt(all=True) if is_even(root))


def optimised_strategy(n):
    return list(range(n - 1, 0, -1))
