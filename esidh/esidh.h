#ifndef ESIDH_ESIDH_H
#define ESIDH_ESIDH_H

/* The C API. SIDH, eSIDH, B-SIDH and SIKE are broken: use this for research, never to protect data. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One parameter set with one choice of options. One thread at a time may use a context. */
typedef struct esidh_context esidh_context;

/* Roles. */
enum { ESIDH_ALICE = 0, ESIDH_BOB = 1 };

/* Return codes. After any but ESIDH_OK, esidh_last_error() says why. */
enum {
  ESIDH_OK = 0,
  ESIDH_REFUSED = 1,       /* A check said no: an invalid key, a composite number. */
  ESIDH_BAD_INPUT = 2,     /* Bad usage, unreadable input, or too little memory. */
  ESIDH_NOT_A_PRODUCT = 3, /* A kernel of dimension two is sound, but its codomain is a Jacobian. */
  ESIDH_INTERNAL = 4       /* A fault in this library, which no input should cause. */
};

/* params: a built-in set's name, a parameter file's path, or that file's text.
 * options: words such as "cores=2 variant=crt without=leads", or NULL. On failure *out is NULL. */
int esidh_open(esidh_context** out, const char* params, const char* options);
/* Accepts NULL. */
void esidh_close(esidh_context* context);

/* This thread's latest error as one line, or "". The thread's next error overwrites it. */
const char* esidh_last_error(void);

/* Checks a set, and gives JSON that describes it. That lasts until this thread's next call of this function.
 */
int esidh_describe_set(const char* params, const char** json);
/* JSON for a context's set and the options in force, or NULL on error. It lasts until the next call of this
 * function, or of esidh_close(), on this context. */
const char* esidh_describe(esidh_context* context);
/* Writes the positive value of an expression such as "2^216*3^137-1" in size bytes, little-endian. */
int esidh_read_integer(const char* expression, uint8_t* value, size_t size);

/* Sizes in bytes; 0 on error. */
size_t esidh_secret_size(const esidh_context* context, int role);
size_t esidh_public_key_size(const esidh_context* context, int owner);
size_t esidh_shared_size(const esidh_context* context);

/* Draws a secret from the system's generator. secret_size must be esidh_secret_size(). */
int esidh_random_secret(const esidh_context* context, int role, uint8_t* secret, size_t secret_size);

/* A secret is a little-endian integer of any length, below its owner's degree. Other sizes are exact. */
int esidh_keygen(esidh_context* context, int role, const uint8_t* secret, size_t secret_size,
                 uint8_t* public_key, size_t public_key_size);
/* Validates the peer's key, as esidh_derive_batch() does too. With "validate=0", they check only its
 * length and range, and refuse a degenerate one. */
int esidh_derive(esidh_context* context, int role, const uint8_t* secret, size_t secret_size,
                 const uint8_t* peer_key, size_t peer_key_size, uint8_t* shared, size_t shared_size);
/* count items laid end to end; each size is that of one item. A bad item spoils no other: its result is all
 * zeros, and the call returns the code of the first, with its index in esidh_last_error(). */
int esidh_keygen_batch(esidh_context* context, int role, size_t count, const uint8_t* secrets,
                       size_t secret_size, uint8_t* public_keys, size_t public_key_size);
int esidh_derive_batch(esidh_context* context, int role, size_t count, const uint8_t* secrets,
                       size_t secret_size, const uint8_t* peer_keys, size_t peer_key_size, uint8_t* shared,
                       size_t shared_size);
/* Why this item of the context's last batch was refused, or NULL if it was not. The text lasts until the next
 * batch. */
const char* esidh_batch_error(const esidh_context* context, size_t index);

/* Succeeds only if the key is a basis of the other party's torsion on a supersingular curve. */
int esidh_validate(esidh_context* context, int owner, const uint8_t* public_key, size_t public_key_size);

/* Validates an uncompressed key and converts it, in a context that was opened with "compress=1". */
int esidh_compress(esidh_context* context, int owner, const uint8_t* public_key, size_t public_key_size,
                   uint8_t* compressed, size_t compressed_size);

