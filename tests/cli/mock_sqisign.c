/* A peer for the tests of `esidh bench --prime --peer`, with the calls and the structures of SQIsign. It
 * computes with this library modulo 13*2^23 - 1. Like SQIsign, it answers in projective coordinates on the
 * curve with -A. A word in MOCK_BEHAVIOUR switches on one of the faults below. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "esidh/esidh.h"

#define EXPORTED __attribute__((visibility("default")))

enum { prime = (13 << 23) - 1, part_size = 4, encoded_size = 2 * part_size, most_points = 8 };

/* An element takes more room in memory than encoded. */
typedef struct {
  uint64_t parts[2];
} Element;
typedef struct {
  Element top, bottom;
} Fraction;
typedef struct {
  Fraction a, a24;
  uint8_t is_normalized;
} Curve;
typedef struct {
  Curve domain;
  Fraction kernel;
  unsigned length;
} Isogeny;

static int behaves(const char* word) {
  const char* words = getenv("MOCK_BEHAVIOUR");
  return words != NULL && strstr(words, word) != NULL;
}

EXPORTED uint32_t mock_fp2_decode(Element* x, const uint8_t* bytes) {
  memset(x, 0, sizeof *x);
  for (int i = 0; i < encoded_size; ++i) x->parts[i / part_size] |= (uint64_t)bytes[i] << 8 * (i % part_size);
  return behaves("accepts_all") || (x->parts[0] < prime && x->parts[1] < prime) ? UINT32_MAX : 0;
}

EXPORTED void mock_fp2_encode(uint8_t* bytes, const Element* x) {
  for (int i = 0; i < encoded_size; ++i) bytes[i] = (uint8_t)(x->parts[i / part_size] >> 8 * (i % part_size));
}

EXPORTED void mock_ec_curve_normalize_A24(Curve* curve) { curve->is_normalized = 1; }

/* Gives (-3x : 3), or (3x : 3) if the sign is kept. */
static Fraction fraction_of(const uint8_t* bytes, int keeps_sign) {
  Fraction x = {.bottom = {{3, 0}}};
  mock_fp2_decode(&x.top, bytes);
  for (int i = 0; i < 2; ++i) x.top.parts[i] = x.top.parts[i] * (keeps_sign ? 3 : prime - 3) % prime;
  return x;
}

EXPORTED uint32_t mock_ec_eval_even(Curve* codomain, Isogeny* isogeny, Fraction* points, unsigned count) {
  static esidh_chain* chain = NULL;
  char degree[16];
  uint8_t a[encoded_size];
  uint8_t kernel[encoded_size];
  uint8_t x[most_points][encoded_size];
  uint8_t in_kernel[most_points];
  if (behaves("fails") || count > most_points || !isogeny->domain.is_normalized) return UINT32_MAX;
  snprintf(degree, sizeof degree, "2^%u", isogeny->length);
  if (chain == NULL && esidh_chain_open(&chain, "13*2^23-1", degree, count, "cores=1") != ESIDH_OK)
    return UINT32_MAX;

  mock_fp2_encode(a, &isogeny->domain.a.top);
  mock_fp2_encode(kernel, &isogeny->kernel.top);
  for (unsigned i = 0; i < count; ++i) mock_fp2_encode(x[i], &points[i].top);
  if (esidh_chain_compute(chain, encoded_size, a, kernel, (uint8_t*)x, a, (uint8_t*)x, in_kernel) != ESIDH_OK)
    return UINT32_MAX;

  if (behaves("wrong_curve")) a[0] ^= 1;
  if (!behaves("no_curve")) codomain->a = fraction_of(a, 0);
  for (unsigned i = 0; i < count; ++i) {
    const int is_last = i + 1 == count;
    points[i] = fraction_of(x[i], is_last && behaves("wrong_sign"));
    if (in_kernel[i] || (is_last && behaves("lost_point"))) points[i].bottom.parts[0] = 0;
  }
  return 0;
}
