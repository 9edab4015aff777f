esidh_floor(reproduce
  FOLDERS .
  STANDS_ON esidh_render
  USES fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto)
# What is timed lives in the floors below; this one only has to compile quickly.
target_compile_options(esidh_reproduce PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
