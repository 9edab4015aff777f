set(embedded "#include \"render/tables/embedded.hpp\"\n")
foreach(path tables/fit_table.tex report/page.css plots/plots.py plots/canvas.py plots/charts.py plots/schedules.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(REGEX REPLACE ".*/(.*)\\.(.*)" "\\1_\\2" name ${path})
  string(APPEND embedded "const std::string_view esidh::render::embedded::${name} = R\"file(${text})file\";\n")
endforeach()
file(CONFIGURE OUTPUT embedded.cpp CONTENT "@embedded@" @ONLY)

esidh_floor(render
  FOLDERS tables plots runs report
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  STANDS_ON esidh_bench
  USES fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto)
# Nothing in this folder is timed, so it only has to compile quickly.
target_compile_options(esidh_render PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
