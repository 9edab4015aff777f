esidh_test(bench
  USES esidh_bench nlohmann_json::nlohmann_json)
