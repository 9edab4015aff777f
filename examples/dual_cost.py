"""Times `phi.dual()` against making `phi`, on one core.

Each round takes a fresh kernel, on the curve that the round before ended on. A first round, which makes the
plans and compiles the formulas, is not counted.
"""

import argparse
import math
import secrets
import statistics
import time

import esidh

P434 = 2**216 * 3**137 - 1
CSIDH_PRIMES = [n for n in range(3, 374) if all(n % d for d in range(2, n))] + [587]
CASES = [
    *(("p434", P434, degree) for degree in ("2^216", "3^137", "2^100", "3^50", "2^16", "3")),
    *(("p751", 2**372 * 3**239 - 1, degree) for degree in ("2^372", "3^239")),
    ("CSIDH-512's", 4 * math.prod(CSIDH_PRIMES) - 1, "*".join(map(str, CSIDH_PRIMES))),
]


def fresh_curves(prime: int, count: int) -> list[esidh.Element]:
    """Different curves from a random walk, which has left y^2 = x^3 + x far behind."""
    torsion, curve_a = esidh.Torsion(prime, 3), (0, 0)
    met: list[esidh.Element] = []
    while len(met) < 64 + count:
        kernel_x, _ = secrets.choice(torsion.basis(curve_a))
        curve_a = esidh.isogeny(prime, curve_a, kernel_x, 3).curve_a
        if curve_a not in met:
            met.append(curve_a)
    return met[-count:]


def times_of(prime: int, degree: str, rounds: int) -> list[tuple[float, float]]:
    """The milliseconds of the isogeny and of its dual, in each round."""
    torsion, times = esidh.Torsion(prime, degree), []
    for curve_a in fresh_curves(prime, rounds + 1):
        (kernel_x, _), _ = torsion.basis(curve_a)
        start = time.perf_counter()
        phi = esidh.isogeny(prime, curve_a, kernel_x, degree)
        middle = time.perf_counter()
        phi.dual()
        times.append((1000 * (middle - start), 1000 * (time.perf_counter() - middle)))
    return times[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    rounds = parser.parse_args().rounds
    if rounds < 1:
        parser.error("--rounds must be at least 1")
    print(f"Measured on one core: medians of {rounds} rounds, and the range of their ratios.\n")
    print("| Prime | Degree | Isogeny, ms | Dual, ms | Ratio |\n|---|---|---|---|---|")
    for name, prime, degree in CASES:
        times = times_of(prime, degree, rounds)
        isogeny, dual = map(statistics.median, zip(*times, strict=True))
        ratios = [second / first for first, second in times]
        ratio = f"{statistics.median(ratios):.1f} ({min(ratios):.1f}-{max(ratios):.1f})"
        shown = f"{degree.count('*') + 1} primes" if "*" in degree else degree
        print(f"| {name} | {shown} | {isogeny:.2f} | {dual:.2f} | {ratio} |")


if __name__ == "__main__":
    main()
