esidh_floor(support
  FOLDERS .
  STANDS_ON fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(esidh_support SYSTEM PUBLIC ${UTFCPP_INCLUDE_DIR})
