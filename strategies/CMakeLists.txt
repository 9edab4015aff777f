esidh_floor(strategies
  FOLDERS .
  STANDS_ON esidh_numbers)
