// From a request to the lineup of any job that has an examiner.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "bench/measure/choices.hpp"
#include "bench/measure/examiner.hpp"
#include "bench/measure/measure.hpp"
#include "core/fp_asm/backends.hpp"
#include "core/torsion/parameter_set.hpp"
#include "esidh/kem.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

/// A core takes the items that fill its lanes as one group. With this many groups for each, a faster core can
/// take some from a slower one.
constexpr int groups_per_core = 4;

/// A chain is shorter than a phase of an exchange, so a core takes more of them.
constexpr int chains_per_core = 128;

/// Every back end gets as many items as the widest, so that their rows compare.
int batch_per_core() {
  return groups_per_core * std::ranges::max(fp_asm::backends(), {}, &fp_asm::BackendRecord::width).width;
}

/// The sets that a peer might implement: those that were asked for, then the other built-in ones.
std::vector<Parameters> candidates_for(Job job, std::vector<Parameters> sets) {
  for (const std::string& name : Parameters::builtin_names()) {
    // No peer has the calls of SIDH for a B-SIDH set, and trying those is slow.
    if (!name.starts_with("bsidh") && std::ranges::count(sets, name, &Parameters::name) == 0)
      sets.push_back(Parameters::load(name));
  }
  std::erase_if(sets, [&](const Parameters& set) { return job == Job::kem && !Kem::supports(set); });
  return sets;
}

class Opening {
 public:
  explicit Opening(const Request& request) : request_(request) {}

  void add_chain() {
    ChainRequest chain = request_.chain;
    if (chain.degree.empty()) chain.degree = protocol::default_chain_degree(chain.prime, chain.shape);
    const protocol::ChainSetting setting =
        protocol::read_chain_setting(chain.prime, chain.degree, chain.points, Options{}.model, chain.shape);
    const auto field = std::make_shared<const core::Field>(setting.prime, fp_asm::scalar_backend());
    const bool has_surfaces = chain.shape.dimension == 2;
    const Options reference = reference_options(request_.schedules);
    auto examiner =
        has_surfaces ? product_examiner(setting, field, reference) : chain_examiner(chain, field, reference);
    examiner = renewed(request_.throughput ? chain_batch_examiner(setting, examiner) : examiner);
    const std::string prime = core::prime_expression(setting.prime);
    const core::Factored degree{setting.parts};
    Contestant who{.params = prime,
                   .prime_bits = core::bit_length(setting.prime),
                   .numbers = {prime, degree.to_string(), has_surfaces ? degree.to_string() : "1"},
                   .job = Job::chain,
                   .points = chain.points,
                   .shape = chain.shape};
    for (const PeerRequest& asked : request_.peers) {
      libraries_.push_back(name_of(asked.path));
      add_peer(has_surfaces ? load_product_peer(asked.path, *field, setting)
                            : load_chain_peer(asked.path, *field, degree.value(), chain.points),
               asked, who, examiner);
    }
    who.batch = request_.throughput ? chains_per_core : 0;
    for (const Choice& choice : combinations(request_, setting.prime))
      add_ours(who, choice, examiner, request_.throughput ? std::nullopt : std::optional<Workload>(setting));
  }

  void add_sets() {
    const Job job = request_.job;
    std::vector<Parameters> asked;
    for (const Parameters& set : request_.sets) {
      if (job == Job::kem) Kem::sizes_for(set);  // Refuses one without a KEM, at once.
      add_set(asked, set);
    }
    std::vector<Parameters> of_peers;
    for (const PeerRequest& library : request_.peers) add_library(library, asked, of_peers);
    for (const Parameters& set : sets_to_measure(request_, of_peers)) {
      Contestant who = contestant_on(set, job);
      who.batch = request_.throughput ? batch_per_core() : 0;
      who.validates = !peers_.empty() && peers_[0].row.contestant.validates;  // Like is compared with like.
      for (const Choice& choice : combinations(request_, set)) {
        const bool is_planned = job == Job::exchange && !choice.options.compress && !request_.throughput;
        add_ours(who, choice, examiner_of(set, choice.options.compress),
                 is_planned ? std::optional<Workload>(set) : std::nullopt);
      }
    }
  }

  Lineup finish(int available_cores, const Observer& observer) {
    add_series(lineup_, subjects_, request_, available_cores, observer);
    for (Entry& peer : peers_) {
      if (peer.row.contestant.cores > 1) {
        seat_team(std::move(peer), observer);
        continue;
      }
      // A peer follows the rows of its set. Programs read those of a table file by their places.
      std::vector<Series>& all = lineup_.series;
      const auto last = std::ranges::find(all.rbegin(), all.rend(), peer.row.contestant.params,
                                          [](const Series& series) { return series.first().params; });
      all.emplace(last == all.rend() || request_.job != Job::exchange ? all.end() : last.base())
          ->entries.push_back(std::move(peer));
    }
    return std::move(lineup_);
  }

