esidh_test(bench
  FOLDERS results predict measure reproduce
  USES esidh_bench nlohmann_json::nlohmann_json)
