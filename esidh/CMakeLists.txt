file(GLOB builtin_files CONFIGURE_DEPENDS params/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtin_files})
list(TRANSFORM builtin_files REPLACE "^.*/(.*)[.]json$" "\\1" OUTPUT_VARIABLE builtin_names)
list(SORT builtin_names COMPARE NATURAL)
# The B-SIDH sets come after the others.
set(twisted_names ${builtin_names})
list(FILTER twisted_names INCLUDE REGEX "^bsidh")
list(REMOVE_ITEM builtin_names ${twisted_names})
list(APPEND builtin_names ${twisted_names})
set(builtin_entries "")
foreach(name IN LISTS builtin_names)
  file(READ params/${name}.json json)
  string(APPEND builtin_entries "      BuiltinSet{\"${name}\", R\"json(${json})json\"},\n")
endforeach()
configure_file(params/builtin_sets.cpp.in builtin_sets.cpp @ONLY)

esidh_floor(esidh
  FOLDERS . params keys compression exchange chains c
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/builtin_sets.cpp
  STANDS_ON esidh_protocol
  USES OpenSSL::Crypto)

# libesidh.so is the same objects behind the public API. The program links them statically.
add_library(esidh_shared SHARED $<TARGET_OBJECTS:esidh_esidh>)
target_link_libraries(esidh_shared PRIVATE esidh_esidh)
target_link_options(esidh_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# Idle OpenMP workers outlive a dlclose, so the library and its runtime must stay loaded.
target_link_options(esidh_shared PRIVATE LINKER:-z,nodelete)
set_target_properties(esidh_shared PROPERTIES
  OUTPUT_NAME esidh LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION} SOVERSION 1
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
