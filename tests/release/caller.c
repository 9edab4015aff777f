/* A program that was written against the first release, and makes each of its C calls. It is never adapted to
 * a later one. Run it in tests/formats/1. */

#include <esidh/esidh.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition)

static void check(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "this no longer holds: %s\nthe last error: %s\n", what, esidh_last_error());
  exit(1);
}

typedef struct {
  uint8_t bytes[512];
  size_t size;
} Key;

static Key read_key(const char* name) {
  Key key = {{0}, 0};
  FILE* file = fopen(name, "r");
  CHECK(file != NULL);
  while (key.size < sizeof key.bytes && fscanf(file, "%2hhx", &key.bytes[key.size]) == 1) ++key.size;
  fclose(file);
  return key;
}

/* PARI/GP gives j = 319 for the secrets 11 and 2 of the toy set. */
static void exchange(void) {
  esidh_context* context = NULL;
  CHECK(esidh_open(&context, "parameters.json", "cores=1 variant=sidh schedule=per-curve backend=portable") ==
        ESIDH_OK);
  CHECK(esidh_secret_size(context, ESIDH_ALICE) == 1 && esidh_public_key_size(context, ESIDH_BOB) == 12 &&
        esidh_shared_size(context) == 4);
  const uint8_t alice = 11, bob = 2, expected[4] = {0x3f, 0x01, 0, 0};
  uint8_t key[12], shared[4], drawn = 0xff;
  CHECK(esidh_keygen(context, ESIDH_BOB, &bob, 1, key, sizeof key) == ESIDH_OK);
  CHECK(esidh_validate(context, ESIDH_BOB, key, sizeof key) == ESIDH_OK);
  CHECK(esidh_derive(context, ESIDH_ALICE, &alice, 1, key, sizeof key, shared, sizeof shared) == ESIDH_OK);
  CHECK(memcmp(shared, expected, sizeof shared) == 0);
  CHECK(esidh_threads_used(context) == 1 && strcmp(esidh_notices(context), "") == 0);
  CHECK(esidh_random_secret(context, ESIDH_ALICE, &drawn, 1) == ESIDH_OK && drawn < 16);

  /* The second of Bob's secrets is out of range. */
  const uint8_t bobs[2] = {bob, 27}, alices[2] = {alice, alice};
  uint8_t keys[2 * sizeof key], shareds[2 * sizeof shared];
  CHECK(esidh_keygen_batch(context, ESIDH_BOB, 2, bobs, 1, keys, sizeof key) == ESIDH_BAD_INPUT);
  CHECK(esidh_batch_error(context, 0) == NULL && esidh_batch_error(context, 1) != NULL);
  CHECK(esidh_derive_batch(context, ESIDH_ALICE, 2, alices, 1, keys, sizeof key, shareds, sizeof shared) ==
        ESIDH_REFUSED);
  CHECK(memcmp(shareds, expected, sizeof shared) == 0);
  esidh_close(context);
}

static void compress(void) {
  esidh_context* context = NULL;
  CHECK(esidh_open(&context, "p443", "cores=1 compress=1") == ESIDH_OK);
  const Key key = read_key("bob.pub"), expected = read_key("bob.compressed");
  Key made = {{0}, esidh_public_key_size(context, ESIDH_BOB)};
  CHECK(made.size == expected.size);
  CHECK(esidh_compress(context, ESIDH_BOB, key.bytes, key.size, made.bytes, made.size) == ESIDH_OK);
  CHECK(memcmp(made.bytes, expected.bytes, made.size) == 0);
  esidh_close(context);
}

static void encapsulate(void) {
  esidh_context* context = NULL;
  CHECK(esidh_open(&context, "p443", NULL) == ESIDH_OK);
  Key secret = read_key("kem.secret"), ciphertext = read_key("kem.ciphertext"), sent = read_key("kem.shared");
  Key key = {{0}, esidh_kem_public_key_size(context)}, received = {{0}, esidh_kem_shared_size(context)};
  CHECK(secret.size == esidh_kem_secret_key_size(context) &&
        ciphertext.size == esidh_kem_ciphertext_size(context));
  /* The stored values come first, and then fresh ones. */
  for (int turn = 0; turn < 2; ++turn) {
    CHECK(esidh_kem_validate_secret_key(context, secret.bytes, secret.size) == ESIDH_OK);
    CHECK(esidh_kem_decaps(context, secret.bytes, secret.size, ciphertext.bytes, ciphertext.size,
                           received.bytes, received.size) == ESIDH_OK);
    CHECK(memcmp(received.bytes, sent.bytes, sent.size) == 0);
    CHECK(esidh_kem_keygen(context, key.bytes, key.size, secret.bytes, secret.size) == ESIDH_OK);
    CHECK(esidh_kem_encaps(context, key.bytes, key.size, ciphertext.bytes, ciphertext.size, sent.bytes,
                           sent.size) == ESIDH_OK);
  }
  esidh_close(context);
}

int main(void) {
  const int constants[] = {ESIDH_ALICE, ESIDH_BOB, ESIDH_OK, ESIDH_REFUSED, ESIDH_BAD_INPUT};
  const int released[] = {0, 1, 0, 1, 2};
  CHECK(memcmp(constants, released, sizeof released) == 0);

  esidh_context* context = NULL;
  CHECK(esidh_open(&context, "no-such-set", NULL) == ESIDH_BAD_INPUT && context == NULL);
  CHECK(strstr(esidh_last_error(), "no-such-set") != NULL);
  esidh_close(context);

  exchange();
  compress();
  encapsulate();
  return 0;
}
