esidh_test(engine USES esidh_esidh)
