// SQIsign's elements are opaque, and their size depends on its prime and its build. So we ask its own encoder
// and decoder for the sizes and the prime, and know only the order of the members in its structures.

#include "bench/peers/sqisign_peer.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "bench/peers/peer_library.hpp"
#include "core/curves/group_law.hpp"
#include "core/torsion/parameter_set.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

struct SqisignCalls {
  std::uint32_t (*eval_even)(void* codomain, void* isogeny, void* points, unsigned count);
  void (*normalize_curve)(void* curve);
  std::uint32_t (*decode)(void* element, const void* bytes);  ///< It gives 0 for a part that is not below p.
  void (*encode)(void* bytes, const void* element);
};

SqisignCalls find_sqisign_calls(void* library, const std::string& path, const std::string& prefix) {
  const auto require = [&](const char* name, auto& function) {
    if (!find_symbol(library, prefix + name, function))
      support::fail_input("peer {} lacks {}{}; build it from SQIsign's tag nist-v2", path, prefix, name);
  };
  SqisignCalls calls{};
  require("ec_eval_even", calls.eval_even);
  require("ec_curve_normalize_A24", calls.normalize_curve);
  require("fp2_decode", calls.decode);
  require("fp2_encode", calls.encode);
  return calls;
}

/// One build of SQIsign, and how it holds an element of Fp2.
struct SqisignBuild {
  std::string path;
  std::string prefix;
  SqisignCalls calls;
  std::size_t element_size = 0;  ///< This is in memory.
  std::size_t part_size = 0;     ///< This is of an encoded element of Fp.
};

/// Finds the sizes from how far zero overwrites a filled buffer, and the prime as the least integer that the
/// decoder refuses. Gives that prime, or 0 if the encoder and the decoder make no sense.
mpz_class probe_field(SqisignBuild& build) {
  static constexpr unsigned char filler = 0xa5;
  const auto written = [](const PeerBuffer& buffer) -> std::size_t {
    return buffer.rend() - std::find_if(buffer.rbegin(), buffer.rend(), [](auto b) { return b != filler; });
  };
  alignas(64) PeerBuffer bytes{};
  alignas(64) PeerBuffer element{};
  element.fill(filler);
  if (build.calls.decode(element.data(), bytes.data()) == 0) return 0;
  bytes.fill(filler);
  build.calls.encode(bytes.data(), element.data());
  build.element_size = written(element);
  build.part_size = written(bytes) / 2;
  if (build.element_size == 0 || build.element_size % sizeof(core::Limb) != 0) return 0;

  mpz_class largest = 0;
  for (int bit = 8 * static_cast<int>(build.part_size) - 1; bit >= 0; --bit) {
    const mpz_class candidate = largest + core::two_to(bit);
    bytes.fill(0);
    mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, candidate.get_mpz_t());
    if (build.calls.decode(element.data(), bytes.data()) != 0) largest = candidate;
  }
  return largest % 4 == 2 ? mpz_class(largest + 1) : 0;
}

/// Code that calls one build. A point is X and Z. A curve is A, C, the point (A + 2C : 4C) and a flag that is
/// padded to a word.
class SqisignCode : public Implementation {
 public:
  SqisignCode(SqisignBuild build, const core::Field& field)
      : build_(std::move(build)), field_(field), words_(build_.element_size / sizeof(core::Limb)) {}

 protected:
  [[nodiscard]] std::size_t curve_words() const { return 4 * words_ + 1; }

  /// SQIsign would otherwise spend an inversion on the curve inside the timed call.
  void write_curve(core::Limb* out, const Bytes& a) const {
    write_fraction(out, a);
    build_.calls.normalize_curve(out);
  }

  /// Zeros follow each structure, so that a build with longer ones gives a wrong answer and does no harm.
  static constexpr std::size_t spare_words = peer_buffer_size / sizeof(core::Limb);

