#include "bench/measure/lineup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <compare>
#include <filesystem>
#include <map>
#include <tuple>

#include "bench/peers/peer.hpp"
#include "esidh/detail/builtin_costs.hpp"
#include "esidh/detail/errors.hpp"
#include "esidh/detail/machine.hpp"

namespace esidh::bench {
namespace {

/// The share of a budget after which no more default core counts are opened.
constexpr double setup_share = 0.4;
/// What one core runs at a time in lanes.
constexpr int batch_per_core = core::Program::max_together;

template <class T>
bool contains(const std::vector<T>& items, const T& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

template <class T>
std::vector<T> or_default(std::vector<T> items, T fallback) {
  if (items.empty()) items.push_back(fallback);
  return items;
}

bool is_extended(const Parameters& set) { return set.variants().front() != Variant::sidh; }

Contestant contestant_on(const Parameters& set) {
  return {.params = set.name(), .prime_bits = set.prime_bits(), .extended = is_extended(set)};
}

/// The index of the set with this name, or the number of sets.
std::size_t index_of(const std::vector<Parameters>& sets, const std::string& name) {
  const auto set = std::find_if(sets.begin(), sets.end(), [&](const auto& s) { return s.name() == name; });
  return static_cast<std::size_t>(set - sets.begin());
}

/// Adds a set unless it is there already, and gives its index. Rows know their set by its name alone.
std::size_t add_set(std::vector<Parameters>& sets, const Parameters& set) {
  const std::size_t index = index_of(sets, set.name());
  if (index == sets.size()) {
    sets.push_back(set);
  } else if (sets[index].to_json() != set.to_json()) {
    detail::fail_input("two different parameter sets are named {}; change \"name\" in one", set.name());
  }
  return index;
}

bool has_rival_in(const std::vector<Parameters>& sets, const Parameters& peer_set) {
  return std::any_of(sets.begin(), sets.end(), [&](const Parameters& set) {
    return are_rivals(contestant_on(set), contestant_on(peer_set));
  });
}

std::vector<Variant> variants_for(const Parameters& set, const std::vector<Variant>& asked) {
  if (asked.empty() || set.variants().size() == 1) return set.variants();
  std::vector<Variant> fitting;
  for (const Variant variant : asked) {
    if (variant == Variant::automatic || contains(set.variants(), variant)) fitting.push_back(variant);
  }
  return or_default(fitting, Variant::automatic);
}

void require_each_variant_fits(const std::vector<Parameters>& sets, const std::vector<Variant>& asked) {
  for (const Variant variant : asked) {
    const auto fits = [&](const Parameters& set) { return contains(set.variants(), variant); };
    if (variant == Variant::automatic || std::any_of(sets.begin(), sets.end(), fits)) continue;
    detail::fail_input(
        "variant {} fits no parameter set of this run; `esidh params list` shows which "
        "sets it fits",
        to_string(variant));
  }
}

class LineupBuilder {
 public:
  LineupBuilder(const Request& request, int available_cores, const Observer& observer)
      : request_(request),
        available_cores_(available_cores),
        observer_(observer),
        schedules_(or_default(request.schedules, Options{}.schedule)),
        backends_(or_default(request.backends, Options{}.backend)),
        models_(or_default(request.models, Options{}.model)) {}

  Lineup build() {
    for (const Parameters& set : request_.sets) add_set(sets_, set);
    if (sets_.empty() && request_.peers.empty()) {
      for (const char* name : {"p751", "p765", "p434", "p443"}) sets_.push_back(Parameters::load(name));
    }
    grouped_sets_ = sets_;
    for (const std::string& path : request_.peers) add_peers(path);
    if (sets_.empty()) sets_ = grouped_sets_;
    require_each_variant_fits(sets_, request_.variants);

    Lineup lineup;
    for (const Parameters& set : grouped_sets_) lineup.groups.push_back({open_reference(set)});
    add_baselines();
    add_core_counts();
    for (auto& [place, entry] : entries_) {
      if (entry.row.contestant.is_peer()) {
        lineup.groups[entry.group].bob_secret_bits = peer_bob_secret_bits(grouped_sets_[entry.group]);
      }
      int& items = lineup.groups[entry.group].items;
      items = std::max(items, entry.row.contestant.batch);
      lineup.entries.push_back(std::move(entry));
    }
    return lineup;
  }

 private:
  /// Where a row stands in the table. All but `cores` are indices into their lists.
  struct Place {
    std::size_t set = 0;
    std::size_t peer = 0;  ///< Counted from 1, so that our rows come first.
    std::size_t variant = 0;
    std::size_t schedule = 0;
    std::size_t model = 0;
    std::size_t backend = 0;
    int cores = 0;

    auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr): a false report
  };

  [[nodiscard]] Context open_reference(const Parameters& set) const {
    const Schedule other = contains(schedules_, Schedule::graph) ? Schedule::per_curve : Schedule::graph;
    return Context(
        set,
        {.cores = 1, .schedule = other, .backend = detail::scalar_backend(), .compress = request_.compress});
  }

  void add_peers(const std::string& path) {
    std::vector<Parameters> candidates = sets_;
    for (const std::string& name : Parameters::builtin_names()) {
      if (index_of(candidates, name) == candidates.size()) candidates.push_back(Parameters::load(name));
    }
    std::string name = std::filesystem::path(path).filename().string();
    if (contains(peer_names_, name)) name += fmt::format("#{}", peer_names_.size() + 1);
    peer_names_.push_back(name);

    std::vector<std::string> unwanted;
    auto peers = load_peers(path, candidates, request_.compress);
    for (Peer& peer : peers) {
      if (!sets_.empty() && !has_rival_in(sets_, peer.parameters)) {
        unwanted.push_back(peer.parameters.name());
        continue;
      }
      Contestant contestant = contestant_on(peer.parameters);
      contestant.peer = name;
      contestant.compressed = request_.compress;
      contestant.own_bob_layout = peer.own_bob_layout;
      const std::size_t group = add_set(grouped_sets_, peer.parameters);
      entries_[{.set = group, .peer = peer_names_.size()}] = {
          {contestant}, group, std::move(peer.implementation)};
    }
    if (unwanted.size() == peers.size()) {
      detail::fail_input("peer {} implements {}, which this run lacks; add it to --params", path,
                         fmt::join(unwanted, ", "));
    }
  }

  void add_baselines() {
    const bool has_sidh = !std::all_of(sets_.begin(), sets_.end(), is_extended);
    for (std::size_t set = 0; set < sets_.size(); ++set) {
      if (!has_sidh || !is_extended(sets_[set])) add_own({.set = set, .cores = 1});
    }
  }

  void add_core_counts() {
    const auto counts = request_.cores.empty() ? default_core_counts(available_cores_) : request_.cores;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      // The first two defaults are one core and all of them, which no table does without.
      const bool optional = request_.cores.empty() && i >= 2;
      if (optional && request_.budget && Clock::now() - start_ > setup_share * *request_.budget) {
        observer_.notice(fmt::format("no time to set up {} cores; give --cores or more --seconds",
                                     fmt::join(std::span(counts).subspan(i), ", ")));
        return;
      }
      observer_.progress("setting up", static_cast<double>(i) / static_cast<double>(counts.size()));
      for (std::size_t set = 0; set < sets_.size(); ++set) add_combinations(set, counts[i]);
    }
  }

