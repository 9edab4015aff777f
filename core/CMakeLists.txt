add_subdirectory(fp_asm)

esidh_floor(numbers
  FOLDERS numbers
  STANDS_ON esidh_support PkgConfig::GMP)

esidh_floor(core
  FOLDERS field compiler curves points surfaces torsion
  STANDS_ON esidh_fp_asm)
