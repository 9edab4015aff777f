// The four phases of an exchange. A contestant must give the bytes of an untimed context.

#include <gmpxx.h>

#include <algorithm>

#include "bench/measure/examiner.hpp"
#include "bench/peers/peer_library.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"
#include "protocol/setting.hpp"

namespace esidh::bench {
namespace {

Phase keygen_of(Role role) { return role == Role::alice ? alice_keygen : bob_keygen; }

/// With a batch, an item that fails is all zeros, and so is found wrong.
class OwnExchange final : public Implementation {
 public:
  OwnExchange(Context context, int batch) : context_(std::move(context)), batch_(batch) {}

  void compute(std::size_t part, Call& call) override {
    const Role role = part == alice_keygen || part == alice_derive ? Role::alice : Role::bob;
    const auto& [in, out] = std::tie(call.inputs, call.outputs[0]);
    if (batch_ == 0)
      return part < alice_derive ? context_.keygen(role, in[0], out)
                                 : context_.derive(role, in[0], in[1], out);
    static_cast<void>(part < alice_derive ? context_.keygen_batch(role, batch_, in[0], out)
                                          : context_.derive_batch(role, batch_, in[0], in[1], out));
  }
  [[nodiscard]] const Context* context() const override { return &context_; }

 private:
  Context context_;
  std::size_t batch_;
};

/// The values of one exchange, or of several end to end.
struct Transcript {
  Bytes alice, bob, alice_key, bob_key, shared;

  /// An agreement reads the expected key, so a wrong one is never passed on. Each party must reach the shared
  /// secret by its own route.
  [[nodiscard]] std::vector<Call> calls() const {
    return {{{alice}, {alice_key}},
            {{bob}, {bob_key}},
            {{alice, bob_key}, {shared}},
            {{bob, alice_key}, {shared}}};
  }
};

/// Rounds down to a multiple.
Bytes multiple_of(int factor, const Bytes& secret) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), secret.size(), -1, 1, 0, 0, secret.data());
  value -= value % factor;
  Bytes bytes(secret.size());
  mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, value.get_mpz_t());
  return bytes;
}

/// The key that a peer gives for a small secret.
Bytes key_of(Implementation& peer, const Context& ours, Role role, std::uint8_t secret) {
  return peer.answer(keygen_of(role), {{{secret}}, {Bytes(ours.public_key_size(role))}})[0];
}

/// False too on a set that refuses this secret, or whose keys are more than a peer's three coordinates.
bool gives_our_key(Implementation& peer, Context& ours, Role role, std::uint8_t secret) {
  if (ours.public_key_size(role) !=
      (ours.parameters().prime_bits() + 7U) / 8 * 2 * protocol::public_key_elements)
    return false;
  Bytes our_key;
  try {
    our_key = ours.keygen(role, Secret(Bytes{secret}));
  } catch (const Error&) {
    return false;
  }
  return key_of(peer, ours, role, secret) == our_key;
}

class ExchangeExaminer final : public Examiner {
 public:
  explicit ExchangeExaminer(Context reference) : reference_(std::move(reference)) {}

  [[nodiscard]] std::unique_ptr<Implementation> open_ours(const Contestant& who, const Options& options,
                                                          const Workbench& workbench) const override {
    return std::make_unique<OwnExchange>(Context(reference_.parameters(), options, workbench), who.batch);
  }

  void meet(Implementation& peer, Contestant& who) override {
    bob_secret_bits_ = peer_bob_secret_bits(reference_.parameters());
    if (who.compressed) return;
    who.own_bases = !gives_our_key(peer, reference_, Role::alice, 1) &&
                    is_valid(Role::alice, key_of(peer, reference_, Role::alice, 1));
    // An eSIDH library may take Bob's two residues side by side. Zero is zero in any such layout.
    who.own_bob_layout = who.extended && gives_our_key(peer, reference_, Role::bob, 0) &&
                         !gives_our_key(peer, reference_, Role::bob, 1);
  }

  void renew() override { questions_.clear(); }

