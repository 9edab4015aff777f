target_sources(esidh_bench PRIVATE
  esidh_exchanges.cpp esidh_operations.cpp esidh_static.cpp figures.cpp lab.cpp reproduce.cpp)