  /// Writes (x : 1), or (1 : 0) for no bytes.
  void write_fraction(core::Limb* out, const Bytes& x) const {
    PeerBuffer bytes{1};
    build_.calls.decode(x.empty() ? out : out + words_, bytes.data());
    if (x.empty()) return;
    for (std::size_t part = 0; part < 2; ++part)
      std::copy_n(&x[part * field_.bytes()], field_.bytes(), &bytes[part * build_.part_size]);
    build_.calls.decode(out, bytes.data());
  }

  [[nodiscard]] core::Fp2 read_element(const core::Limb* in) const {
    PeerBuffer bytes{};
    build_.calls.encode(bytes.data(), in);
    core::Gaussian parts;
    mpz_import(parts.real.get_mpz_t(), build_.part_size, -1, 1, 0, 0, bytes.data());
    mpz_import(parts.imaginary.get_mpz_t(), build_.part_size, -1, 1, 0, 0, &bytes[build_.part_size]);
    return core::fp2_var(field_, parts);
  }

  /// Reads (X : Z) as X/Z, or as no bytes if Z is zero.
  [[nodiscard]] Bytes read_fraction(const core::Limb* in) const {
    const core::Fp2 z = read_element(in + words_);
    return z.is_zero_var() ? Bytes() : written(read_element(in) * inverse(z));
  }

  SqisignBuild build_;
  const core::Field& field_;
  std::size_t words_;  ///< These are the words of one element.
};

/// An isogeny is its domain, the generator of its kernel and its length.
class SqisignPeer final : public SqisignCode {
 public:
  SqisignPeer(const SqisignBuild& build, const core::Field& field, unsigned length)
      : SqisignCode(build, field), length_(length) {}

  void load(const Call& call) override {
    isogeny_.assign(curve_words() + 2 * words_ + spare_words, 0);
    write_curve(isogeny_.data(), call.inputs[0]);
    write_fraction(&isogeny_[curve_words()], call.inputs[1]);
    std::memcpy(&isogeny_[curve_words() + 2 * words_], &length_, sizeof length_);

    count_ = call.inputs.size() - 2;
    points_.assign(2 * words_ * count_, 0);
    for (std::size_t i = 0; i < count_; ++i) write_fraction(&points_[2 * words_ * i], call.inputs[i + 2]);
    images_.assign(points_.size() + spare_words, 0);
    codomain_.assign(curve_words() + spare_words, 0);
  }

  void compute(std::size_t /*part*/, Call& /*call*/) override {
    // The call replaces the points by their images.
    std::ranges::copy(points_, images_.begin());
    require_peer_success(build_.path, static_cast<int>(build_.calls.eval_even(
                                          codomain_.data(), isogeny_.data(), images_.data(), count_)));
  }

  void store(Call& call) const override {
    call.outputs = {read_fraction(codomain_.data())};
    for (std::size_t i = 0; i < count_; ++i) call.outputs.push_back(read_fraction(&images_[2 * words_ * i]));
  }

 private:
  unsigned length_;
  unsigned count_ = 0;
  std::vector<core::Limb> isogeny_;
  std::vector<core::Limb> points_;
  std::vector<core::Limb> images_;
  std::vector<core::Limb> codomain_;
};

/// A product is two curves, and a pair two points. A kernel is its two generators and their difference.
class SqisignProductPeer final : public SqisignCode {
 public:
  using Chain = int (*)(unsigned length, void* domain, const void* kernel, bool extra_torsion, void* codomain,
                        void* pairs, std::size_t count);

  SqisignProductPeer(const SqisignBuild& build, const core::Field& field, Chain chain,
                     protocol::ChainSetting setting)
      : SqisignCode(build, field), chain_(chain), setting_(std::move(setting)) {}

