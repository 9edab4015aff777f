esidh_test(support USES esidh_support)
