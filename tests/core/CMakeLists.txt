find_package(rapidcheck REQUIRED)

esidh_test(core
  FOLDERS numbers fp_asm field compiler curves torsion
  USES esidh_core rapidcheck)

add_subdirectory(fp_asm/seam)
