# Linked to the library's objects, for what the public API cannot reach.
esidh_test(keys USES esidh_esidh)
