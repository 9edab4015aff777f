# core_tests has the tests of the lanes too, but no emulator, which would slow down all that try every back end.
set(tests ${PROJECT_SOURCE_DIR}/tests)
esidh_test(emulated
  PREFIX Emulated.
  SOURCES ${tests}/core/fp_asm/lanes_test.cpp ${tests}/core/fp_asm/lane_packs_test.cpp
          ${tests}/core/fp_asm/stepping_test.cpp
          ${tests}/core/reference.cpp ${tests}/core/support.cpp ${tests}/esidh/support.cpp
  USES esidh_emulator esidh_esidh)
target_include_directories(emulated_tests SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
