#include "esidh/context.hpp"

#include <algorithm>
#include <deque>

#include "esidh/detail/builtin_costs.hpp"
#include "esidh/detail/compression.hpp"
#include "esidh/detail/ecdh_curve.hpp"
#include "esidh/detail/errors.hpp"
#include "esidh/detail/exchange_plan.hpp"
#include "esidh/detail/machine.hpp"
#include "esidh/detail/parameter_file.hpp"
#include "esidh/detail/party.hpp"
#include "esidh/detail/plan_runner.hpp"
#include "esidh/detail/validator.hpp"

namespace esidh {
namespace {

using detail::fail_input;
using detail::party_of;
using strategies::PhaseKind;
using Input = std::span<const std::uint8_t>;
using Output = std::span<std::uint8_t>;

void require_size(std::size_t given, std::size_t needed, std::string_view what) {
  if (given != needed) fail_input("the buffer for the {} has {} bytes; give one of {}", what, given, needed);
}

}  // namespace

struct __attribute__((visibility("hidden"))) Context::State {
  State(const Parameters& given, const Options& asked)
      : parameters(given),
        set(detail::LoadedParameters::of(parameters)),
        options(asked),
        cores_asked(detail::cores_for(asked)),
        backend_asked(detail::usable_backend(asked.backend)),
        team(cores_asked, asked.oversubscribe),
        operations(detail::shape_of(parameters, asked.model, asked.compress), backend_asked),
        parties(detail::Party::both(set, operations.field())),
        multiplier(operations.field()),
        validator(set, multiplier) {
    const strategies::CostModel costs = detail::builtin_costs(operations);
    const detail::ExchangePlanner planner(operations.shape(), costs, options.schedule);
    options.cores = smallest_team = team.size();
    options.backend = operations.backend();
    options.variant = planner.choose_variant(options.variant, options.cores);
    for (const detail::Phase& phase : detail::phases) {
      const auto plan_for = [&](int cores) { return planner.plan(phase, options.variant, cores); };
      detail::PlanRunner& runner = runners.emplace_back(plan_for, options.cores, costs, operations);
      if (phase.kind != PhaseKind::keygen) continue;
      runner.for_each_plan(
          [&](detail::BoundPlan& plan) { plan.load_fixed(parties.at(party_of(phase.role)).bases); });
    }
    if (options.compress) compression.emplace(set, field(), multiplier);
    if (const auto& given_curve = set.description().ecdh) {
      ecdh_curve.emplace(field(), *given_curve);
      const detail::Phase alone{Role::alice, PhaseKind::ecdh, "ecdh"};
      runners.emplace_back([&](int cores) { return planner.plan(alone, options.variant, cores); }, 1, costs,
                           operations);
    }
  }

  [[nodiscard]] const core::Field& field() const { return operations.field(); }
  [[nodiscard]] detail::Party& party(Role role) { return parties.at(party_of(role)); }
  /// What a hybrid adds to the end of a key and of a shared secret.
  [[nodiscard]] std::size_t ecdh_size() const { return ecdh_curve ? field().bytes() : 0; }
  [[nodiscard]] std::size_t plain_size() const {
    return 2 * detail::public_key_elements * field().bytes() + ecdh_size();
  }
  [[nodiscard]] std::size_t key_size(Role owner) const {
    return options.compress ? compression.value().key_size(owner) + ecdh_size() : plain_size();
  }

  /// Checks a key's length, and splits off the x of ECDH.
  [[nodiscard]] std::pair<Input, std::optional<core::Fp>> split(Role owner, Input key,
                                                                std::size_t size) const {
    detail::require_key_length(owner, key.size(), size);
    if (!ecdh_curve) return {key, std::nullopt};
    return {key.first(size - ecdh_size()), ecdh_curve->read_key(key.last(ecdh_size()))};
  }

  /// Runs a phase on the party's loaded secret. `ecdh_x` defaults to the base point.
  void run(detail::PlanRunner& runner, detail::Party& party, const detail::PublicKey* peer,
           const std::optional<core::Fp>& ecdh_x, Output out) {
    const auto load = [&](detail::BoundPlan& plan) {
      if (peer != nullptr) plan.load_peer(peer->curve, peer->basis);
      if (ecdh_curve) plan.load_ecdh(ecdh_curve->a(), ecdh_x.value_or(ecdh_curve->base_x()));
      plan.load_secret(party);
    };
    threads_used = runner.run(team, load, [&](const detail::BoundPlan& plan) {
      const Output own = out.first(out.size() - ecdh_size());
      if (!own.empty())
        field().encode(own.data(), plan.output(0), static_cast<int>(own.size() / field().bytes()));
      if (ecdh_curve) field().encode(&out[own.size()], plan.output(own.empty() ? 0 : 1), 1);
    });
    party.clear();
  }

  void run(Role role, const detail::PublicKey* peer, const std::optional<core::Fp>& ecdh_x, Output out) {
    const PhaseKind kind = peer == nullptr ? PhaseKind::keygen : PhaseKind::agreement;
    run(runners[detail::phase_index(role, kind)], party(role), peer, ecdh_x, out);
    smallest_team = std::min(smallest_team, threads_used);
  }

  void validate(const detail::PublicKey& key) {
    threads_used = validator.validate(key, team);
    validated_base_field_curve = is_over_base_field_var(key);
  }

  /// Of a valid key.
  void compress(Role owner, Input plain, Output out) {
    const detail::PublicKey key(field(), owner, plain.first(plain.size() - ecdh_size()));
    compression.value().compress_var(out.first(out.size() - ecdh_size()), key, team);
    std::ranges::copy(plain.last(ecdh_size()), out.last(ecdh_size()).begin());
  }