  void add_combinations(std::size_t set, int cores) {
    const std::size_t variants = variants_for(sets_[set], request_.variants).size();
    for (std::size_t variant = 0; variant < variants; ++variant) {
      for (std::size_t schedule = 0; schedule < schedules_.size(); ++schedule) {
        for (std::size_t model = 0; model < models_.size(); ++model) {
          for (std::size_t backend = 0; backend < backends_.size(); ++backend) {
            add_own({.set = set,
                     .variant = variant,
                     .schedule = schedule,
                     .model = model,
                     .backend = backend,
                     .cores = cores});
          }
        }
      }
    }
  }

  void add_own(const Place& place) {
    if (entries_.contains(place) || observer_.interrupted()) return;
    const Parameters& set = sets_[place.set];
    Options options = {.variant = variants_for(set, request_.variants)[place.variant],
                       .cores = place.cores,
                       .schedule = schedules_[place.schedule],
                       .backend = backends_[place.backend],
                       .model = models_[place.model],
                       .compress = request_.compress};
    if (request_.papers_kernels && options.schedule == Schedule::per_curve)
      options.backend = detail::scalar_backend();
    options.backend = detail::usable_backend(options.backend, detail::shape_of(set).prime);
    const int batch = request_.throughput ? batch_per_core * place.cores : 0;
    // A batch runs one-core plans.
    if (batch > 0)
      options.variant =
          Context(set, {options.variant, 1, options.schedule, options.backend}).options().variant;

    Entry entry = {{contestant_on(set)}, place.set};
    if (place.cores <= available_cores_) {
      const auto before = Clock::now();
      Context context(set, options);
      entry.row.setup_ns = std::chrono::nanoseconds(Clock::now() - before).count();
      options = context.options();
      entry.implementation = std::make_unique<OwnImplementation>(std::move(context), batch);
    }
    if (options.compress || batch > 0) {
      // Pairings, logarithms and batches are outside the plans, so there is no prediction.
      if (!entry.implementation)
        detail::fail_input("compressed keys and batches cannot be simulated on {} cores; ask for at most {}",
                           place.cores, available_cores_);
    } else {
      std::shared_ptr<Calibration>& calibration = calibrations_[{place.set, options.backend, options.model}];
      if (!calibration) calibration = std::make_shared<Calibration>(set, options.backend, options.model);
      entry.calibration = calibration;
      entry.forecast = forecast(calibration->operations().shape(), options,
                                detail::builtin_costs(calibration->operations()));
      options.variant = entry.forecast.variant;
    }
    Contestant& contestant = entry.row.contestant;
    contestant.variant = to_string(options.variant);
    contestant.schedule = to_string(options.schedule);
    contestant.backend = to_string(options.backend);
    contestant.model = to_string(options.model);
    contestant.cores = place.cores;
    contestant.batch = batch;
    contestant.compressed = options.compress;

    // `auto` may have turned out to be another item of its list.
    const auto same = [&](const auto& other) { return other.second.row.contestant == contestant; };
    if (std::none_of(entries_.begin(), entries_.end(), same)) entries_[place] = std::move(entry);
  }

  const Request& request_;
  int available_cores_;
  const Observer& observer_;
  std::vector<Schedule> schedules_;
  std::vector<Backend> backends_;
  std::vector<Model> models_;
  Clock::time_point start_ = Clock::now();

  std::vector<Parameters> sets_;          ///< Those that this library is measured on.
  std::vector<Parameters> grouped_sets_;  ///< The same, then those that only a peer is measured on.
  std::vector<std::string> peer_names_;
  std::map<Place, Entry> entries_;
  std::map<std::tuple<std::size_t, Backend, Model>, std::shared_ptr<Calibration>> calibrations_;
};

}  // namespace

std::vector<int> default_core_counts(int available) {
  const int all = std::min(available, Options::max_cores);
  std::vector<int> counts = {1};
  for (const int cores : {all, 2, 4, 3, 8, 16, 32}) {
    if (cores <= all && !contains(counts, cores)) counts.push_back(cores);
  }
  return counts;
}

Lineup open_lineup(const Request& request, int available_cores, const Observer& observer) {
  return LineupBuilder(request, available_cores, observer).build();
}

}  // namespace esidh::bench
