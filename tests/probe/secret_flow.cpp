// secret_flow BACKEND, under valgrind: runs everything that takes a secret, with the secret marked as
// undefined. Valgrind then reports each branch and each address that depends on it.

#include <valgrind/memcheck.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <set>

#include "core/curves/group_law.hpp"
#include "core/fp_asm/batch_layout.hpp"
#include "core/fp_asm/cpu.hpp"
#include "core/fp_asm/digit_form.hpp"
#include "core/numbers/expression.hpp"
#include "esidh/esidh.hpp"
#include "tests/esidh/known_products.hpp"

/// Valgrind hides ADX from cpuid, though it runs it. This replaces the library's function with Linux's
/// word.
const esidh::fp_asm::CpuFeatures& esidh::fp_asm::cpu_features() {
  static const CpuFeatures features = [] {
    std::ifstream file("/proc/cpuinfo");
    const std::set<std::string> words{std::istream_iterator<std::string>(file), {}};
    return CpuFeatures{words.contains("bmi2"), words.contains("adx"), words.contains("avx2"),
                       words.contains("fma")};
  }();
  return features;
}

namespace {

using esidh::Bytes;
using esidh::Role;

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "secret_flow: %s\n", what);
  std::exit(1);
}

Bytes hidden(std::span<const std::uint8_t> secret) {
  Bytes bytes(secret.begin(), secret.end());
  VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size());
  return bytes;
}

/// A result must still carry the mark, or valgrind has lost track of the secret on the way.
Bytes revealed(std::span<const std::uint8_t> result, bool marked = true) {
  Bytes bytes(result.begin(), result.end());
  Bytes marks(bytes.size());
  require(VALGRIND_GET_VBITS(bytes.data(), marks.data(), bytes.size()) == 1, "this must run under valgrind");
  require(!marked || marks != Bytes(marks.size()), "a result does not depend on the secret");
  VALGRIND_MAKE_MEM_DEFINED(bytes.data(), bytes.size());
  return bytes;
}

Bytes repeated(const Bytes& bytes, std::size_t count) {
  Bytes all;
  while (count-- > 0) all.insert(all.end(), bytes.begin(), bytes.end());
  return all;
}

void exchange(esidh::Context& context) {
  const esidh::Secret alice(hidden(context.random_secret(Role::alice).bytes()));
  const Bytes bob = hidden(context.random_secret(Role::bob).bytes());
  const bool plain = !context.options().compress;  // Compression starts from the public key.
  const Bytes alice_key = revealed(context.keygen(Role::alice, alice), plain);
  const Bytes bob_key = revealed(context.keygen(Role::bob, esidh::Secret(bob)), plain);
  const Bytes shared = revealed(context.derive(Role::alice, alice, bob_key));
  require(shared == revealed(context.derive(Role::bob, esidh::Secret(bob), alice_key)),
          "the parties disagree");

  // On avx2, four of these have a lane each, and the other two are a pack.
  const std::size_t count = context.options().backend == esidh::Backend::avx2 ? 6 : 2;
  Bytes keys(count * bob_key.size()), all(count * shared.size());
  require(context.keygen_batch(Role::bob, count, repeated(bob, count), keys).empty() &&
              revealed(keys, plain) == repeated(bob_key, count),
          "a batch of keys is wrong");
  require(
      context.derive_batch(Role::bob, count, repeated(bob, count), repeated(alice_key, count), all).empty() &&
          revealed(all) == repeated(shared, count),
      "a batch of agreements is wrong");
}

void decapsulate(esidh::Context& context) {
  esidh::Kem kem(context);
  const auto [public_key, secret_key] = kem.keygen();
  auto [ciphertext, sent] = kem.encapsulate(public_key);
  Bytes key = hidden(secret_key.bytes());
  VALGRIND_MAKE_MEM_DEFINED(&key[key.size() - public_key.size()], public_key.size());
  // After another key, this one is validated again.
  kem.keygen();
  require(std::ranges::equal(revealed(kem.decapsulate(key, ciphertext).bytes()), sent.bytes()),
          "decapsulation is wrong");
  ciphertext.back() ^= 1;
  require(!std::ranges::equal(revealed(kem.decapsulate(key, ciphertext).bytes()), sent.bytes()),
          "nothing was rejected");
}

void run(const std::string& backend, const std::string& set, const std::string& words) {
  const esidh::Parameters parameters = esidh::Parameters::load(
      set[0] == 'p' || set.starts_with("bsidh") ? set : ESIDH_TESTS "/params/" + set + ".json");
  esidh::Context context(parameters, esidh::Options::parse("cores=1 backend=" + backend + " " + words));
  require(to_string(context.options().backend) == backend, "another back end is in use");
  exchange(context);
  if (words.empty() && esidh::Kem::supports(parameters)) decapsulate(context);
}

