find_package(rapidcheck REQUIRED)

esidh_test(core
  SOURCES basis_test.cpp costs_test.cpp curve_programs_test.cpp element_test.cpp expression_test.cpp
          kernels_test.cpp reference.cpp secrets_test.cpp support.cpp tracer_test.cpp
  USES esidh_core rapidcheck)
