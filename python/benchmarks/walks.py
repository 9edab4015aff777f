"""Times a batch of walks against a loop, and the first isogeny of a new degree against a later one."""

import math
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import esidh

WALKS = 2000
ROUNDS = 25


def seconds(function: Callable[..., object], *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def row(work: str, slow: list[float], fast: list[float]) -> None:
    low, median, high = statistics.quantiles(a / b for a, b in zip(slow, fast, strict=True))
    both = ", ".join(f"{1e3 * statistics.median(each):.3g}" for each in (slow, fast))
    print(f"| {work} | {both} | {median:.2f} ({low:.2f}-{high:.2f}) |")


def batches() -> None:
    p, degree = 2**216 * 3**137 - 1, 2**100
    curve = esidh.Curve(p, 6)
    P, Q = esidh.Torsion(p, degree).basis(6)
    xs = [[point and point[0]] * WALKS for point in (P, Q, curve.add(P, curve.negate(Q)))]
    curves = [curve.curve_a] * WALKS

    def loop(kernels: list[Any]) -> list[esidh.Element]:
        return [esidh.isogeny(p, a, x, degree).curve_a for a, x in zip(curves, kernels, strict=True)]

    times: dict[str, list[float]] = {"loop": [], "one core": [], "two cores": []}
    for _ in range(ROUNDS):
        kernels = curve.ladder_batch(xs[0], xs[1], xs[2], [random.randrange(degree) for _ in curves])
        times["loop"].append(seconds(loop, kernels))
        times["one core"].append(seconds(esidh.isogeny_batch, p, curves, kernels, degree, cores=1))
        times["two cores"].append(seconds(esidh.isogeny_batch, p, curves, kernels, degree, cores=2))
    row("A loop, and a batch on one core", times["loop"], times["one core"])
    row("A batch on one core, and on two", times["one core"], times["two cores"])


def new_degrees() -> None:
    primes = [n for n in range(3, 374) if all(n % k for k in range(2, n))] + [587]
    p = 4 * math.prod(primes) - 1
    curve = esidh.Curve(p, 0)

    def first_and_later(count: int) -> tuple[float, float]:
        chosen = random.sample(primes, count)
        degree = math.prod(chosen)
        kernel = curve.multiply_x((p + 1) // degree, random.randrange(p))
        order = math.prod(ell for ell in chosen if curve.multiply_x(degree // ell, kernel) is not None)
        first, *later = (seconds(esidh.isogeny, p, 0, kernel, order) for _ in range(4))
        return first, statistics.median(later)

    print(f"| The very first isogeny on CSIDH-512's prime | {1e3 * first_and_later(37)[0]:.0f} | |")
    for count in (60, 37, 10):
        first, later = map(list, zip(*(first_and_later(count) for _ in range(ROUNDS)), strict=True))
        row(f"A new degree of {count} primes, and a later call", first, later)


if __name__ == "__main__":
    print(f"Measured: medians of {ROUNDS} rounds, and the quartiles of their ratios.\n")
    print("| Work | ms | Ratio |\n|---|---|---|")
    batches()
    new_degrees()
