"""Times an exchange that validates both keys against one that validates neither, on one core.

Each round takes fresh secrets, and runs the two in a random order. A first round is not counted.
"""

import argparse
import random
import statistics
import time

import esidh


def seconds_of(context: esidh.Context, alice: int, bob: int) -> float:
    start = time.perf_counter()
    alice_key, bob_key = context.keygen("alice", alice), context.keygen("bob", bob)
    if context.derive("alice", alice, bob_key) != context.derive("bob", bob, alice_key):
        raise SystemExit("the parties disagree")
    return time.perf_counter() - start


def speeds_of(name: str, rounds: int) -> list[float]:
    """The speed with validation over that without, in each round."""
    contexts = {validates: esidh.Context(name, cores=1, validate=validates) for validates in (False, True)}
    speeds = []
    for _ in range(rounds + 1):
        alice, bob = contexts[True].random_secret("alice"), contexts[True].random_secret("bob")
        seconds = {each: seconds_of(contexts[each], alice, bob) for each in random.sample([False, True], 2)}
        speeds.append(seconds[False] / seconds[True])
    return speeds[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["p434", "p751", "p765", "bsidh-p247"])
    parser.add_argument("--rounds", type=int, default=100)
    arguments = parser.parse_args()
    if arguments.rounds < 2:
        parser.error("--rounds must be at least 2")
    print(f"Measured on one core: medians of {arguments.rounds} paired ratios, and their quartiles.\n")
    print("| Set | Speed with validation |\n|---|---|")
    for name in arguments.sets:
        low, median, high = statistics.quantiles(speeds_of(name, arguments.rounds))
        print(f"| {name} | {median:.3f} ({low:.3f}-{high:.3f}) |")


if __name__ == "__main__":
    main()
