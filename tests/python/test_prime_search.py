"""The search for primes at a level of bits, from Python."""

from package import PackageTest

import esidh


class PrimeSearch(PackageTest):
    def test_the_best_sidh_prime_is_a_record_that_makes_its_set(self) -> None:
        found = esidh.search_primes(level=128, alice_degree=2**66, cores=1, top=2)
        sidh = found.details["best_sidh"]
        self.assertEqual([each["alice_bits"] for each in [*found, sidh]], [66, 66, 66])
        self.assertEqual(esidh.Parameters.make(sidh).bits, sidh["bits"])
        self.assertIsNone(esidh.search_primes(bits=7, all=True).details["best_sidh"])
