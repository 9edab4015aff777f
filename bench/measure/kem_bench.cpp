#include "bench/measure/kem_bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "bench/measure/generator.hpp"
#include "bench/measure/lineup.hpp"
#include "bench/peers/kem_peer.hpp"
#include "bench/reproduce/readings.hpp"
#include "bench/results/environment.hpp"
#include "esidh/detail/errors.hpp"
#include "parallel/topology.hpp"

namespace esidh::bench {
namespace {

class OwnKem final : public KemImplementation {
 public:
  explicit OwnKem(Context context) : context_(std::move(context)), kem_(context_) {}
  OwnKem(const OwnKem&) = delete;
  OwnKem& operator=(const OwnKem&) = delete;

  Kem::KeyPair keygen() override { return kem_.keygen(); }
  Kem::Encapsulation encapsulate(Input public_key) override { return kem_.encapsulate(public_key); }
  Secret decapsulate(Input secret_key, Input ciphertext) override {
    return kem_.decapsulate(secret_key, ciphertext);
  }
  [[nodiscard]] const Context* context() const override { return &context_; }

  bool accepts(const Kem::KeyPair& keys) { return is_key_pair(kem_, keys); }

 private:
  Context context_;
  Kem kem_;
};

/// What the contestants on one set get in one round.
struct KemQuestion {
  Kem::KeyPair keys;
  Kem::Encapsulation sent;
};

using Series = std::vector<std::int64_t>;

struct KemRunner {
  Contestant contestant;
  std::unique_ptr<KemImplementation> kem;
  Series keygen_ns{};
  Series encaps_ns{};
  Series decaps_ns{};
  Series both_ns{};
  int threads = Options::max_cores;

  /// The checks wait until all three are timed, so that the workers stay awake.
  void sample(const KemQuestion& question, OwnKem& reference) {
    for (const auto end = Clock::now() + warm_up_time; Clock::now() < end;) kem->keygen();
    const auto secret_key = question.keys.secret_key.bytes();
    const auto keys = timed(keygen_ns, [&] { return kem->keygen(); });
    const auto sent = timed(encaps_ns, [&] { return kem->encapsulate(question.keys.public_key); });
    const auto received =
        timed(decaps_ns, [&] { return kem->decapsulate(secret_key, question.sent.ciphertext); });
    both_ns.push_back(encaps_ns.back() + decaps_ns.back());

    using std::ranges::equal;
    require(reference.accepts(keys), "keygen");
    require(equal(sent.shared.bytes(), reference.decapsulate(secret_key, sent.ciphertext).bytes()), "encaps");
    require(equal(received.bytes(), question.sent.shared.bytes()), "decaps");
  }

  template <class Call>
  std::invoke_result_t<Call> timed(Series& series, Call call) {
    const auto start = Clock::now();
    auto result = call();
    series.push_back(std::max<std::int64_t>(std::chrono::nanoseconds(Clock::now() - start).count(), 1));
    if (const Context* context = kem->context()) threads = std::min(threads, context->threads_used());
    return result;
  }

  void require(bool right, std::string_view operation) const {
    if (right) return;
    detail::refuse("{} gave a wrong result in {}, so no time is reported; {}", describe(contestant),
                   operation,
                   contestant.is_peer() ? "check how it was built, and that it has SIKE's layout"
                                        : "this is a fault in esidh, please report it");
  }
};

Options options_of(const Contestant& contestant) {
  Options options{.cores = contestant.cores};
  options.set("variant", contestant.variant);
  options.set("schedule", contestant.schedule);
  options.set("backend", contestant.backend);
  return options;
}

/// Those of the request that can be measured, and one core.
std::vector<int> kem_core_counts(const Request& request, const Observer& observer) {
  const int available = parallel::available_cores();
  std::vector<int> counts = request.cores.empty() ? default_core_counts(available) : request.cores;
  if (std::erase_if(counts, [&](int cores) { return cores > available; }) > 0) {
    observer.notice(fmt::format(
        "SIKE is only measured, so rows with more than the {} available cores are left out", available));
  }
  counts.push_back(1);
  return counts;
}

class Contest {
 public:
  Contest(const Request& request, const Observer& observer) {
    for (const Parameters& set : request.sets) Kem::sizes_for(set);  // Refuses one without a KEM, at once.
    Request own = request;
    own.peers.clear();
    own.cores = kem_core_counts(request, observer);
    for (const std::string& path : request.peers) add_peers(path, request.sets);
    if (own.sets.empty()) own.sets = peer_sets_;

    // Told of no cores, the lineup names the rows and opens only the references.
    Lineup lineup = open_lineup(own, 0, {.progress = observer.progress});
    for (const Entry& entry : lineup.entries) {
      const Contestant& contestant = entry.row.contestant;
      const Parameters& set = lineup.groups[entry.group].reference.parameters();
      ours_.push_back({contestant, std::make_unique<OwnKem>(Context(set, options_of(contestant)))});
    }
    for (Group& group : lineup.groups) add_reference(std::move(group.reference));
    for (const Parameters& set : peer_sets_) {
      if (!references_.contains(set.name())) add_reference(Context(set, {.cores = 1}));
    }
    for (auto* runners : {&ours_, &peers_}) {
      for (KemRunner& runner : *runners) order_.push_back(&runner);
    }
  }

