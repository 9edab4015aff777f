#include "esidh/context.hpp"

#include <algorithm>
#include <optional>

#include "core/curves/code_pages.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "engine/plan_runner.hpp"
#include "esidh/exchange/batch_runner.hpp"
#include "esidh/exchange/resources.hpp"
#include "esidh/exchange/teams.hpp"
#include "esidh/keys/party.hpp"
#include "esidh/keys/validator.hpp"
#include "parallel/preparation.hpp"
#include "parallel/topology.hpp"
#include "protocol/exchange_plan.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh {
namespace {

using protocol::party_of;
using protocol::PhaseKind;
using support::fail_input;
using Input = std::span<const std::uint8_t>;
using Output = std::span<std::uint8_t>;

void require_size(std::size_t given, std::size_t needed, std::string_view what) {
  if (given != needed)
    fail_input("the buffer for the {} has {}; give one of {}", what, support::counted(given, "byte"), needed);
}

template <class Byte>
detail::BatchRunner::Items<Byte> items_of(std::span<Byte> bytes, std::size_t count, std::string_view what) {
  if (count > 0 && bytes.size() % count != 0)
    fail_input("the {} bytes of {} are not {} equal items; check the count", bytes.size(), what, count);
  return {bytes, count > 0 ? bytes.size() / count : 0};
}

protocol::Setting setting_for(const Parameters& parameters, const Options& options) {
  protocol::Setting setting = protocol::setting_of(parameters, options.model, options.compress);
  setting.validates = options.validate;
  return setting;
}

}  // namespace

struct __attribute__((visibility("hidden"))) Context::State {
  State(const Parameters& given, const Options& asked, Workbench own)
      : parameters(given),
        set(protocol::set_of(parameters)),
        options(asked),
        workbench(std::move(own)),
        overrides(protocol::Overrides::inside(workbench)),
        batch_team(detail::cores_for(asked), asked.oversubscribe, detail::falls_back(asked, overrides)),
        operations(setting_for(parameters, asked), asked.backend),
        planner(operations.setting(), overrides.costs_of(operations, asked.model).model, asked.schedule,
                strategies::context_effort, overrides),
        team(detail::team_for(asked, overrides, planner.planners_for(asked.variant, batch_team.size()))),
        parties{{{set, Role::alice}, {set, Role::bob}}},
        bases(protocol::fixed_bases_of(set, operations.field())),
        validators{{{operations.setting(), Role::alice, operations.field(), multiplier, team.size()},
                    {operations.setting(), Role::bob, operations.field(), multiplier, team.size()}}},
        codec(set, operations.field(), asked.compress ? &multiplier : nullptr),
        variant_asked(asked.variant) {
    core::settle_code(operations.field());
    options.cores = team.size();
    options.fallback = detail::falls_back(asked, overrides);
    options.backend = operations.backend();
    const int planning_threads = team.size() > 1 ? std::min(team.size(), parallel::available_cores()) : 1;
    const std::vector<strategies::Planner*> planners = planner.planners_for(options.variant, team.size());
    parallel::prepare_each(planners.size(), planning_threads,
                           [&](std::size_t i) { planners[i]->search_up_to(team.size()); });
    options.variant = planner.choose_variant(options.variant, options.cores);
    parallel::prepare_each(runners.size(), planning_threads, [&](std::size_t i) {
      const protocol::Phase& phase = protocol::phases.at(i);
      runners.at(i).emplace(planner.planner(phase, options.variant), team, operations, fixed_bases(phase));
    });
    if (codec.ecdh_size() > 0) {
      ecdh_runner.emplace(planner.planner({Role::alice, PhaseKind::ecdh, "ecdh"}, options.variant),
                          parallel::Team(1, false), operations);
    }
  }

  [[nodiscard]] detail::Party& party(Role role) { return parties.at(party_of(role)); }

  /// It checks the keys that this role reads, unless the options turn that off.
  [[nodiscard]] detail::Validator* validator_for(Role role) {
    return options.validate ? &validators.at(party_of(protocol::peer_of(role))) : nullptr;
  }

  [[nodiscard]] detail::Codec::Peer read_peer(Role role, Input key) {
    return codec.read_peer(protocol::peer_of(role), key, team, validator_for(role));
  }

  void confirm_peer(Role role, Input key, const engine::Run& agreement) {
    codec.confirm_peer(protocol::peer_of(role), key, team, validator_for(role), agreement);
  }

  [[nodiscard]] engine::FixedBases* fixed_bases(const protocol::Phase& phase) {
    return phase.kind == PhaseKind::keygen ? &bases.at(party_of(phase.role)) : nullptr;
  }

  /// Each item of a batch runs on one core, whatever the size of the team.
  [[nodiscard]] Variant batch_variant() { return planner.choose_variant(variant_asked, 1); }

