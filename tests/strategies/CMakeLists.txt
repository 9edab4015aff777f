esidh_test(strategies
  USES esidh_strategies PkgConfig::GMP)
