add_subdirectory(fp_asm)

esidh_floor(core
  FOLDERS .
  STANDS_ON esidh_fp_asm PkgConfig::GMP
  USES fmt::fmt)
