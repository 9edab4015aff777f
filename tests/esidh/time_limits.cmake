# CTest reads this after it has listed the tests. Only a long run has this one, which takes seven teams through
# every protocol on the longest prime.
set_tests_properties(Pari/Oracle.AgreesWithTeamsOfTwoToEight/bits_4096 PROPERTIES TIMEOUT 3600)
