esidh_test(answers
  SOURCES ${PROJECT_SOURCE_DIR}/cli/answers/known_answers.cpp
  USES esidh_esidh OpenSSL::Crypto)
