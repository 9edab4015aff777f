set(stamp_flags "${CMAKE_CXX_FLAGS}")
foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
  string(TOUPPER ${config} upper)
  string(APPEND stamp_flags "$<$<CONFIG:${config}>: ${CMAKE_CXX_FLAGS_${upper}}>")
endforeach()
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/build_stamp.cpp)
add_custom_target(esidh_build_stamp
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DOUTPUT=${stamp} -DVERSION=${PROJECT_VERSION}
          "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" "-DFLAGS=${stamp_flags}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/results/build_stamp.cmake
  BYPRODUCTS ${stamp}
  COMMENT "Noting the commit"
  VERBATIM)

esidh_floor(bench
  FOLDERS results predict peers measure
  SOURCES ${stamp}
  STANDS_ON esidh_esidh
  USES fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
add_dependencies(esidh_bench esidh_build_stamp)
# What is timed lives in the floors below; this one only has to compile quickly.
target_compile_options(esidh_bench PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
set_source_files_properties(${stamp} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # It changes with every commit.