/// Valgrind cannot run the generated code of ifma, but it can run the C++ that moves elements into its form
/// and out of it, and inverts them: in a batch, and then again alone.
void convert_on_ifma() {
  namespace core = esidh::core;
  const core::Field field(core::two_to(216) * core::PrimePower{3, 137}.value() - 1, esidh::Backend::ifma);
  require(field.backend() == esidh::Backend::ifma, "another back end is in use");
  const core::Fp2 plain = fp2_var(field, {field.prime() - 1, 12345});
  core::Fp2 secret = plain;
  const std::size_t bytes = field.fp2_limbs() * sizeof(core::Limb);
  VALGRIND_MAKE_MEM_UNDEFINED(secret.data(), bytes);
  std::vector<core::Limb> stored(field.working_limbs());
  store(stored.data(), secret);
  const int items = field.form().width();
  std::vector batch = esidh::fp_asm::for_all_items(stored, items), inverses = batch;
  const auto& form = dynamic_cast<const esidh::fp_asm::DigitForm&>(field.form());
  form.invert(inverses.data(), batch.data(), core::invert_fp2, items);
  form.invert(stored.data(),
              esidh::fp_asm::BatchItem{3, items}.read(batch.data(), inverses.data(), stored.size()),
              core::invert_fp2);
  const core::Fp2 back = element_from(field, stored.data());
  require(std::ranges::equal(revealed({reinterpret_cast<const std::uint8_t*>(back.data()), bytes}),
                             std::span(reinterpret_cast<const std::uint8_t*>(plain.data()), bytes)),
          "an element changed on its way");
}

/// The secret is the kernel, whose generators are multiplied by 4 for a chain without extra torsion.
void walk_product(const std::string& backend, bool extra_torsion) {
  const esidh::test::KnownProduct known(ESIDH_TESTS, "small prime");
  Bytes kernel = known.kernel;
  const esidh::core::Field field(esidh::core::read_positive(known.prime, 128), esidh::Backend::portable);
  for (std::size_t i = 0; i < 4 && !extra_torsion; ++i) {
    const auto element = [&](const Bytes& buffer, std::size_t index) {
      esidh::core::Fp2 x(field);
      field.decode_var(x.data(), &buffer[index * known.size], 2);
      return x;
    };
    const esidh::core::GroupLaw law{one(field), element(known.curves, i % 2), one(field)};
    const auto point = law.multiple_var({{element(kernel, 2 * i), element(kernel, 2 * i + 1)}}, 4).value();
    field.encode(&kernel[2 * i * known.size], point.x.data(), 2);
    field.encode(&kernel[(2 * i + 1) * known.size], point.y.data(), 2);
  }
  const std::string options =
      "cores=1 extra-torsion=" + std::to_string(extra_torsion ? 1 : 0) + " backend=" + backend;
  esidh_product_chain* chain = nullptr;
  Bytes out((2 + 2 * known.count) * known.size);
  require(esidh_product_chain_open(&chain, known.prime.c_str(), known.length, known.count, options.c_str()) ==
                  ESIDH_OK &&
              esidh_product_chain_compute(chain, known.size, known.curves.data(), hidden(kernel).data(),
                                          known.points.data(), out.data(), &out[2 * known.size],
                                          nullptr) == ESIDH_OK,
          "the chain of dimension two failed");
  revealed(out);
  esidh_product_chain_close(chain);
}

/// Nine items make a batch and a single run on every back end with lanes.
void multiply_points() {
  const char* const prime = "2^127-1";
  const esidh::Curves curves(prime);
  const Bytes a(curves.element_size());
  const auto [p, q] = esidh::Torsion(prime).basis_var(a);
  const esidh::Curves::Points ps(9, p);
  const esidh::Curves::Points qs(9, q);
  const esidh::Curves::Numbers ks(9, hidden(Bytes{77, 200, 13}));
  revealed(curves.combine_var(a, ks, ps, ks, qs).back().y);
  const auto xs = [](const esidh::CurvePoint& point) { return esidh::Curves::Numbers(9, point.x); };
  revealed(curves.multiply_x_var(a, ks, xs(p))[0]);
  revealed(curves.ladder_var(a, xs(p), xs(q), xs(curves.add_var(a, {p}, {q})[0]), ks)[0]);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string backend = argc > 1 ? argv[1] : "";
  if (backend == "leak") return hidden(Bytes{1})[0] == 1 ? std::puts("one") : 0;
  if (backend == "ifma") {
    convert_on_ifma();
    return 0;
  }
  const esidh::fp_asm::CpuFeatures& cpu = esidh::fp_asm::cpu_features();
  if ((backend == "adx" && !cpu.has_mulx_and_adx()) || (backend == "avx2" && !cpu.has_avx2_and_fma())) {
    std::puts("this CPU lacks the instructions of that back end");
    return 77;
  }

  // With and without a zero limb or spare bits, and with every kind of task.
  for (const char* words : {"", "variant=naive schedule=per-curve", "variant=parallel compress=1",
                            "model=edwards schedule=per-curve"})
    run(backend, "sets/bob_3_7", words);
  run(backend, "sets/spare_3", "");
  run(backend, "sets/twist_bob", "variant=parallel");
  run(backend, "sets/bob_5", "cores=2 oversubscribe=1");
  for (const char* words : {"", "compress=1"}) run(backend, "small_hybrid", words);
  for (const bool extra_torsion : {true, false}) walk_product(backend, extra_torsion);
  if (backend == "portable") multiply_points();
  if (const char* const long_run = std::getenv("ESIDH_LONG"); long_run != nullptr && *long_run != '\0') {
    for (const char* set : {"p434", "p765", "sets/bits_1536", "sets/bits_4096", "bsidh-p247"})
      run(backend, set, "");
    run(backend, "p443", "compress=1");
  }
}
