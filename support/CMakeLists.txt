esidh_floor(support
  FOLDERS .
  STANDS_ON fmt::fmt nlohmann_json::nlohmann_json)
