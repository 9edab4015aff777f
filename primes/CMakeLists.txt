esidh_floor(primes
  FOLDERS .
  STANDS_ON esidh_esidh)
target_compile_options(esidh_primes PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
# The sieve's loops must be vectorised, and its rounding needs strict floating point.
set_source_files_properties(sieve.cpp PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-O3>;-fno-fast-math")
