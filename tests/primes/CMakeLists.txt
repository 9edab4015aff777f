esidh_test(primes SOURCES proof_test.cpp search_test.cpp USES esidh_primes)