  [[nodiscard]] detail::BatchRunner::Plans batch_plans(const protocol::Phase& phase) {
    detail::BatchRunner::Plans plans{planner.plan(phase, batch_variant(), 1), {}};
    if (!operations.field().form().in_lanes()) return plans;
    if (!batch_operations) {
      batch_operations.emplace(operations.setting(), operations.backend(), /*batches=*/true);
      core::settle_code(batch_operations->field());
    }
    // The caller may have forbidden new executable memory since the opening.
    if (batch_operations->fell_back()) return plans;
    plans.for_several = &*batch_operations;
    protocol::Overrides unpacked = overrides;
    unpacked.without.insert(strategies::Device::packs);
    strategies::CostModel costs = overrides.costs ? overrides.costs_of(operations, options.model).model
                                                  : engine::builtin_costs(*batch_operations);
    costs.set(strategies::Op::comb_merge, 0, 0);  // A batch has no idle lane for the branches of a comb.
    plans.unpacked = protocol::ExchangePlanner(operations.setting(), std::move(costs), options.schedule,
                                               strategies::context_effort, unpacked)
                         .plan(phase, batch_variant(), 1);
    return plans;
  }

  [[nodiscard]] engine::PlanRunner& runner(Role role, PhaseKind kind) {
    return runners.at(protocol::phase_index(role, kind)).value();
  }

  void require_stack() const { detail::require_stack_for(set.prime()); }

  [[nodiscard]] engine::Run run(Role role, PhaseKind kind, const engine::Inputs& inputs) {
    engine::Run done = runner(role, kind).run(team, inputs);
    threads_used = done.threads;
    return done;
  }

  std::vector<BatchFailure> run_batch(Role role, PhaseKind kind, std::size_t count, Input secrets,
                                      Input peer_keys, Output out) {
    require_stack();
    const auto results = items_of(out, count, "the results");
    if (count > 0)
      require_size(results.size, kind == PhaseKind::keygen ? codec.key_size(role) : codec.shared_size(),
                   "result of an item");
    const std::size_t index = protocol::phase_index(role, kind);
    std::optional<detail::BatchRunner>& batch = batch_runners.at(index);
    if (!batch) {
      const protocol::Phase& phase = protocol::phases.at(index);
      batch.emplace(phase, batch_plans(phase), set, operations, fixed_bases(phase), codec,
                    kind == PhaseKind::keygen ? nullptr : validator_for(role), batch_team.size());
    }
    std::vector<BatchFailure> failures;
    threads_used = batch->run(batch_team, count, items_of(secrets, count, "the secrets"),
                              items_of(peer_keys, count, "the keys"), results, failures);
    return failures;
  }

  void validate(const detail::PublicKey& key) {
    threads_used = validators.at(party_of(key.owner)).validate_var(key, team);
    validated_base_field_curve = is_over_base_field_var(key);
  }

  Parameters parameters;
  const core::ParameterSet& set;
  Options options;
  Workbench workbench;
  protocol::Overrides overrides;
  /// Every core pays in a batch, and a busy one holds up no other. So batches have a team of their own.
  parallel::Team batch_team;
  protocol::CompiledSetting operations;
  protocol::ExchangePlanner planner;
  parallel::Team team;
  std::array<detail::Party, 2> parties;
  std::array<engine::FixedBases, 2> bases;
  /// It is compiled on opening, since the caller may forbid new executable memory afterwards.
  core::Multiplier multiplier{operations.field()};
  std::array<detail::Validator, 2> validators;  ///< They are in the order of the keys' owners.
  detail::Codec codec;
  Variant variant_asked;
  std::optional<protocol::CompiledSetting> batch_operations;  ///< The first batch compiles them.
  std::array<std::optional<detail::BatchRunner>, protocol::phases.size()> batch_runners;
  std::array<std::optional<engine::PlanRunner>, protocol::phases.size()> runners;
  std::optional<engine::PlanRunner> ecdh_runner;
  std::array<std::uint8_t, 32> sound_secret_key{};
  bool validated_base_field_curve = false;
  int threads_used = 0;
};

Context::Context(const Parameters& parameters, const Options& options) : Context(parameters, options, {}) {}
Context::Context(const Parameters& parameters, const Options& options, const Workbench& workbench) try
    : state_(std::make_unique<State>(parameters, options, workbench)) {
} catch (const std::exception&) {
  support::rethrow_as_error();
}
Context::Context(Context&&) noexcept = default;
Context& Context::operator=(Context&&) noexcept = default;
Context::~Context() = default;

const Parameters& Context::parameters() const { return state_->parameters; }
const Options& Context::options() const { return state_->options; }
const Workbench& Context::workbench() const { return state_->workbench; }
Variant Context::batch_variant() const try { return state_->batch_variant(); } catch (const std::exception&) {
  support::rethrow_as_error();
}
std::array<std::uint8_t, 32>& Context::sound_secret_key() { return state_->sound_secret_key; }
int Context::threads_used() const { return state_->threads_used; }

