esidh_floor(strategies FOLDERS .)
