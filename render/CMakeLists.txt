set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/plots.py report/page.css)
file(READ report/plots.py plots_py)
file(READ report/page.css page_css)
configure_file(report/embedded.cpp.in embedded.cpp @ONLY)

esidh_floor(render
  FOLDERS tables runs report
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  STANDS_ON esidh_bench
  USES fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto)
# Nothing in this folder is timed, so it only has to compile quickly.
target_compile_options(esidh_render PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
