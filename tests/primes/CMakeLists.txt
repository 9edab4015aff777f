esidh_test(primes USES esidh_primes)
