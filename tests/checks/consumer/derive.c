/* derive SET SECRET KEY: Alice's shared secret. All three values are in hex. */
#include <esidh/esidh.h>
#include <stdio.h>

enum { capacity = 2048 };

static size_t from_hex(uint8_t* out, const char* text) {
  size_t size = 0;
  while (size < capacity && sscanf(text + 2 * size, "%2hhx", &out[size]) == 1) ++size;
  return size;
}

int main(int argc, char** argv) {
  uint8_t secret[capacity], key[capacity], shared[capacity];
  esidh_context* context = NULL;
  if (argc != 4 || esidh_open(&context, argv[1], NULL) != ESIDH_OK) return 2;
  const size_t size = esidh_shared_size(context);
  const int status = esidh_derive(context, ESIDH_ALICE, secret, from_hex(secret, argv[2]), key,
                                  from_hex(key, argv[3]), shared, size);
  for (size_t i = 0; status == ESIDH_OK && i < size; ++i) printf("%02x", shared[i]);
  esidh_close(context);
  return status;
}