  std::vector<Call> ask(const Contestant& who, Implementation& code) override {
    Transcript all;
    for (std::size_t item = 0; item < static_cast<std::size_t>(std::max(who.batch, 1)); ++item) {
      if (item == questions_.size() && item < most_questions) questions_.push_back(fresh_question());
      for (const auto value : {&Transcript::alice, &Transcript::bob, &Transcript::alice_key,
                               &Transcript::bob_key, &Transcript::shared}) {
        const Bytes& more = questions_[item % most_questions].*value;
        (all.*value).insert((all.*value).end(), more.begin(), more.end());
      }
    }
    if (who.is_unchecked()) let_it_answer(all, who, code);
    std::vector<Call> calls = all.calls();
    if (who.own_bob_layout) accept_its_key_for_bob(calls, who, code);
    if (who.own_bases) accept_its_keys(calls, who, code);
    return calls;
  }

 private:
  Transcript fresh_question() {
    const Secret alice = reference_.random_secret(Role::alice);
    const Secret drawn = reference_.random_secret(Role::bob);
    Bytes bob(drawn.bytes().begin(), drawn.bytes().end());
    for (int bit = bob_secret_bits_; bit < 8 * std::ssize(bob); ++bit)
      bob[bit / 8] &= static_cast<std::uint8_t>(~(1U << bit % 8));
    const Bytes bob_key = reference_.keygen(Role::bob, Secret(bob));
    return {Bytes(alice.bytes().begin(), alice.bytes().end()), bob, reference_.keygen(Role::alice, alice),
            bob_key, reference_.derive(Role::alice, alice, bob_key)};
  }

  bool is_valid(Role owner, const Bytes& key) {
    try {
      reference_.validate(owner, key);
    } catch (const Error&) {
      return false;
    }
    return true;
  }

  /// Takes a key that we cannot know, if it is valid. Returns the secret that the other party derives from
  /// it.
  Bytes accept_key(Role owner, std::vector<Call>& calls, const Contestant& who, Implementation& code) {
    Call& call = calls[keygen_of(owner)];
    call.outputs = code.answer(keygen_of(owner), call);
    if (!is_valid(owner, call.outputs[0])) refuse_output(who, keygen_of(owner));
    const Role other = protocol::peer_of(owner);
    return reference_.derive(other, Secret(calls[keygen_of(other)].inputs[0]), call.outputs[0]);
  }

  /// With a layout of its own, a peer's key for Bob settles the shared secret.
  void accept_its_key_for_bob(std::vector<Call>& calls, const Contestant& who, Implementation& code) {
    calls[alice_derive].outputs = calls[bob_derive].outputs = {accept_key(Role::bob, calls, who, code)};
    calls[alice_derive].inputs[1] = calls[bob_keygen].outputs[0];
  }

  /// Two keys on a peer's own bases must give one secret in our code. Its agreements still read our keys.
  void accept_its_keys(std::vector<Call>& calls, const Contestant& who, Implementation& code) {
    const Bytes from_alices_key = accept_key(Role::alice, calls, who, code);
    if (accept_key(Role::bob, calls, who, code) != from_alices_key) refuse_output(who, bob_keygen);
  }

  /// A compressed peer answers its own question, on secrets as CLN16 has them. Its two sides must then agree,
  /// on something other than zeros.
  static void let_it_answer(Transcript& question, const Contestant& who, Implementation& code) {
    const auto answer = [&](Phase phase) { return code.answer(phase, question.calls()[phase])[0]; };
    question.alice = multiple_of(2, question.alice);
    question.bob = multiple_of(3, question.bob);
    question.alice_key = question.bob_key = Bytes(peer_buffer_size);
    question.alice_key = answer(alice_keygen);
    question.bob_key = answer(bob_keygen);
    question.shared = answer(alice_derive);
    if (question.shared == Bytes(question.shared.size())) refuse_output(who, alice_derive);
  }

  Context reference_;
  int bob_secret_bits_ = std::numeric_limits<int>::max();
  std::vector<Transcript> questions_;
};

}  // namespace

std::shared_ptr<Examiner> exchange_examiner(const Parameters& set, const Options& reference) {
  return std::make_shared<ExchangeExaminer>(Context(set, reference));
}

bool passes_exchange_trial(const Parameters& set, Implementation& peer) {
  Context ours(set, reference_options({}));
  return gives_our_key(peer, ours, Role::alice, 1);
}

int peer_bob_secret_bits(const Parameters& set) {
  const core::Factored degree = {protocol::set_of(set).degree(core::ParameterSet::bob)};
  return core::bit_length(degree.value()) - 1;
}

}  // namespace esidh::bench
