# Installs the program, the shared library and its public headers. Every path is relative to the prefix,
# so an installed copy may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(esidh::esidh ALIAS esidh_shared)
set_target_properties(esidh_shared PROPERTIES EXPORT_NAME esidh)
target_compile_features(esidh_shared INTERFACE cxx_std_20)
target_include_directories(esidh_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(esidh_cli PROPERTIES INSTALL_RPATH "$ORIGIN/${lib_from_bin}")
add_executable(esidh::program ALIAS esidh_cli)
install(TARGETS esidh_cli)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/esidh)
install(TARGETS esidh_shared EXPORT esidh INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/esidh/*.hpp)
install(FILES ${public_headers} esidh/esidh.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/esidh)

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
  set(CPACK_PACKAGE_DESCRIPTION "SIDH, eSIDH and SIKE were broken in 2022. Never use this to protect data.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-matplotlib)
  include(CPack)
endif()
