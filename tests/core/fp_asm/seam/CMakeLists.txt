# The library as it is, but with a table of back ends that has one more row.
esidh_test(seam
  SOURCES ${PROJECT_SOURCE_DIR}/core/fp_asm/backends.cpp ${PROJECT_SOURCE_DIR}/tests/esidh/support.cpp
  USES esidh_esidh)
target_compile_definitions(seam_tests PRIVATE ESIDH_WITH_TEST_BACKEND)
set_source_files_properties(integer_lanes.cpp PROPERTIES COMPILE_OPTIONS -O2)
