esidh_test(reproduce USES esidh_reproduce)
