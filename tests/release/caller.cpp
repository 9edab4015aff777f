// A program that was written against the first release, and makes each of its C++ calls. It is never adapted
// to a later one. Run it in tests/formats/1.

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdlib>
#include <esidh/esidh.hpp>
#include <fstream>
#include <iomanip>
#include <iostream>

namespace {

using esidh::Backend;
using esidh::Bytes;
using esidh::Context;
using esidh::Model;
using esidh::Options;
using esidh::Parameters;
using esidh::Role;
using esidh::Schedule;
using esidh::Secret;
using esidh::Variant;

static_assert(Options::max_cores >= 64 && esidh::IsogenyChain::max_points >= 256);

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__)

void check(bool holds, const char* what) {
  if (holds) return;
  std::cerr << "this no longer holds: " << what << '\n';
  std::exit(1);
}

template <class Call>
bool fails_as(esidh::Error::Kind kind, Call call) {
  try {
    call();
  } catch (const esidh::Error& error) {
    return error.kind() == kind;
  }
  return false;
}

Bytes read_key(const char* name) {
  std::ifstream file(name);
  Bytes bytes;
  for (std::string digits; file >> std::setw(2) >> digits;) bytes.push_back(std::stoi(digits, nullptr, 16));
  return bytes;
}

void names() {
  Options options = Options::parse("variant=crt schedule=per-curve backend=portable model=hybrid");
  options.set("oversubscribe", "1");
  CHECK(to_string(options.variant) == "crt" && to_string(options.schedule) == "per-curve" &&
        to_string(options.backend) == "portable" && to_string(options.model) == "hybrid");
  CHECK(options.cores == 0 && options.oversubscribe && !options.compress);
  CHECK(to_string(esidh::parse_role("BOB")) == "bob");

  const Parameters set = Parameters::from_json(Parameters::load("P443").to_json());
  CHECK(set.name() == "p443" && set.prime() == "2^222*3^73*5^45-1" && set.prime_bits() == 443);
  CHECK(set.degree(Role::bob) == "3^73*5^45");
  CHECK(set.variants() == std::vector{Variant::naive, Variant::parallel, Variant::crt});
  CHECK(Parameters::builtin_names().front() == "p434");
  CHECK(fails_as(esidh::Error::Kind::bad_input, [] { Parameters::load("no-such-set"); }));
}

/// PARI/GP gives j = 319 for the secrets 11 and 2 of the toy set.
void exchange() {
  Context context(Parameters::load("parameters.json"),
                  {Variant::sidh, 1, Schedule::graph, Backend::automatic, false, Model::edwards, false});
  const Secret alice = Secret::parse_var("0xb");
  const Secret bob(Bytes{2});
  const Bytes expected{0x3f, 0x01, 0, 0};
  const Bytes key = context.keygen(Role::bob, bob);
  context.validate(Role::bob, key);
  CHECK(context.derive(Role::alice, alice, key) == expected);
  CHECK(context.threads_used() == 1 && context.options().cores == 1 &&
        context.parameters().prime_bits() == 9);
  CHECK(context.random_secret(Role::bob).bytes().size() == context.secret_size(Role::bob));
  CHECK(fails_as(esidh::Error::Kind::refused, [&] { context.validate(Role::bob, Bytes(12)); }));

  Bytes alices_key(context.public_key_size(Role::alice));
  Bytes shared(context.shared_size());
  context.keygen(Role::alice, alice.bytes(), alices_key);
  context.derive(Role::bob, bob.bytes(), alices_key, shared);
  CHECK(shared == expected && context.notices().empty());

  // The second of Bob's secrets is out of range.
  Bytes keys(2 * context.uncompressed_key_size());
  Bytes shareds(2 * shared.size());
  const std::vector<esidh::BatchFailure> failures = context.keygen_batch(Role::bob, 2, Bytes{2, 27}, keys);
  CHECK(failures.size() == 1 && failures[0].index == 1 &&
        failures[0].error.kind() == esidh::Error::Kind::bad_input);
  CHECK(context.derive_batch(Role::alice, 2, Bytes{11, 11}, keys, shareds).size() == 1);
  CHECK(shareds == Bytes{0x3f, 0x01, 0, 0, 0, 0, 0, 0});
}

void stored_keys() {
  Context compressing(Parameters::load("p443"), {.cores = 1, .compress = true});
  CHECK(compressing.compress(Role::bob, read_key("bob.pub")) == read_key("bob.compressed"));

  Context context(Parameters::load("p443"));
  esidh::Kem kem(context);
  CHECK(esidh::Kem::supports(context.parameters()) &&
        kem.sizes() == esidh::Kem::sizes_for(context.parameters()));
  kem.validate_secret_key(read_key("kem.secret"));
  CHECK(std::ranges::equal(kem.decapsulate(read_key("kem.secret"), read_key("kem.ciphertext")).bytes(),
                           read_key("kem.shared")));
  const auto [public_key, secret_key] =
      kem.keygen([](std::span<std::uint8_t> bytes) { std::ranges::fill(bytes, 7); });
  const auto [ciphertext, sent] = kem.encapsulate(public_key);
  CHECK(secret_key.bytes()[0] == 7 &&
        std::ranges::equal(kem.decapsulate(secret_key.bytes(), ciphertext).bytes(), sent.bytes()));
}

/// The secret 1 gives the base point, whose x is 3.
void ecdh() {
  Context context(Parameters::load("parameters-hybrid.json"), {.cores = 1});
  Bytes base(94);
  base[0] = 3;
  CHECK(context.ecdh_secret_size() > 0 && context.ecdh(Secret(Bytes{1})) == base);
  CHECK(context.ecdh(Secret(Bytes{1}), base) == base);
}

/// PARI/GP gives j = 422 for this codomain, and has the second point in the kernel.
void chain() {
  const auto element = [](int real, int imaginary) {
    return Bytes{static_cast<std::uint8_t>(real), static_cast<std::uint8_t>(real >> 8),
                 static_cast<std::uint8_t>(imaginary), static_cast<std::uint8_t>(imaginary >> 8)};
  };
  esidh::IsogenyChain isogeny("431", "2^4", 2, {.cores = 1});
  const auto [curve, points, changed_model] =
      isogeny.compute_var(element(423, 329), element(410, 218), {element(15, 79), element(295, 20)});
  CHECK(points[0].size() == isogeny.element_size() && points[1].empty());
  CHECK(!changed_model && isogeny.threads_used() == 1);
  // 256 (A^2 - 3)^3 = j (A^2 - 4). A double holds these integers exactly.
  const std::complex<double> a(curve[0] + 256 * curve[1], curve[2] + 256 * curve[3]);
  const auto reduced = [](const auto& z) {
    return std::complex(std::fmod(z.real(), 431), std::fmod(z.imag(), 431));
  };
  const auto b = reduced(a * a - 3.0);
  CHECK(reduced(256.0 * b * b * b - 422.0 * (b - 1.0)) == 0.0);
}

}  // namespace

int main() {
  names();
  exchange();
  stored_keys();
  ecdh();
  chain();
}
