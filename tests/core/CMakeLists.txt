find_package(rapidcheck REQUIRED)

esidh_test(core
  USES esidh_core rapidcheck)
