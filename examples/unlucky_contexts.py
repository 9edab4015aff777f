"""Opens many equal contexts, and counts those that are slower than most for as long as they live.

Each takes turns with one fixed context at generating a key, and their best times are compared.
"""

import argparse
import collections
import statistics
import time

import esidh


def seconds_of(context: esidh.Context) -> float:
    secret = context.random_secret("alice")
    start = time.perf_counter()
    context.keygen("alice", secret)
    return time.perf_counter() - start


def time_over(context: esidh.Context, reference: esidh.Context, turns: int) -> float:
    own, other = zip(*((seconds_of(context), seconds_of(reference)) for _ in range(turns)), strict=True)
    return float(min(own) / min(other))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--params", default="p434")
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--contexts", type=int, default=3000)
    arguments = parser.parse_args()
    reference = esidh.Context(arguments.params, cores=1, backend=arguments.backend)
    # A context that is closed at once would hand its pages to the next.
    alive: collections.deque[esidh.Context] = collections.deque(maxlen=500)
    ratios = []
    for _ in range(arguments.contexts):
        alive.append(esidh.Context(arguments.params, cores=1, backend=arguments.backend))
        ratio = time_over(alive[-1], reference, 3)
        ratios.append(ratio if ratio < 1.03 else time_over(alive[-1], reference, 40))
    usual = statistics.median(ratios)
    counts = ", ".join(f"{sum(r > bar * usual for r in ratios)} over {bar}" for bar in (1.05, 1.1, 1.15))
    print(f"Measured, of {len(ratios)} contexts: {counts} times the median time.")
    print(f"The slowest took {max(ratios) / usual:.2f} times as long.")


if __name__ == "__main__":
    main()
