esidh_floor(engine
  FOLDERS .
  STANDS_ON esidh_core esidh_strategies esidh_parallel)
