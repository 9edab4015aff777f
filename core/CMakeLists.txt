add_subdirectory(fp_asm)

esidh_floor(core
  SOURCES basis.cpp bounds.cpp comb.cpp constant_time.cpp curve_programs.cpp element.cpp expression.cpp
          field.cpp integers.cpp inversion.cpp parameter_set.cpp portable.cpp secret_scalar.cpp tracer.cpp
  STANDS_ON esidh_fp_asm PkgConfig::GMP
  USES fmt::fmt)