  void load(const Call& call) override {
    const auto element = [&](std::size_t index) { return read_var(field_, call.inputs[index]).value(); };
    domain_.assign(2 * curve_words() + spare_words, 0);
    codomain_ = domain_;
    kernel_.assign(12 * words_ + spare_words, 0);
    pairs_.assign(4 * words_ * setting_.points, 0);
    for (std::size_t i = 0; i < 2; ++i) {
      write_curve(&domain_[i * curve_words()], call.inputs[i]);
      const core::GroupLaw law{one(field_), element(i), one(field_)};
      const auto [x, z] = law.difference_var({element(2 + 2 * i), element(3 + 2 * i)},
                                             {element(6 + 2 * i), element(7 + 2 * i)});
      write_fraction(&kernel_[(8 + 2 * i) * words_], written(x * inverse_var(z)));
    }
    for (std::size_t i = 0; 2 + 2 * i < call.inputs.size(); ++i)
      write_fraction(i < 4 ? &kernel_[2 * i * words_] : &pairs_[2 * (i - 4) * words_],
                     call.inputs[2 + 2 * i]);
    images_.assign(pairs_.size() + spare_words, 0);
  }

  void compute(std::size_t /*part*/, Call& /*call*/) override {
    std::ranges::copy(pairs_, images_.begin());
    if (chain_(setting_.parts[0].exponent, domain_.data(), kernel_.data(), setting_.shape.extra_torsion,
               codomain_.data(), images_.data(), setting_.points) == 0)
      support::refuse("peer {} failed on a sound kernel; build it from SQIsign's tag nist-v2", build_.path);
  }

  void store(Call& call) const override {
    call.outputs.clear();
    for (std::size_t factor = 0; factor < 2; ++factor) {
      call.outputs.push_back(read_fraction(&codomain_[factor * curve_words()]));
      for (std::size_t i = 2 * factor * words_; i < pairs_.size(); i += 4 * words_)
        call.outputs.push_back(read_fraction(&images_[i]));
    }
  }

 private:
  Chain chain_;
  protocol::ChainSetting setting_;
  std::vector<core::Limb> domain_;
  std::vector<core::Limb> kernel_;
  std::vector<core::Limb> pairs_;
  std::vector<core::Limb> images_;
  std::vector<core::Limb> codomain_;
};

/// One library may hold several security levels, each with a prefix of its own.
std::optional<SqisignBuild> find_build(void* library, const std::string& path, const core::Field& field,
                                       const std::string& function) {
  std::vector<std::string> other_primes;
  for (const std::string& prefix : symbol_prefixes(library, function)) {
    SqisignBuild build{path, prefix, find_sqisign_calls(library, path, prefix)};
    const mpz_class prime = probe_field(build);
    if (prime == 0) {
      support::refuse("peer {} shows no prime through its fp2_decode; build it from SQIsign's tag nist-v2",
                      path);
    }
    if (prime == field.prime()) return build;
    other_primes.push_back(core::prime_expression(prime));
  }
  if (other_primes.empty()) return std::nullopt;
  support::fail_input("peer {} is SQIsign for the prime {}, not {}; give --prime its prime, or another build",
                      path, fmt::join(other_primes, " or "), core::prime_expression(field.prime()));
}

}  // namespace

std::unique_ptr<Implementation> open_sqisign_peer(void* library, const std::string& path,
                                                  const core::Field& field, const mpz_class& degree) {
  const std::optional<SqisignBuild> build = find_build(library, path, field, "ec_eval_even");
  if (!build) return nullptr;
  if (mpz_popcount(degree.get_mpz_t()) != 1) {
    support::fail_input("peer {} is SQIsign, whose degrees are powers of 2; give one such as --degree 2^{}",
                        path, mpz_scan1(mpz_class(field.prime() + 1).get_mpz_t(), 0));
  }
  return std::make_unique<SqisignPeer>(*build, field, core::bit_length(degree) - 1);
}

std::unique_ptr<Implementation> open_sqisign_product_peer(void* library, const std::string& path,
                                                          const core::Field& field,
                                                          const protocol::ChainSetting& chain) {
  const std::string name = "theta_chain_compute_and_eval";
  const std::optional<SqisignBuild> build = find_build(library, path, field, name);
  SqisignProductPeer::Chain function = nullptr;
  if (!build || !find_symbol(library, build->prefix + name, function)) return nullptr;
  return std::make_unique<SqisignProductPeer>(*build, field, function, chain);
}

}  // namespace esidh::bench
