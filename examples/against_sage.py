"""Times `esidh.sage.isogeny` against Sage's own factored isogeny. Run it in Sage's Python.

A round takes a fresh random curve, a kernel and three points, as Sage's objects. Both sides know the kernel's
order, make the isogeny and map the points one by one, and their results must be equal. Ours goes first, so
it finds nothing in Sage's caches. A first round, which makes the plans, is not counted.
"""

import argparse
import gc
import statistics
import time
from collections.abc import Callable
from typing import Any

from sage.all import GF, ZZ, EllipticCurve, proof

from esidh.sage import isogeny, torsion_basis

P434 = 2**216 * 3**137 - 1
POKE = 2**129 * 3**164 * 5**18 - 1
CASES = [("p434", P434, 2**216), ("p434", P434, 3**137), ("POKE's", POKE, 3**164 * 5**18)]


def random_kernel(curve: Any, degree: int) -> Any:
    first, second = torsion_basis(curve, degree)
    return first + ZZ.random_element(degree) * second


def random_input(field: Any, degree: int, form: str) -> tuple[Any, Any, list[Any]]:
    start = EllipticCurve(field, [0, 6, 0, 1, 0])
    curve = isogeny(start, random_kernel(start, degree), degree, model="montgomery").codomain()
    kernel = random_kernel(curve, degree)
    if form == "short Weierstrass":
        kernel = curve.isomorphism_to(curve.short_weierstrass_model())(kernel)
        curve = kernel.curve()
    curve.set_order((field.characteristic() + 1) ** 2, check=False)
    kernel.set_order(degree, check=False)
    return curve, kernel, [curve.random_point() for _ in range(3)]


def sages_own(curve: Any, kernel: Any) -> Any:
    return curve.isogeny(kernel, algorithm="factored")


def timed(make: Callable[[Any, Any], Any], curve: Any, kernel: Any, points: list[Any]) -> tuple[float, Any]:
    """The milliseconds, and the codomain with the images."""
    start = time.perf_counter()
    phi = make(curve, kernel)
    result = phi.codomain(), [phi(point) for point in points]
    return 1000 * (time.perf_counter() - start), result


def one_round(field: Any, degree: int, form: str) -> tuple[float, float]:
    gc.collect()
    given = random_input(field, degree, form)
    (ours, our_result), (sages, sages_result) = timed(isogeny, *given), timed(sages_own, *given)
    if our_result != sages_result:
        raise SystemExit(f"the results differ for the kernel {given[1]} on {given[0]}")
    return ours, sages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    if rounds < 1:
        parser.error("--rounds must be at least 1")
    proof.all(False)
    # Garbage is collected between the rounds, so that neither side pays for the other's.
    gc.disable()
    print(f"Measured on one core: medians of {rounds} rounds, and the range of their ratios.\n")
    print("| Prime | Degree | Curve | Ours, ms | Sage's, ms | Speed-up |\n|---|---|---|---|---|---|")
    for form in ("Montgomery", "short Weierstrass"):
        for name, prime, degree in CASES:
            field = GF((prime, 2), "i", modulus=[1, 0, 1])
            times = [one_round(field, degree, form) for _ in range(rounds + 1)][1:]
            ours, sages = map(statistics.median, zip(*times, strict=True))
            ratios = [second / first for first, second in times]
            speedup = f"{statistics.median(ratios):.0f} ({min(ratios):.0f}-{max(ratios):.0f})"
            shown = str(ZZ(degree).factor()).replace(" * ", "·")
            print(f"| {name} | {shown} | {form} | {ours:.1f} | {sages:.0f} | {speedup} |")


if __name__ == "__main__":
    main()
