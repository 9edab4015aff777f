#include "bench/measure/measure.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>
#include <gmpxx.h>

#include <algorithm>
#include <ctime>
#include <limits>
#include <map>
#include <set>

#include "bench/measure/generator.hpp"
#include "bench/peers/peer_library.hpp"
#include "esidh/detail/errors.hpp"
#include "parallel/topology.hpp"

namespace esidh::bench {
namespace {

struct Secrets {
  Secret alice;
  Secret bob;
};

struct Sample {
  PerPhase<std::int64_t> times_ns{};
  int threads = std::numeric_limits<int>::max();
};

/// What a group's contestants get in one round, and what they must give.
struct Question {
  Secrets secrets;
  PerPhase<Bytes> answers;
};

Secret truncated(const Secret& secret, int bits) {
  Bytes bytes(secret.bytes().begin(), secret.bytes().end());
  for (std::uint8_t& byte : bytes) {
    byte &= static_cast<std::uint8_t>((1U << std::clamp(bits, 0, 8)) - 1);
    bits -= 8;
  }
  return Secret(bytes);
}

Question ask(Group& group) {
  Context& reference = group.reference;
  Secrets secrets = {reference.random_secret(Role::alice), reference.random_secret(Role::bob)};
  if (group.bob_secret_bits) secrets.bob = truncated(secrets.bob, *group.bob_secret_bits);

  PerPhase<Bytes> answers;
  answers[alice_keygen] = reference.keygen(Role::alice, secrets.alice);
  answers[bob_keygen] = reference.keygen(Role::bob, secrets.bob);
  answers[alice_derive] = reference.derive(Role::alice, secrets.alice, answers[bob_keygen]);
  // Bob must reach the same secret by his own route, so one value checks both phases.
  answers[bob_derive] = answers[alice_derive];
  return {std::move(secrets), std::move(answers)};
}

/// The first `count` questions, end to end.
Question joined(const std::vector<Question>& questions, int count) {
  std::array<Bytes, 2> secrets;
  PerPhase<Bytes> answers;
  const auto append = [](Bytes& all, std::span<const std::uint8_t> more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  for (const Question& question : std::span(questions).first(count)) {
    append(secrets[0], question.secrets.alice.bytes());
    append(secrets[1], question.secrets.bob.bytes());
    for (const Phase phase : phases) append(answers[phase], question.answers[phase]);
  }
  return {{Secret(secrets[0]), Secret(secrets[1])}, answers};
}

void warm_up(Implementation& implementation, const Question& question) {
  Bytes key(question.answers[alice_keygen].size());
  const auto end = Clock::now() + warm_up_time;
  while (Clock::now() < end) implementation.keygen(Role::alice, question.secrets.alice.bytes(), key);
}

[[noreturn]] void refuse_output(const Contestant& contestant, Phase phase) {
  detail::refuse("{} gave a wrong result in {}, so no time is reported; {}", describe(contestant),
                 phase_names[phase],
                 contestant.is_peer() ? "check how it was built, and that it uses the same bases"
                                      : "this is a fault in esidh, please report it");
}

/// Each output is checked before the next phase starts, so a wrong key is never passed on.
Sample time_exchange(const Entry& entry, const Question& question) {
  Implementation& implementation = *entry.implementation;
  Sample sample;
  PerPhase<Bytes> out;
  for (const Phase phase : phases) out[phase].resize(question.answers[phase].size());
  const auto time = [&](Phase phase, auto call) {
    const auto before = Clock::now();
    call();
    const std::chrono::nanoseconds taken = Clock::now() - before;
    sample.times_ns[phase] =
        std::max<std::int64_t>(taken.count() / std::max(entry.row.contestant.batch, 1), 1);
    sample.threads = std::min(sample.threads, implementation.threads_used());
    if (out[phase] != question.answers[phase]) refuse_output(entry.row.contestant, phase);
  };
  const auto alice = question.secrets.alice.bytes();
  const auto bob = question.secrets.bob.bytes();
  time(alice_keygen, [&] { implementation.keygen(Role::alice, alice, out[alice_keygen]); });
  time(bob_keygen, [&] { implementation.keygen(Role::bob, bob, out[bob_keygen]); });
  time(alice_derive, [&] { implementation.derive(Role::alice, alice, out[bob_keygen], out[alice_derive]); });
  time(bob_derive, [&] { implementation.derive(Role::bob, bob, out[alice_keygen], out[bob_derive]); });
  return sample;
}

/// The question that a peer with a layout of its own has in effect answered: we cannot know its key for
/// Bob, but that key must be valid, and it settles the shared secret.
Question as_read_by(Entry& entry, Context& reference, Question question) {
  Bytes& key = question.answers[bob_keygen];
  entry.implementation->keygen(Role::bob, question.secrets.bob.bytes(), key);
  try {
    reference.validate(Role::bob, key);
  } catch (const Error&) {
    refuse_output(entry.row.contestant, bob_keygen);
  }
  question.answers[alice_derive] = reference.derive(Role::alice, question.secrets.alice, key);
  question.answers[bob_derive] = question.answers[alice_derive];
  return question;
}

/// Rounds down to a multiple.
Secret multiple_of(int factor, const Secret& secret) {
  mpz_class value;
  Bytes bytes(secret.bytes().size());
  mpz_import(value.get_mpz_t(), bytes.size(), -1, 1, 0, 0, secret.bytes().data());
  value -= value % factor;
  mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, value.get_mpz_t());
  return Secret(bytes);
}

/// A compressed peer answers its own question, untimed, on secrets as CLN16 has them. Its two sides must then
/// agree, on something other than zeros.
Question as_answered_by(Entry& entry, Question question) {
  auto& [secrets, answers] = question;
  secrets = {multiple_of(2, secrets.alice), multiple_of(3, secrets.bob)};
  for (const Phase phase : {alice_keygen, bob_keygen}) answers[phase].assign(peer_buffer_size, 0);
  entry.implementation->keygen(Role::alice, secrets.alice.bytes(), answers[alice_keygen]);
  entry.implementation->keygen(Role::bob, secrets.bob.bytes(), answers[bob_keygen]);
  entry.implementation->derive(Role::alice, secrets.alice.bytes(), answers[bob_keygen],
                               answers[alice_derive]);
  if (answers[alice_derive] == Bytes(answers[alice_derive].size()))
    refuse_output(entry.row.contestant, alice_derive);
  answers[bob_derive] = answers[alice_derive];
  return question;
}

Sample take_sample(Entry& entry, Context& reference, Question question) {
  if (entry.row.contestant.is_unchecked()) question = as_answered_by(entry, std::move(question));
  if (entry.row.contestant.own_bob_layout) question = as_read_by(entry, reference, std::move(question));
  // A batch's first call of each phase makes its workspace.
  if (entry.row.contestant.batch > 0 && !entry.row.measured()) time_exchange(entry, question);
  warm_up(*entry.implementation, question);
  return time_exchange(entry, question);
}

void record(Row& row, const Sample& sample) {
  row.threads = row.measured() ? std::min(row.threads, sample.threads) : sample.threads;
  for (const Phase phase : phases) row.samples_ns[phase].push_back(sample.times_ns[phase]);
}

/// Gives every entry of `order` one more sample; or, if interrupted, none of them, and returns false.
bool run_round(std::vector<Group>& groups, const std::vector<Entry*>& order, const Observer& observer) {
  std::vector<std::vector<Question>> questions(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    while (std::ssize(questions[i]) < groups[i].items) questions[i].push_back(ask(groups[i]));
  }

  std::vector<Sample> samples;
  for (Entry* entry : order) {
    if (observer.interrupted()) return false;
    samples.push_back(take_sample(*entry, groups[entry->group].reference,
                                  joined(questions[entry->group], std::max(entry->row.contestant.batch, 1))));
  }
  for (std::size_t i = 0; i < order.size(); ++i) record(order[i]->row, samples[i]);
  return true;
}

/// What working together costs is the machine's, so all sets get the mean: their ratios then carry none of
/// its noise.
std::map<const Calibration*, strategies::CostModel> pooled_costs(const std::set<Calibration*>& calibrations) {
  using strategies::CostModel;
  std::map<const Calibration*, CostModel> all;
  for (const Calibration* calibration : calibrations) all[calibration] = calibration->costs();
  for (const auto member : {&CostModel::first_crowding, &CostModel::crowding, &CostModel::handoff,
                            &CostModel::fetch, &CostModel::team_overhead}) {
    strategies::Time sum = 0;
    for (const auto& [calibration, costs] : all) sum += costs.*member;
    for (auto& [calibration, costs] : all) costs.*member = sum / std::ssize(all);
  }
  return all;
}

void predict(Entry& entry, const strategies::CostModel& costs) {
  for (const Phase phase : phases) {
    const strategies::Time picoseconds = simulate(entry.forecast.phases[phase].plan, costs).total();
    entry.row.predicted_ns[phase] = std::max<std::int64_t>(picoseconds / 1000, 1);
  }
}

void pass_on_notices(const std::vector<Entry*>& entries, const Observer& observer) {
  std::set<std::string> lines;
  for (const Entry* entry : entries) {
    for (const std::string& line : entry->implementation->notices()) lines.insert(line);
  }
  for (const std::string& line : lines) observer.notice(line);
}

}  // namespace

Results run_rounds(Lineup lineup, const Request& request, const Observer& observer, Clock::time_point start) {
  Results results = {.environment = current_environment(),
                     .date = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
                     .seed = request.seed,
                     .interrupted = observer.interrupted(),
                     .rows = {}};
  if (request.baseline_is_first_set) results.baseline = request.sets.at(0).name();
  std::vector<Entry*> order;
  std::set<Calibration*> calibrations;
  for (Entry& entry : lineup.entries) {
    if (entry.implementation) order.push_back(&entry);
    if (entry.calibration) calibrations.insert(entry.calibration.get());
  }

  Generator generator(request.seed);
  Seconds last_round{0};
  for (int round = 0; round < request.rounds && !results.interrupted; ++round) {
    const auto round_start = Clock::now();
    const Seconds elapsed = round_start - start;
    if (request.budget && round > 0 && elapsed + last_round > *request.budget) break;
    observer.progress("measuring", std::max(static_cast<double>(round) / request.rounds,
                                            request.budget ? elapsed / *request.budget : 0.0));
    generator.shuffle(order);
    results.interrupted = !run_round(lineup.groups, order, observer);
    for (Calibration* calibration : calibrations) calibration->sample();
    last_round = Clock::now() - round_start;
  }

  pass_on_notices(order, observer);
  const auto costs = pooled_costs(calibrations);
  for (Entry& entry : lineup.entries) {
    if (entry.calibration) predict(entry, costs.at(entry.calibration.get()));
    results.rows.push_back(std::move(entry.row));
  }
  return results;
}

Results measure(const Request& request, const Observer& observer) {
  const auto start = Clock::now();
  return run_rounds(open_lineup(request, parallel::available_cores(), observer), request, observer, start);
}

}  // namespace esidh::bench