/* SIKE, on any SIDH or eSIDH set. Sizes in bytes, all exact; 0 on error. The caller wipes the secrets. */
size_t esidh_kem_public_key_size(const esidh_context* context);
size_t esidh_kem_secret_key_size(const esidh_context* context);
size_t esidh_kem_ciphertext_size(const esidh_context* context);
size_t esidh_kem_shared_size(const esidh_context* context);

int esidh_kem_keygen(esidh_context* context, uint8_t* public_key, size_t public_key_size, uint8_t* secret_key,
                     size_t secret_key_size);
/* Checks the key, which is one of Bob's, as esidh_derive() does. */
int esidh_kem_encaps(esidh_context* context, const uint8_t* public_key, size_t public_key_size,
                     uint8_t* ciphertext, size_t ciphertext_size, uint8_t* shared, size_t shared_size);
/* Refuses a damaged secret key as esidh_kem_validate_secret_key() does, unless the context has "validate=0".
 * A false ciphertext of the right length is no error: it gives a secret that its sender cannot know. */
int esidh_kem_decaps(esidh_context* context, const uint8_t* secret_key, size_t secret_key_size,
                     const uint8_t* ciphertext, size_t ciphertext_size, uint8_t* shared, size_t shared_size);
/* Succeeds only if the public key inside the secret key is that of its secret. */
int esidh_kem_validate_secret_key(esidh_context* context, const uint8_t* secret_key, size_t secret_key_size);

/* The threads that the last keygen or derive really used; 0 before the first, and on error. */
int esidh_threads_used(const esidh_context* context);
/* The ways in which the context falls short of what was asked, each ending in a newline: "" if there are
 * none, NULL on error. The text lasts until the next esidh_notices() or esidh_close() on this context. */
const char* esidh_notices(esidh_context* context);

/* One isogeny of smooth degree between curves y^2 = x^3 + Ax^2 + x over Fp(i), planned once and computed many
 * times. One thread at a time may use a chain. */
typedef struct esidh_chain esidh_chain;

/* prime, degree: expressions such as "5*2^248-1" and "2^248". The degree divides p^2 - 1, and has only primes
 * up to 2^17. points: how many points each computation carries, at most 256.
 * options: as for esidh_open(), without a variant. On failure *out is NULL. */
int esidh_chain_open(esidh_chain** out, const char* prime, const char* degree, size_t points,
                     const char* options);
/* Accepts NULL. */
void esidh_chain_close(esidh_chain* chain);
/* The bytes of an element: its real part, then its imaginary part, each little-endian. 0 on error. */
size_t esidh_chain_element_size(const esidh_chain* chain);
/* Refuses a singular curve, and a kernel generator whose order is not exactly the degree. On failure nothing
 * is written. An output may be the same buffer as an input.
 *
 * Points are laid end to end; without any, points_x and images_x may be NULL. A point of the kernel has no
 * image with an x, and gets zeros. in_kernel, which may be NULL, gets a byte for each point: 1 for a point of
 * the kernel, else 0. Zeros are also the x of the codomain's (0,0), and only in_kernel tells the two apart.
 */
int esidh_chain_compute(esidh_chain* chain, size_t element_size, const uint8_t* curve_a,
                        const uint8_t* kernel_x, const uint8_t* points_x, uint8_t* codomain_a,
                        uint8_t* images_x, uint8_t* in_kernel);

/* The plans for isogenies of one prime and degree. One thread at a time may use a maker. */
typedef struct esidh_isogeny_maker esidh_isogeny_maker;
/* One isogeny, which takes any points at any later time. It may outlive its maker, and threads may share it.
 */
typedef struct esidh_isogeny esidh_isogeny;

/* As esidh_chain_open(), but the degree may be any number above 1 with primes up to 2^17. */
int esidh_isogeny_maker_open(esidh_isogeny_maker** out, const char* prime, const char* degree,
                             const char* options);
/* Accepts NULL. */
void esidh_isogeny_maker_close(esidh_isogeny_maker* maker);
/* As esidh_chain_element_size(). */
size_t esidh_isogeny_maker_element_size(const esidh_isogeny_maker* maker);
/* Refuses a singular curve, and a kernel generator whose order is not exactly the degree. On failure *out is
 * NULL. */