std::vector<std::string> Context::notices() const try {
  std::vector<std::string> lines = parameters().notices();
  for (const parallel::Team* team : {&state_->team, &state_->batch_team}) {
    for (std::string& line : team->notices()) {
      if (std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
    }
  }
  if (state_->operations.fell_back()) {
    lines.emplace_back("the system refuses executable memory, so the slower portable back end is in use");
  }
  if (state_->validated_base_field_curve) {
    lines.emplace_back(
        "the validated key's j-invariant lies in Fp, which CLN16 refuses; a secret such as 0 gives that");
  }
  return lines;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::size_t Context::secret_size(Role role) const { return state_->party(role).secret_size(); }
std::size_t Context::public_key_size(Role owner) const { return state_->codec.key_size(owner); }
std::size_t Context::shared_size() const { return state_->codec.shared_size(); }
std::size_t Context::ecdh_secret_size() const {
  return secret_size(Role::alice) - state_->party(Role::alice).sidh_size();
}

Secret Context::random_secret(Role role) const try {
  return state_->party(role).random_secret();
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Context::keygen(Role role, const Secret& secret) try {
  Bytes public_key(public_key_size(role));
  keygen(role, secret.bytes(), public_key);
  return public_key;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Context::derive(Role role, const Secret& secret, std::span<const std::uint8_t> peer_key) try {
  Bytes shared(shared_size());
  derive(role, secret.bytes(), peer_key, shared);
  return shared;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

void Context::keygen(Role role, std::span<const std::uint8_t> secret,
                     std::span<std::uint8_t> public_key) try {
  state_->require_stack();
  require_size(public_key.size(), public_key_size(role), "public key");
  const detail::Codec& codec = state_->codec;
  const detail::Party::Loaded party = state_->party(role).load(secret);
  const engine::Run run = state_->run(role, PhaseKind::keygen, codec.inputs(party, {}));
  codec.write_key(public_key, run, role, state_->team);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

void Context::derive(Role role, std::span<const std::uint8_t> secret, std::span<const std::uint8_t> peer_key,
                     std::span<std::uint8_t> shared) try {
  state_->require_stack();
  require_size(shared.size(), shared_size(), "shared secret");
  const detail::Codec& codec = state_->codec;
  const detail::Codec::Peer peer = state_->read_peer(role, peer_key);
  const detail::Party::Loaded party = state_->party(role).load(secret, peer.fraction);
  const engine::Run run = state_->run(role, PhaseKind::agreement, codec.inputs(party, peer));
  state_->confirm_peer(role, peer_key, run);
  codec.write_shared(shared, run);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

void Context::respond(Role role, Input secret, Input peer_key, Output public_key, Output shared) try {
  state_->require_stack();
  const detail::Codec& codec = state_->codec;
  if (options().compress) {
    // The two halves would need the secret in two forms.
    derive(role, secret, peer_key, shared);
    return keygen(role, secret, public_key);
  }
  require_size(public_key.size(), public_key_size(role), "public key");
  require_size(shared.size(), shared_size(), "shared secret");
  const detail::Codec::Peer peer = state_->read_peer(role, peer_key);
  const detail::Party::Loaded party = state_->party(role).load(secret);
  const auto [keygen, agreement] = engine::PlanRunner::run_both(
      state_->team, {&state_->runner(role, PhaseKind::keygen), &state_->runner(role, PhaseKind::agreement)},
      {codec.inputs(party, {}), codec.inputs(party, peer)});
  state_->threads_used = std::min(keygen.threads, agreement.threads);
  state_->confirm_peer(role, peer_key, agreement);
  codec.write_key(public_key, keygen, role, state_->team);
  codec.write_shared(shared, agreement);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::vector<BatchFailure> Context::keygen_batch(Role role, std::size_t count, Input secrets,
                                                Output public_keys) try {
  return state_->run_batch(role, PhaseKind::keygen, count, secrets, {}, public_keys);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::vector<BatchFailure> Context::derive_batch(Role role, std::size_t count, Input secrets, Input peer_keys,
                                                Output shared) try {
  return state_->run_batch(role, PhaseKind::agreement, count, secrets, peer_keys, shared);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

void Context::validate(Role owner, std::span<const std::uint8_t> public_key) try {
  state_->require_stack();
  state_->validated_base_field_curve = false;
  state_->validate(state_->codec.key_to_validate(owner, public_key, state_->team));
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::size_t Context::uncompressed_key_size() const { return state_->codec.plain_size(); }

Bytes Context::compress(Role owner, std::span<const std::uint8_t> public_key) try {
  if (!options().compress) fail_input("this context has uncompressed keys; open it with the option compress");
  state_->require_stack();
  state_->validated_base_field_curve = false;
  state_->validate(state_->codec.plain_key(owner, public_key));
  Bytes compressed(public_key_size(owner));
  state_->codec.compress(compressed, owner, public_key, state_->team);
  return compressed;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Context::ecdh(const Secret& secret, std::optional<std::span<const std::uint8_t>> peer_key) try {
  Bytes result(state_->codec.ecdh_size());
  if (result.empty())
    fail_input("{} has no curve for ECDH; choose a hybrid set, such as p751-bigmont", parameters().name());
  const detail::Codec& codec = state_->codec;
  const detail::Codec::Peer peer = codec.read_ecdh_peer(peer_key);
  const detail::Party::Loaded party = state_->party(Role::alice).load_ecdh(secret.bytes());
  const engine::Run run = state_->ecdh_runner.value().run(state_->team, codec.inputs(party, peer));
  state_->threads_used = run.threads;
  codec.write_ecdh(result, run);
  return result;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
