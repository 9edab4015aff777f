/* A peer with AVXSIKE's interface for p434, which computes with this library and so runs on any CPU. With
 * FOR_LATENCY it takes bytes, and otherwise eight exchanges in vectors. MOCK_WRONG_LANE spoils Bob's shared
 * secret in that lane. */

#include <stdlib.h>
#include <string.h>

#include "esidh/esidh.h"

#define EXPORTED __attribute__((visibility("default")))

enum {
  element_bytes = 55,
  key_bytes = 6 * element_bytes,
  shared_bytes = 2 * element_bytes,
  secret_bytes = 32
};

static esidh_context* context(void) {
  static esidh_context* opened;
  if (opened == NULL && esidh_open(&opened, "p434", "cores=1 schedule=per-curve validate=0") != ESIDH_OK)
    abort();
  return opened;
}

#ifdef FOR_LATENCY
enum { lanes = 1 };

EXPORTED void EphemeralKeyGenSecAgr_A_parallel(void) { abort(); }

static void read_lane(uint8_t* bytes, size_t size, const void* in, int lane, int radix) {
  (void)lane, (void)radix;
  memcpy(bytes, in, size);
}

static void write_lane(void* out, int lane, const uint8_t* bytes, size_t size) {
  (void)lane;
  memcpy(out, bytes, size);
}
#else
enum { lanes = 8, digits = 9 };

/* Finds a bit of an item: in a secret if the radix is 64, and otherwise in a run of elements of Fp. */
static size_t word_of(size_t bit, int lane, int radix, size_t* shift) {
  const size_t number = radix == 64 ? 0 : bit / 8 / element_bytes;
  const size_t within = bit - number * 8 * element_bytes;
  *shift = within % radix;
  return (number * digits + within / radix) * lanes + lane;
}

static void read_lane(uint8_t* bytes, size_t size, const void* in, int lane, int radix) {
  memset(bytes, 0, size);
  for (size_t bit = 0, shift = 0; bit < 8 * size; ++bit) {
    const uint64_t word = ((const uint64_t*)in)[word_of(bit, lane, radix, &shift)];
    bytes[bit / 8] |= (word >> shift & 1) << bit % 8;
  }
}

static void write_lane(void* out, int lane, const uint8_t* bytes, size_t size) {
  for (size_t bit = 0, shift = 0; bit < 8 * size; ++bit) {
    uint64_t* word = (uint64_t*)out + word_of(bit, lane, 51, &shift);
    *word = (shift == 0 ? 0 : *word) | (uint64_t)(bytes[bit / 8] >> bit % 8 & 1) << shift;
  }
}
#endif

/* Without keys, it makes them. */
static void run(int role, const void* secrets, const void* keys, void* out) {
  if (((uintptr_t)secrets | (uintptr_t)keys | (uintptr_t)out) % 64 != 0) abort();
  const char* wrong_lane = getenv("MOCK_WRONG_LANE");
  for (int lane = 0; lane < lanes; ++lane) {
    uint8_t secret[secret_bytes], key[key_bytes], shared[shared_bytes];
    read_lane(secret, sizeof secret, secrets, lane, 64);
    if (keys == NULL) {
      esidh_keygen(context(), role, secret, sizeof secret, key, sizeof key);
      write_lane(out, lane, key, sizeof key);
      continue;
    }
    read_lane(key, sizeof key, keys, lane, 51);
    if (esidh_derive(context(), role, secret, sizeof secret, key, sizeof key, shared, sizeof shared)) abort();
    shared[shared_bytes - 1] ^= role == ESIDH_BOB && wrong_lane != NULL && atoi(wrong_lane) == lane;
    write_lane(out, lane, shared, sizeof shared);
  }
}

EXPORTED void mpi_conv_51to64(void) { abort(); }
EXPORTED void EphemeralKeyGeneration_A(const void* secret, void* key) { run(ESIDH_ALICE, secret, NULL, key); }
EXPORTED void EphemeralKeyGeneration_B(const void* secret, void* key) { run(ESIDH_BOB, secret, NULL, key); }
EXPORTED void EphemeralSecretAgreement_A(const void* secret, const void* key, void* shared) {
  run(ESIDH_ALICE, secret, key, shared);
}
EXPORTED void EphemeralSecretAgreement_B(const void* secret, const void* key, void* shared) {
  run(ESIDH_BOB, secret, key, shared);
}