int esidh_isogeny_make(esidh_isogeny** out, esidh_isogeny_maker* maker, size_t element_size,
                       const uint8_t* curve_a, const uint8_t* kernel_x);
/* The isogeny back to the very curve that `isogeny` starts from, with dual(isogeny(P)) = [degree]P. The maker
 * is any for that prime and degree. A curve that has neither (p + 1)^2 points nor a twist with so many may be
 * refused. On failure *out is NULL. */
int esidh_isogeny_dual(esidh_isogeny** out, esidh_isogeny_maker* maker, const esidh_isogeny* isogeny);
/* Accepts NULL. */
void esidh_isogeny_close(esidh_isogeny* isogeny);

/* The x of a generator of the kernel: the one that was given or, for a dual, the one that was found. */
int esidh_isogeny_kernel(const esidh_isogeny* isogeny, size_t element_size, uint8_t* kernel_x);
/* The codomain is By^2 = x^3 + Ax^2 + x, with B = 1 whenever that is possible. The isogeny's map f on x has
 * the leading term Cx. Each of the outputs may be NULL, and the last two cost an evaluation. */
int esidh_isogeny_constants(const esidh_isogeny* isogeny, size_t element_size, uint8_t* a, uint8_t* b,
                            uint8_t* c);
/* These three treat their buffers and the points of the kernel as esidh_chain_compute() does. The first takes
 * each x to f(x), and the second to f(x) and f'(x). The third takes each point of the curve, as x and y, to
 * those of its image. */
int esidh_isogeny_evaluate(const esidh_isogeny* isogeny, size_t element_size, size_t count,
                           const uint8_t* points_x, uint8_t* images_x, uint8_t* in_kernel);
int esidh_isogeny_slopes(const esidh_isogeny* isogeny, size_t element_size, size_t count,
                         const uint8_t* points_x, uint8_t* values_and_slopes, uint8_t* in_kernel);
int esidh_isogeny_map(const esidh_isogeny* isogeny, size_t element_size, size_t count, const uint8_t* points,
                      uint8_t* images, uint8_t* in_kernel);

/* Bases, pairings and logarithms of one smooth order N, on the curves y^2 = x^3 + Ax^2 + x over Fp(i). They
 * take variable time. Threads may share it. A point is its x and its y, or NULL for the neutral element. An
 * integer is little-endian, in as many bytes as an element. On failure nothing is written. */
typedef struct esidh_torsion esidh_torsion;

/* order: a divisor of p + 1 above 1 with primes up to 2^17, or NULL for the largest. On failure *out is NULL.
 */
int esidh_torsion_open(esidh_torsion** out, const char* prime, const char* order);
/* Accepts NULL. */
void esidh_torsion_close(esidh_torsion* torsion);
size_t esidh_torsion_element_size(const esidh_torsion* torsion);
/* The same basis on every call, for a curve with (p + 1)^2 points. If N is even, Q lies above (0,0). */
int esidh_torsion_basis(const esidh_torsion* torsion, size_t element_size, const uint8_t* curve_a, uint8_t* p,
                        uint8_t* q);
/* The order of the points with this x, or 0 if it does not divide N. */
int esidh_torsion_order(const esidh_torsion* torsion, size_t element_size, const uint8_t* curve_a,
                        const uint8_t* x, uint8_t* order);
/* N must kill P, and for the Weil pairing Q too. The Tate pairing is the reduced one. */
int esidh_torsion_weil(const esidh_torsion* torsion, size_t element_size, const uint8_t* curve_a,
                       const uint8_t* p, const uint8_t* q, uint8_t* value);
int esidh_torsion_tate(const esidh_torsion* torsion, size_t element_size, const uint8_t* curve_a,
                       const uint8_t* p, const uint8_t* q, uint8_t* value);
/* The least exponent that takes the base, whose order divides N, to the value. */
int esidh_torsion_logarithm(const esidh_torsion* torsion, size_t element_size, const uint8_t* value,
                            const uint8_t* base, uint8_t* exponent);
