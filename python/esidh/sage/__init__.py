"""Isogenies, bases, pairings and logarithms on SageMath's own curves and points.

    sage: from esidh.sage import isogeny, torsion_basis
    sage: E = EllipticCurve(GF((2^216 * 3^137 - 1)^2), [0, 6, 0, 1, 0])
    sage: P, Q = torsion_basis(E, 3^137)
    sage: phi = isogeny(E, P + 5*Q)
    sage: phi(Q) in phi.codomain()
    True

The field is any model of Fp2 with p = 3 mod 4, and the curve any Weierstrass curve that has a Montgomery
form over it. Anything else raises `esidh.Error` with the reason. `accelerate()` speeds up a script
that was written without us. This is for research, and never for protecting data.
"""

try:
    import sage.all
    import sage.version
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "esidh.sage needs SageMath; run it in Sage's Python, or use esidh.isogeny and esidh.Torsion",
        name="sage",
    ) from missing

if [int(part) for part in sage.version.version.split(".")[:2]] < [10, 3]:
    raise ImportError(
        f"esidh.sage needs SageMath 10.3 or later, and this is {sage.version.version}; install a newer one, "
        "as from conda-forge"
    )

from esidh.sage.acceleration.switch import Acceleration, accelerate
from esidh.sage.isogenies import isogeny
from esidh.sage.kummer import KummerLineIsogeny
from esidh.sage.morphisms import Isogeny
from esidh.sage.products import EllipticProductIsogeny, EllipticProductIsogenySqrt
from esidh.sage.torsion import coordinates, discrete_log, tate_pairing, torsion_basis, weil_pairing

__all__ = [
    "Acceleration",
    "EllipticProductIsogeny",
    "EllipticProductIsogenySqrt",
    "Isogeny",
    "KummerLineIsogeny",
    "accelerate",
    "coordinates",
    "discrete_log",
    "isogeny",
    "tate_pairing",
    "torsion_basis",
    "weil_pairing",
]
