#include "esidh/context.hpp"

#include <openssl/rand.h>

#include <algorithm>
#include <deque>

#include "esidh/detail/builtin_costs.hpp"
#include "esidh/detail/errors.hpp"
#include "esidh/detail/exchange_plan.hpp"
#include "esidh/detail/machine.hpp"
#include "esidh/detail/parameter_file.hpp"
#include "esidh/detail/party.hpp"
#include "esidh/detail/plan_runner.hpp"
#include "esidh/detail/public_key.hpp"

namespace esidh {
namespace {

using detail::fail_input;
using detail::party_of;
using strategies::PhaseKind;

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
        operations(detail::shape_of(parameters, asked.model), backend_asked),
        parties(detail::Party::both(set, operations.field())) {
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
  }

  [[nodiscard]] const core::SecretScalar& secret_of(Role role) const {
    return parties.at(party_of(role)).secret;
  }

  void run(Role role, std::span<const std::uint8_t> secret, const detail::PublicKey* peer,
           std::span<std::uint8_t> out) {
    if (!secret_of(role).in_range(secret)) {
      fail_input("{}'s secret is out of range; give one below {}", role == Role::alice ? "Alice" : "Bob",
                 parameters.degree(role));
    }
    const PhaseKind kind = peer == nullptr ? PhaseKind::keygen : PhaseKind::agreement;
    core::SecretScalar& scalar = parties.at(party_of(role)).secret;
    scalar.load(secret);
    const auto load = [&](detail::BoundPlan& plan) {
      if (peer != nullptr) plan.load_peer(peer->curve, peer->basis);
      plan.load_secret(scalar);
    };
    threads_used =
        runners[detail::phase_index(role, kind)].run(team, load, [&](const detail::BoundPlan& plan) {
          const core::Field& field = operations.field();
          field.encode(out.data(), plan.result(), static_cast<int>(out.size() / field.bytes()));
        });
    scalar.clear();
    smallest_team = std::min(smallest_team, threads_used);
  }

  Parameters parameters;
  const core::ParameterSet& set;
  Options options;
  int cores_asked;
  Backend backend_asked;
  parallel::Team team;
  detail::Operations operations;
  std::array<detail::Party, 2> parties;
  std::deque<detail::PlanRunner> runners;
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
  return lines;
}

std::size_t Context::secret_size(Role role) const { return (state_->secret_of(role).bits() + 7) / 8; }
std::size_t Context::public_key_size(Role /*owner*/) const {
  return detail::public_key_elements * shared_size();
}
std::size_t Context::shared_size() const { return 2 * state_->operations.field().bytes(); }

Secret Context::random_secret(Role role) const {
  const core::SecretScalar& range = state_->secret_of(role);
  std::array<std::uint8_t, core::Field::max_bits / 8> buffer{};
  const std::span<std::uint8_t> bytes(buffer.data(), secret_size(role));
  do {  // At least every other draw is in range, and those that are not say nothing about the one that is.
    if (RAND_priv_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1) {
      fail_input("the system's random generator failed; check OpenSSL's configuration");
    }
    bytes.back() &= 0xff >> (8 * bytes.size() - range.bits());
  } while (!range.in_range(bytes));
  Secret secret(bytes);
  core::wipe(buffer.data(), buffer.size());
  return secret;
}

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
  state_->run(role, secret, nullptr, public_key);
}

void Context::derive(Role role, std::span<const std::uint8_t> secret, std::span<const std::uint8_t> peer_key,
                     std::span<std::uint8_t> shared) {
  require_size(shared.size(), shared_size(), "shared secret");
  const detail::PublicKey peer(state_->operations.field(), detail::peer_of(role), peer_key);
  state_->run(role, secret, &peer, shared);
}

void Context::validate(Role owner, std::span<const std::uint8_t> public_key) {
  const detail::PublicKey key(state_->operations.field(), owner, public_key);
  key.validate(state_->set.degree(party_of(detail::peer_of(owner))));
}

}  // namespace esidh
