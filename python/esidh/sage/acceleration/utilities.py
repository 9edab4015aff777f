"""The shortcuts for the pairings, logarithms and roots that scripts carry in their utilities."""

import functools
from collections.abc import Callable
from typing import Any

from sage.all import ZZ, pari

from esidh.sage.acceleration import sages, scope
from esidh.sage.acceleration.patches import Shortcut


def weil_pairing_pari(P: Any, Q: Any, D: Any, check: Any = False) -> Any:
    # PARI gives some trivial pairings as an integer, and at once.
    if check or not scope.located(P, Q) or not P or not Q:
        return NotImplemented
    value = sages.weil_pairing(P, Q, D)
    return value if value is NotImplemented else value.__pari__()


def discrete_log_pari(a: Any, base: Any, order: Any) -> Any:
    if type(order) not in scope.INTEGERS or order < scope.MIN_ORDER:
        return NotImplemented
    if not (fields := scope.paris_fields(base)) or not scope.paris_fields(a):
        return NotImplemented
    # The field refuses an element of another with a TypeError.
    return sages.logarithm(fields, fields.field(pari(a)), fields.field(pari(base)), order)


def pohlig_hellman_base(a: Any, base: Any, e: Any) -> Any:
    """The original is right only for a base whose order is exactly 2^e."""
    if type(e) not in scope.INTEGERS or not 0 < e < 2**16:
        return NotImplemented
    exponent = discrete_log_pari(a, base, 1 << int(e))
    return NotImplemented if exponent is NotImplemented or base ** (1 << int(e - 1)) == 1 else int(exponent)


def windowed_pohlig_hellman(a: Any, base: Any, e: Any, window: Any) -> Any:
    if not all(type(each) in scope.INTEGERS and each > 0 for each in window or ()):
        return NotImplemented
    return pohlig_hellman_base(a, base, e)


def _root(square: Any, has_right_sign: Callable[[int, int], bool]) -> Any:
    """The test of the sign gets p, and the root's real part or, if that is 0, its imaginary part."""
    fields = scope.fields_of(square)
    if not fields or not fields.is_gaussian:
        return NotImplemented
    root = sages.any_root(fields, square)
    return fields.sages(root) if has_right_sign(fields.prime, root[0] or root[1]) else -fields.sages(root)


def even_root(x: Any, canonical: Any = False) -> Any:
    """The copies that go through the norm take even roots in Fp, so theirs is always the canonical root."""
    return _root(x, lambda p, part: part % 2 == 0)


def root_by_powers(a: Any) -> Any:
    """The root of Adj and Rodriguez-Henriquez.

    For a = r^2 it is r (2 Re r)^((p-1)/2). If r = t i, it is i (-t^2)^((p+1)/4), which is r (2 t)^((p-1)/2).
    """
    return _root(a, lambda p, part: bool(ZZ(2 * part).jacobi(p) == 1))


def remembered(original: Any) -> Shortcut:
    """A strategy depends only on its length, and scripts find it anew for every chain."""
    kept = functools.lru_cache(maxsize=64, typed=True)(original)

    def strategy(n: Any) -> Any:
        return list(kept(n)) if type(n) in scope.INTEGERS and n > 0 else NotImplemented

    return strategy
