esidh_test(strategies
  SOURCES bare_chain_test.cpp planner_test.cpp serial_test.cpp simulator_test.cpp support.cpp verifier_test.cpp
  USES esidh_strategies PkgConfig::GMP)