  Parameters parameters;
  const core::ParameterSet& set;
  Options options;
  int cores_asked;
  Backend backend_asked;
  parallel::Team team;
  detail::Operations operations;
  std::array<detail::Party, 2> parties;
  core::Multiplier multiplier;
  detail::Validator validator;
  std::optional<detail::Compression> compression;
  std::optional<detail::EcdhCurve> ecdh_curve;
  std::deque<detail::PlanRunner> runners;  ///< The four phases, then a hybrid's ECDH alone.
  bool validated_base_field_curve = false;
  int threads_used = 0;
  int smallest_team = 0;
};

Context::Context(const Parameters& parameters, const Options& options)
    : state_(std::make_unique<State>(parameters, options)) {}
Context::Context(Context&&) noexcept = default;
Context& Context::operator=(Context&&) noexcept = default;
Context::~Context() = default;

const Parameters& Context::parameters() const { return state_->parameters; }
const Options& Context::options() const { return state_->options; }
int Context::threads_used() const { return state_->threads_used; }

std::vector<std::string> Context::notices() const {
  std::vector<std::string> lines;
  const int planned = options().cores;
  if (planned < state_->cores_asked) {
    lines.push_back(fmt::format(
        "the team is smaller than asked: {} of {} threads, as this process may use no more cores or threads",
        planned, state_->cores_asked));
  }
  if (state_->smallest_team < planned) {
    lines.push_back(fmt::format("the team was smaller than planned: {} of {} threads, as OpenMP gave no more",
                                state_->smallest_team, planned));
  }
  if (options().backend != state_->backend_asked) {
    lines.emplace_back("the system refuses executable memory, so the slower portable back end is in use");
  }
  if (state_->validated_base_field_curve) {
    lines.emplace_back(
        "the validated key's j-invariant lies in Fp, which CLN16 refuses; a secret such as 0 gives that");
  }
  return lines;
}

std::size_t Context::secret_size(Role role) const { return state_->party(role).secret_size(); }
std::size_t Context::public_key_size(Role owner) const { return state_->key_size(owner); }
std::size_t Context::shared_size() const { return 2 * state_->field().bytes() + state_->ecdh_size(); }
std::size_t Context::ecdh_secret_size() const {
  return secret_size(Role::alice) - state_->party(Role::alice).sidh_size();
}

Secret Context::random_secret(Role role) const { return state_->party(role).random_secret(); }

Bytes Context::keygen(Role role, const Secret& secret) {
  Bytes public_key(public_key_size(role));
  keygen(role, secret.bytes(), public_key);
  return public_key;
}

Bytes Context::derive(Role role, const Secret& secret, std::span<const std::uint8_t> peer_key) {
  Bytes shared(shared_size());
  derive(role, secret.bytes(), peer_key, shared);
  return shared;
}

void Context::keygen(Role role, std::span<const std::uint8_t> secret, std::span<std::uint8_t> public_key) {
  require_size(public_key.size(), public_key_size(role), "public key");
  Bytes plain(options().compress ? state_->plain_size() : 0);
  state_->party(role).load(secret);
  state_->run(role, nullptr, std::nullopt, options().compress ? Output(plain) : public_key);
  if (options().compress) state_->compress(role, plain, public_key);
}

void Context::derive(Role role, std::span<const std::uint8_t> secret, std::span<const std::uint8_t> peer_key,
                     std::span<std::uint8_t> shared) {
  require_size(shared.size(), shared_size(), "shared secret");
  const Role owner = detail::peer_of(role);
  const auto [bytes, ecdh_x] = state_->split(owner, peer_key, public_key_size(owner));
  if (options().compress) {
    const auto [key, fraction] = state_->compression.value().unpack_var(owner, bytes, state_->team);
    state_->party(role).load(secret, &fraction);
    return state_->run(role, &key, ecdh_x, shared);
  }
  const detail::PublicKey key(state_->field(), owner, bytes);
  state_->party(role).load(secret);
  state_->run(role, &key, ecdh_x, shared);
}

void Context::validate(Role owner, std::span<const std::uint8_t> public_key) {
  state_->validated_base_field_curve = false;
  const Input bytes = state_->split(owner, public_key, public_key_size(owner)).first;
  state_->validate(options().compress ? state_->compression.value().stand_in_var(owner, bytes, state_->team)
                                      : detail::PublicKey(state_->field(), owner, bytes));
}

std::size_t Context::uncompressed_key_size() const { return state_->plain_size(); }

Bytes Context::compress(Role owner, std::span<const std::uint8_t> public_key) {
  if (!options().compress) fail_input("this context has uncompressed keys; open it with the option compress");
  state_->validated_base_field_curve = false;
  state_->validate({state_->field(), owner, state_->split(owner, public_key, uncompressed_key_size()).first});
  Bytes compressed(public_key_size(owner));
  state_->compress(owner, public_key, compressed);
  return compressed;
}

Bytes Context::ecdh(const Secret& secret, std::optional<std::span<const std::uint8_t>> peer_key) {
  if (!state_->ecdh_curve)
    fail_input("{} has no curve for ECDH; choose a hybrid set, such as p751-bigmont", parameters().name());
  const auto x = peer_key ? std::optional(state_->ecdh_curve->read_key(*peer_key)) : std::nullopt;
  detail::Party& party = state_->party(Role::alice);
  Bytes result(state_->ecdh_size());
  party.load_ecdh(secret.bytes());
  state_->run(state_->runners.back(), party, nullptr, x, result);
  return result;
}

}  // namespace esidh
