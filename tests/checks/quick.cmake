# The short checks include this. Compiling takes most of their time, so the floors that do little at run time are
# not optimised.
function(esidh_leave_unoptimised)
  foreach(floor support parallel engine protocol esidh primes bench render reproduce cli)
    target_compile_options(esidh_${floor} PRIVATE -O0)
  endforeach()
endfunction()
cmake_language(DEFER CALL esidh_leave_unoptimised)
