esidh_test(engine
  SOURCES ../esidh/support.cpp
  USES esidh_esidh)