 private:
  std::shared_ptr<Examiner> renewed(std::shared_ptr<Examiner> examiner) {
    lineup_.renewals.emplace_back([examiner] { examiner->renew(); });
    return examiner;
  }

  std::shared_ptr<Examiner> examiner_of(const Parameters& set, bool compress) {
    Options options = reference_options(request_.schedules);
    options.compress = compress;
    std::shared_ptr<Examiner>& examiner = examiners_[{set.name(), compress}];
    if (!examiner)
      examiner = renewed((request_.job == Job::kem ? kem_examiner : exchange_examiner)(set, options));
    return examiner;
  }

  /// A library's rows have the name of its file, with a number if an earlier one has that too.
  [[nodiscard]] std::string name_of(const std::string& path) const {
    const std::string name = std::filesystem::path(path).filename().string();
    return std::ranges::count(libraries_, name) > 0 ? fmt::format("{}#{}", name, libraries_.size() + 1)
                                                    : name;
  }

  /// Takes those of its sets that have a rival among the ones that were asked for, or all if none were.
  void add_library(const PeerRequest& library, const std::vector<Parameters>& asked,
                   std::vector<Parameters>& of_peers) {
    const Job job = request_.job;
    const bool compress = !request_.compressions.empty() && request_.compressions[0];
    const std::size_t before = peers_.size();
    std::string names;
    libraries_.push_back(name_of(library.path));
    for (Peer& peer : load_peers(library, job, compress, candidates_for(job, asked),
                                 job == Job::kem ? passes_kem_trial : passes_exchange_trial)) {
      const Parameters set = peer.set.value();
      names += (names.empty() ? "" : ", ") + set.name();
      Contestant who = contestant_on(set, job);
      who.compressed = compress;
      const auto is_rival = [&](const Parameters& own) { return are_rivals(contestant_on(own, job), who); };
      if (!asked.empty() && std::ranges::none_of(asked, is_rival)) continue;
      add_set(of_peers, set);
      add_peer(std::move(peer), library, who, examiner_of(set, compress));
    }
    if (peers_.size() == before)
      support::fail_input("peer {} implements {}, which this run lacks; add it to --params", library.path,
                          names);
  }

  void add_peer(Peer peer, const PeerRequest& library, Contestant who,
                const std::shared_ptr<Examiner>& examiner) {
    if (peer.batch > 0 && !request_.throughput)
      support::fail_input("peer {} runs {} exchanges at once; add --throughput", library.path, peer.batch);
    who.peer = libraries_.back();
    who.cores = library.cores > 1 ? library.cores : 0;
    who.batch = peer.batch;
    who.projective = peer.projective;
    examiner->meet(*peer.code, who);
    if (!peers_.empty() && who.validates != peers_[0].row.contestant.validates) {
      support::fail_input(
          "of the peers {} and {}, only one validates the key in a ciphertext; measure them in two runs",
          peers_[0].row.contestant.peer, who.peer);
    }
    peers_.push_back({{who}, examined_runner(std::move(peer.code), examiner, who)});
  }

  void add_ours(const Contestant& on_one_core, const Choice& choice,
                const std::shared_ptr<Examiner>& examiner, std::optional<Workload> simulated) {
    const auto open = [=](const Options& options, const Workbench& workbench) {
      Contestant who = on_one_core;
      who.batch *= options.cores;
      return examined_runner(examiner->open_ours(who, options, workbench), examiner, who);
    };
    subjects_.push_back({on_one_core, choice, open, std::move(simulated)});
  }

  /// A peer's team joins the first series of its set that has a team of its size, and so has that control.
  void seat_team(Entry peer, const Observer& observer) {
    const Contestant& who = peer.row.contestant;
    const auto is_like = [&](const Entry& ours) {
      return ours.runner && ours.row.contestant.params == who.params &&
             ours.row.contestant.cores == who.cores;
    };
    for (Series& series : lineup_.series) {
      if (std::ranges::any_of(series.entries, is_like)) return series.entries.push_back(std::move(peer));
    }
    observer.notice(
        fmt::format("{} is left out, since this run measures no team of that size", describe(who)));
  }

  const Request& request_;
  Lineup lineup_;
  std::map<std::pair<std::string, bool>, std::shared_ptr<Examiner>> examiners_;
  std::vector<std::string> libraries_;
  std::vector<Entry> peers_;
  std::vector<Subject> subjects_;
};

}  // namespace

Lineup open_lineup(const Request& request, int available_cores, const Observer& observer) {
  if (request.job == Job::operation) return open_operations(request, observer);
  Opening opening(request);
  request.job == Job::chain ? opening.add_chain() : opening.add_sets();
  return opening.finish(available_cores, observer);
}

std::vector<std::string> sets_of_peer(const std::string& path) {
  std::vector<std::string> names;
  for (const Peer& peer :
       load_peers({path, 1}, Job::exchange, false, candidates_for(Job::exchange, {}), passes_exchange_trial))
    names.push_back(peer.set.value().name());
  return names;
}

}  // namespace esidh::bench