/* The a and b below N for which R is [a]P + [b]Q, where P and Q are a basis. */
int esidh_torsion_coordinates(const esidh_torsion* torsion, size_t element_size, const uint8_t* curve_a,
                              const uint8_t* r, const uint8_t* p, const uint8_t* q, uint8_t* a, uint8_t* b);
/* The roots in Fp(i), each once, of a polynomial that is not 0. It has four coefficients, from the constant
 * one up, and `roots` has room for three elements. */
int esidh_torsion_roots(const esidh_torsion* torsion, size_t element_size, const uint8_t* coefficients,
                        uint8_t* roots, size_t* count);

/* The points of the curves y^2 = x^3 + Ax^2 + x over one Fp(i). Threads may share it. Each call takes `count`
 * items on one curve, laid end to end, and they share the vector lanes. A point is its x and its y, and the
 * neutral element is x = 0, y = 1. Where there is only an x, that of the neutral element has 0xFF in every
 * byte. A scalar is little-endian, in scalar_size bytes. On failure nothing is written. An output may be the
 * same buffer as an input. */
typedef struct esidh_curves esidh_curves;

/* On failure *out is NULL. */
int esidh_curves_open(esidh_curves** out, const char* prime);
/* Accepts NULL. */
void esidh_curves_close(esidh_curves* curves);
size_t esidh_curves_element_size(const esidh_curves* curves);
int esidh_curves_j(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a, uint8_t* j);
/* The point above each x whose y has an even real part, or failing that an even imaginary part. An x of the
 * twist has none, and gets the neutral element. */
int esidh_curves_lift(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a, size_t count,
                      const uint8_t* xs, uint8_t* points);
/* P + Q. */
int esidh_curves_add(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a, size_t count,
                     const uint8_t* ps, const uint8_t* qs, uint8_t* sums);
/* [k]P. */
int esidh_curves_multiply(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a,
                          size_t count, size_t scalar_size, const uint8_t* ks, const uint8_t* ps,
                          uint8_t* multiples);
/* x([k]P) from x(P), which may lie on the twist. */
int esidh_curves_multiply_x(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a,
                            size_t count, size_t scalar_size, const uint8_t* ks, const uint8_t* xs,
                            uint8_t* multiples_x);
/* [a]P + [b]Q. */
int esidh_curves_combine(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a,
                         size_t count, size_t scalar_size, const uint8_t* as, const uint8_t* ps,
                         const uint8_t* bs, const uint8_t* qs, uint8_t* sums);
/* x(P + [m]Q) from x(P), x(Q) and x(P - Q), which may lie on the twist. */
int esidh_curves_ladder(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a, size_t count,
                        size_t scalar_size, const uint8_t* xps, const uint8_t* xqs, const uint8_t* xpqs,
                        const uint8_t* ms, uint8_t* sums_x);
/* The u of each isomorphism over Fp(i) from one curve to the other. It takes (x, y) to (u^2 (x + A/3) - A'/3,
 * u^3 y). There are 0, 2, 4 or 6, and `us` has room for six elements. */
int esidh_curves_isomorphisms(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a,
                              const uint8_t* other_a, uint8_t* us, size_t* count);
/* Takes points of the curve through one of those. */
int esidh_curves_transform(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a,
                           size_t count, const uint8_t* other_a, const uint8_t* u, const uint8_t* points,
                           uint8_t* images);

/* An opening that runs on a thread of the library, for a caller that must stay awake meanwhile, as an
 * interpreter does for Ctrl-C. A forked child must leave those of its parent alone. */
typedef struct esidh_opening esidh_opening;

/* Each begins the call that has its name without "begin", on copies of the texts. On failure *out is NULL. */
int esidh_begin_open(esidh_opening** out, const char* params, const char* options);
int esidh_isogeny_maker_begin_open(esidh_opening** out, const char* prime, const char* degree,
                                   const char* options);
int esidh_torsion_begin_open(esidh_opening** out, const char* prime, const char* order);
/* Waits for at most this long. Returns 0 if the opening still runs, and else 1. */
int esidh_opening_wait(esidh_opening* opening, int milliseconds);
/* Waits for the end, and gives the code, the error and the object of the call that was begun. It gives them
 * once. */