  void run_round(Generator& generator) {
    std::map<std::string, KemQuestion> questions;
    for (auto& [name, reference] : references_) {
      const Kem::KeyPair keys = reference.keygen();
      questions.emplace(name, KemQuestion{keys, reference.encapsulate(keys.public_key)});
    }
    generator.shuffle(order_);
    for (KemRunner* runner : order_) {
      runner->sample(questions.at(runner->contestant.params), references_.at(runner->contestant.params));
    }
  }

  [[nodiscard]] std::set<std::string> notices() const {
    std::set<std::string> lines;
    for (const KemRunner& runner : ours_) {
      for (const std::string& line : runner.kem->context()->notices()) lines.insert(line);
    }
    return lines;
  }

  [[nodiscard]] Table table(bool versus_first) const {
    Table table{"kem",
                "SIKE: key generation, encapsulation and decapsulation, in milliseconds",
                {"params", "how", "cores", "used", "keygen", "encaps", "decaps", "enc+dec", "speed-up"}};
    for (const std::string& library : libraries_) table.headings.push_back("vs " + library);
    for (const KemRunner& runner : ours_) {
      const Contestant& who = runner.contestant;
      std::vector<Cell> row = {who.params, fmt::format("{} {} {}", who.variant, who.schedule, who.backend),
                               std::to_string(who.cores), std::to_string(runner.threads)};
      add_times(row, runner);
      const auto is_base = [&](const KemRunner& r) {
        return versus_first || r.contestant.params == who.params;
      };
      row.push_back(
          measured_ratio(std::find_if(ours_.begin(), ours_.end(), is_base)->both_ns, runner.both_ns));
      for (const std::string& library : libraries_) row.push_back(versus_peer(runner, library));
      table.rows.push_back(row);
    }
    for (const KemRunner& runner : peers_) {
      std::vector<Cell> row = {runner.contestant.params, runner.contestant.peer, {}, {}};
      add_times(row, runner);
      row.resize(table.headings.size());
      table.rows.push_back(row);
    }
    return table;
  }

 private:
  static Contestant contestant_on(const Parameters& set) {
    return {.params = set.name(),
            .prime_bits = set.prime_bits(),
            .extended = set.variants().front() != Variant::sidh};
  }

  static void add_times(std::vector<Cell>& row, const KemRunner& runner) {
    for (const Series* series : {&runner.keygen_ns, &runner.encaps_ns, &runner.decaps_ns, &runner.both_ns}) {
      row.emplace_back(tenth_percentile(*series) / 1e6, 3, Source::measured);
    }
  }

  [[nodiscard]] Cell versus_peer(const KemRunner& runner, const std::string& library) const {
    const auto rival = std::find_if(peers_.begin(), peers_.end(), [&](const KemRunner& peer) {
      return peer.contestant.peer == library && are_rivals(runner.contestant, peer.contestant);
    });
    return rival == peers_.end() ? Cell() : measured_ratio(rival->both_ns, runner.both_ns);
  }

  void add_reference(Context context) {
    const std::string name = context.parameters().name();
    references_.try_emplace(name, std::move(context));
  }

  void add_peers(const std::string& path, const std::vector<Parameters>& sets) {
    std::string library = std::filesystem::path(path).filename().string();
    if (std::count(libraries_.begin(), libraries_.end(), library) > 0) {
      library += fmt::format("#{}", libraries_.size() + 1);
    }
    libraries_.push_back(library);
    const std::size_t before = peers_.size();
    std::vector<std::string> unwanted;
    for (KemPeer& peer : load_kem_peers(path, sets)) {
      Contestant contestant = contestant_on(peer.parameters);
      const auto is_rival = [&](const Parameters& set) { return are_rivals(contestant_on(set), contestant); };
      if (!sets.empty() && std::none_of(sets.begin(), sets.end(), is_rival)) {
        unwanted.push_back(contestant.params);
        continue;
      }
      contestant.peer = library;
      peers_.push_back({contestant, std::move(peer.implementation)});
      peer_sets_.push_back(peer.parameters);
    }
    if (peers_.size() == before) {
      detail::fail_input("peer {} implements {}, which this run lacks; add it to --params", path,
                         fmt::join(unwanted, ", "));
    }
  }

  std::vector<KemRunner> ours_;
  std::vector<KemRunner> peers_;
  std::vector<KemRunner*> order_;
  std::vector<Parameters> peer_sets_;
  std::vector<std::string> libraries_;
  std::map<std::string, OwnKem> references_;
};

}  // namespace

Table measure_kem(const Request& request, const Observer& observer) {
  const auto start = Clock::now();
  Contest contest(request, observer);
  Generator generator(request.seed);
  int rounds = 0;
  for (double used = 0; rounds == 0 || (used < 1 && !observer.interrupted());) {
    observer.progress("measuring", used);
    const auto round_start = Clock::now();
    contest.run_round(generator);
    const auto now = Clock::now();
    const Seconds after_another = (now - start) + (now - round_start);
    used = std::max(1.0 * ++rounds / request.rounds, request.budget ? after_another / *request.budget : 0.0);
  }
  for (const std::string& line : contest.notices()) observer.notice(line);

  Table table = contest.table(request.baseline_is_first_set);
  const Environment environment = current_environment();
  table.notes = {
      fmt::format("Times: the tenth percentile of {} interleaved rounds, outputs checked. Ratios are of "
                  "enc+dec; speed-up "
                  "is over the first row{}. {}, {}, commit {}.",
                  rounds, request.baseline_is_first_set ? "" : " of the same set", environment.cpu,
                  environment.compiler, environment.commit)};
  return table;
}

}  // namespace esidh::bench
