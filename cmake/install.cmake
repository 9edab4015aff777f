# Installs the program, the shared library, its public headers and the manual. Every path is relative to the prefix,
# so an installed copy may be moved.
include(CMakePackageConfigHelpers)

add_library(esidh::esidh ALIAS esidh_shared)
set_target_properties(esidh_shared PROPERTIES EXPORT_NAME esidh)
target_compile_features(esidh_shared INTERFACE cxx_std_20)
target_include_directories(esidh_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

# A RUNPATH names only the folders of libraries from outside the system's own, so most builds have none. It is final
# from the start: to change one on installing, CMake pads it with empty entries, which mean the current folder.
set_target_properties(esidh_cli esidh_shared PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
add_executable(esidh::program ALIAS esidh_cli)
install(TARGETS esidh_cli)
install(TARGETS esidh_shared EXPORT esidh INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/esidh/*.hpp)
install(FILES ${public_headers} esidh/esidh.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/esidh)

# The pages keep their places, beside the examples and the results that they link to.
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/esidh)
install(FILES CHANGELOG.md CITATION.cff CONTRIBUTING.md LICENSE README.md DESTINATION ${doc_dir})
install(DIRECTORY docs examples results DESTINATION ${doc_dir})

# The public headers need no other package, so the exported targets are the whole configuration.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/esidh)
install(EXPORT esidh NAMESPACE esidh:: FILE esidhConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(esidhConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/esidhConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/esidh.pc.in esidh.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/esidh.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The esidh developers")
  set(CPACK_PACKAGE_DESCRIPTION "SIDH, eSIDH, B-SIDH and SIKE were broken in 2022. Never use this to protect data.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-matplotlib)
  include(CPack)
endif()
