esidh_floor(protocol
  FOLDERS .
  STANDS_ON esidh_engine
  USES OpenSSL::Crypto)
