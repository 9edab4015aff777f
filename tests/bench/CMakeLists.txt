esidh_test(bench
  FOLDERS results predict measure
  USES esidh_bench nlohmann_json::nlohmann_json)
