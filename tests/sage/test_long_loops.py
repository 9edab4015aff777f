"""A loop over many primes, as a researcher's script has it. A crash or a hang of the child fails the test."""

import os
import subprocess
import sys
import unittest

LOOP = """
import gc, sys, threading
from sage.all import GF, EllipticCurve, prime_range, set_random_seed
from esidh.sage import isogeny, torsion_basis, weil_pairing

threads = set()
gc.callbacks.append(lambda phase, info: threads.add(threading.get_ident()))
gc.freeze()
gc.set_threshold(5, 2, 2)
set_random_seed(1)
primes = [p for p in prime_range(257, int(sys.argv[1])) if p % 4 == 3]
for p in primes:
    E = EllipticCurve(GF(p**2, "i", modulus=[1, 0, 1]), [(-1) ** (p // 4), 0])
    P, Q = torsion_basis(E, p + 1)
    assert weil_pairing(P, Q, p + 1).multiplicative_order() == p + 1
    for _ in range(4):
        K, R = E.random_point(), E.random_point()
        # Only the collector can free this, and with it the numbers that PARI holds.
        cycle = [K.__pari__(), E.pari_curve()]
        cycle.append(cycle)
        del cycle
        phi = isogeny(E, K)
        assert phi.dual()(phi(R)) == K.order() * R
assert threads == {threading.get_ident()}, "the collector ran on another thread"
print(len(primes))
"""


class LongLoops(unittest.TestCase):
    def test_many_primes_with_the_collector_under_stress(self):
        bound, count = (12000, 701) if os.environ.get("ESIDH_LONG") else (2500, 157)
        done = subprocess.run(
            [sys.executable, "-c", LOOP, str(bound)],
            capture_output=True,
            text=True,
            timeout=3000,
            check=False,
        )
        self.assertEqual((done.returncode, done.stdout), (0, f"{count}\n"), done.stderr)
