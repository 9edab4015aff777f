// SIKE's three operations. An untimed KEM checks every key pair, decapsulates every ciphertext, and makes the
// one that each contestant decapsulates.

#include <algorithm>
#include <cmath>

#include "bench/measure/examiner.hpp"
#include "esidh/kem.hpp"

namespace esidh::bench {
namespace {

enum KemPart : std::uint8_t { kem_keygen, kem_encaps, kem_decaps };

/// With `validates`, decapsulation first validates the key in the ciphertext.
class OwnKem final : public Implementation {
 public:
  OwnKem(Context context, bool validates)
      : context_(std::move(context)), kem_(context_), validates_(validates) {}
  OwnKem(const OwnKem&) = delete;
  OwnKem& operator=(const OwnKem&) = delete;

  void compute(std::size_t part, Call& call) override {
    const auto copy = [](const Secret& secret) {
      return Bytes(secret.bytes().begin(), secret.bytes().end());
    };
    if (part == kem_keygen) {
      const Kem::KeyPair keys = kem_.keygen();
      call.outputs = {keys.public_key, copy(keys.secret_key)};
    } else if (part == kem_encaps) {
      const Kem::Encapsulation sent = kem_.encapsulate(call.inputs[0]);
      call.outputs = {sent.ciphertext, copy(sent.shared)};
    } else {
      if (validates_)
        context_.validate(Role::alice, std::span(call.inputs[0]).first(kem_.sizes().public_key));
      call.outputs = {copy(kem_.decapsulate(call.inputs[1], call.inputs[0]))};
    }
  }
  [[nodiscard]] const Context* context() const override { return &context_; }

  /// Whether the secret key is consistent, and holds this public key.
  bool accepts_keys(const Bytes& public_key, const Bytes& secret_key) {
    try {
      kem_.validate_secret_key(secret_key);
    } catch (const Error&) {
      return false;
    }
    return std::ranges::equal(public_key, std::span(secret_key).last(kem_.sizes().public_key));
  }

 private:
  Context context_;
  Kem kem_;
  bool validates_;
};

class KemExaminer final : public Examiner {
 public:
  explicit KemExaminer(Context context) : reference_(std::move(context), false) {}

  [[nodiscard]] std::unique_ptr<Implementation> open_ours(const Contestant& who, const Options& options,
                                                          const Workbench& workbench) const override {
    return std::make_unique<OwnKem>(Context(reference_.context()->parameters(), options, workbench),
                                    who.validates);
  }

  /// PQCrypto-SIDH validates the key in a ciphertext if it is built with PK_VALIDATION. The shared secret is
  /// the same either way, so this goes by whether an invalid key ends a decapsulation early.
  void meet(Implementation& peer, Contestant& who) override {
    renew();
    // Bob's own key is well formed, but its points have the wrong order for a ciphertext.
    std::array tried{calls_[kem_decaps], calls_[kem_decaps]};
    std::ranges::copy(calls_[kem_keygen].outputs[0], tried[1].inputs[0].begin());
    std::array least{Seconds(HUGE_VAL), Seconds(HUGE_VAL)};
    for (int trial = 0; trial < 18; ++trial) {
      const auto start = Clock::now();
      peer.compute(kem_decaps, tried.at(trial % 2));
      least.at(trial % 2) = std::min<Seconds>(least.at(trial % 2), Clock::now() - start);
    }
    // Validation alone is about a sixth of a decapsulation. Without it, at least the agreement runs: a half.
    who.validates = least[1] < 0.3 * least[0];
  }

  void renew() override {
    const std::vector<Bytes> keys = reference_.answer(kem_keygen, {});
    const std::vector<Bytes> sent = reference_.answer(kem_encaps, {{keys[0]}});
    calls_ = {{{}, keys}, {{keys[0]}, sent}, {{sent[0], keys[1]}, {sent[1]}}};
  }

  std::vector<Call> ask(const Contestant& /*who*/, Implementation& /*code*/) override { return calls_; }

  bool accepts(const Contestant& /*who*/, std::size_t part, const Call& asked,
               const std::vector<Bytes>& outputs) override {
    if (part == kem_keygen) return reference_.accepts_keys(outputs[0], outputs[1]);
    if (part == kem_decaps) return outputs == asked.outputs;
    return reference_.answer(kem_decaps, {{outputs[0], calls_[kem_keygen].outputs[1]}})[0] == outputs[1];
  }

 private:
  OwnKem reference_;
  std::vector<Call> calls_;
};

}  // namespace

std::shared_ptr<Examiner> kem_examiner(const Parameters& set, const Options& reference) {
  return std::make_shared<KemExaminer>(Context(set, reference));
}

bool passes_kem_trial(const Parameters& set, Implementation& peer) {
  const Kem::Sizes sizes = Kem::sizes_for(set);
  const auto keys = peer.answer(kem_keygen, {{}, {Bytes(sizes.public_key), Bytes(sizes.secret_key)}});
  return OwnKem(Context(set, reference_options({})), false).accepts_keys(keys[0], keys[1]);
}

}  // namespace esidh::bench