int esidh_opening_take(void** out, esidh_opening* opening);
/* Waits for the end, and closes an object that was not taken. Accepts NULL. */
void esidh_opening_close(esidh_opening* opening);

/* The plans for isogenies of the degree (2^length, 2^length) between products of curves. One thread at a time
 * may use a chain. */
typedef struct esidh_product_chain esidh_product_chain;
/* One such isogeny, which takes further pairs. It is immutable, and may outlive its chain. */
typedef struct esidh_product_isogeny esidh_product_isogeny;

/* The chain carries this many pairs. Its generators have the order 2^(length + 2), and their multiples by 4
 * generate the kernel. With the option extra-torsion=0 they have the order 2^length, and with
 * extra-torsion=auto either. */
int esidh_product_chain_open(esidh_product_chain** out, const char* prime, size_t length, size_t points,
                             const char* options);
/* Accepts NULL. */
void esidh_product_chain_close(esidh_product_chain* chain);
/* As esidh_chain_element_size(). */
size_t esidh_product_chain_element_size(const esidh_product_chain* chain);
/* 1 if the last kernel was a usual one, which the plan walked, and 0 otherwise. */
size_t esidh_product_chain_was_planned(const esidh_product_chain* chain);
/* A pair is x1, y1, x2, y2, and a neutral component is x = 0, y = 1. curves_a and codomains_a hold two
 * elements, and kernel two pairs. For each pair of points, images_x gets two elements and neutral, which may
 * be NULL, two flags. A neutral image is all zeros. On failure nothing is written. */
int esidh_product_chain_compute(esidh_product_chain* chain, size_t element_size, const uint8_t* curves_a,
                                const uint8_t* kernel, const uint8_t* points, uint8_t* codomains_a,
                                uint8_t* images_x, uint8_t* neutral);
/* The chain must have been opened for 0 points. On failure *out is NULL. */
int esidh_product_isogeny_make(esidh_product_isogeny** out, esidh_product_chain* chain, size_t element_size,
                               const uint8_t* curves_a, const uint8_t* kernel, uint8_t* codomains_a);
/* Accepts NULL. */
void esidh_product_isogeny_close(esidh_product_isogeny* isogeny);
/* Takes count pairs, with buffers as for esidh_product_chain_compute(). */
int esidh_product_isogeny_evaluate(const esidh_product_isogeny* isogeny, size_t element_size, size_t count,
                                   const uint8_t* points, uint8_t* images_x, uint8_t* neutral);

/* The plans for batches of chains of one degree, in either dimension. Each item keeps to one vector lane, and
 * the cores share the items. One thread at a time may use it. */
typedef struct esidh_chain_batch esidh_chain_batch;

/* These take the arguments of esidh_isogeny_maker_open() and esidh_product_chain_open(). Each item carries
 * this many points or pairs. */
int esidh_chain_batch_open(esidh_chain_batch** out, const char* prime, const char* degree, size_t points,
                           const char* options);
int esidh_product_batch_open(esidh_chain_batch** out, const char* prime, size_t length, size_t points,
                             const char* options);
/* Accepts NULL. */
void esidh_chain_batch_close(esidh_chain_batch* batch);
size_t esidh_chain_batch_element_size(const esidh_chain_batch* batch);
/* Each buffer has count times that of esidh_chain_compute() or esidh_product_chain_compute(), end to end, and
 * no two overlap. j_invariants gets those of the codomains. It may be NULL, and so may `neutral`. A bad item
 * spoils no other: its results are all zeros, and the call returns the code of the first. */
int esidh_chain_batch_compute(esidh_chain_batch* batch, size_t element_size, size_t count,
                              const uint8_t* curves_a, const uint8_t* kernels, const uint8_t* points,
                              uint8_t* codomains_a, uint8_t* j_invariants, uint8_t* images_x,
                              uint8_t* neutral);
/* The code of this item of the last batch. If that is not ESIDH_OK, esidh_last_error() then says why. */
int esidh_chain_batch_status(const esidh_chain_batch* batch, size_t index);

#ifdef __cplusplus
}
#endif

#endif
