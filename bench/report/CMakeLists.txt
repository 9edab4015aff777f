set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS plots.py page.css)
file(READ plots.py plots_py)
file(READ page.css page_css)
configure_file(embedded.cpp.in embedded.cpp @ONLY)

target_sources(esidh_bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
target_link_libraries(esidh_bench PRIVATE OpenSSL::Crypto)
