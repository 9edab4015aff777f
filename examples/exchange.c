/* A key exchange through the C API. Usage: exchange_c [PARAMS [OPTIONS]] */

#include <esidh/esidh.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Enough for a public key on a prime of 4,096 bits, the largest that the library takes. */
enum { CAPACITY = 6 * 512 };

struct party {
  int role;
  uint8_t secret[CAPACITY];
  uint8_t public_key[CAPACITY];
  uint8_t shared[CAPACITY];
};

static void check(int status) {
  if (status == ESIDH_OK) return;
  fprintf(stderr, "error: %s\n", esidh_last_error());
  exit(status);
}

static void generate(esidh_context* context, struct party* self) {
  const size_t secret_size = esidh_secret_size(context, self->role);
  check(esidh_random_secret(context, self->role, self->secret, secret_size));
  check(esidh_keygen(context, self->role, self->secret, secret_size, self->public_key,
                     esidh_public_key_size(context, self->role)));
}

static void agree(esidh_context* context, struct party* self, const struct party* peer) {
  const size_t key_size = esidh_public_key_size(context, peer->role);
  check(esidh_derive(context, self->role, self->secret, esidh_secret_size(context, self->role),
                     peer->public_key, key_size, self->shared, esidh_shared_size(context)));
}

int main(int argc, char** argv) {
  esidh_context* context = NULL;
  check(esidh_open(&context, argc > 1 ? argv[1] : "p443", argc > 2 ? argv[2] : NULL));

  struct party alice = {.role = ESIDH_ALICE};
  struct party bob = {.role = ESIDH_BOB};
  generate(context, &alice);
  generate(context, &bob);
  agree(context, &alice, &bob);
  agree(context, &bob, &alice);

  const size_t size = esidh_shared_size(context);
  const int same = memcmp(alice.shared, bob.shared, size) == 0;
  printf("Alice and Bob %s on %zu bytes (threads: %d)\n", same ? "agree" : "differ", size,
         esidh_threads_used(context));
  esidh_close(context);
  return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
