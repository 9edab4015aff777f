#include "bench/measure/choices.hpp"

#include "bench/predict/selection.hpp"
#include "core/curves/backend_race.hpp"
#include "protocol/setting.hpp"

namespace esidh::bench {
namespace {

template <class T>
std::vector<T> or_default(std::vector<T> items, T fallback) {
  if (items.empty()) items.push_back(fallback);
  return items;
}

/// Each schedule as it is, and then under each of the overrides. A list of tasks goes with no baseline.
std::vector<Choice> methods_of(const Request& request) {
  const std::vector<Schedule> schedules = or_default(request.schedules, Options{}.schedule);
  std::vector<Choice> all;
  all.reserve(schedules.size());
  for (const Schedule schedule : schedules) all.push_back({{.schedule = schedule}});
  for (const protocol::Overrides& overrides : request.overrides) {
    std::vector<Schedule> fitting = schedules;
    if (overrides.has_own_tasks())
      std::erase_if(fitting, [](Schedule each) { return !strategies::Method(each).is_ours(); });
    for (const Schedule schedule : or_default(fitting, Options{}.schedule))
      all.push_back({{.schedule = schedule}, overrides});
  }
  return all;
}

}  // namespace

Contestant contestant_on(const Parameters& set, Job job) {
  return {.params = set.name(),
          .prime_bits = set.prime_bits(),
          .extended = protocol::setting_of(set).is_extended(),
          .numbers = numbers_of(set),
          .job = job};
}

std::vector<Choice> combinations(const Request& request, const mpz_class& prime) {
  std::vector<Choice> all;
  for (Choice choice : methods_of(request)) {
    for (const Model model : or_default(request.models, Options{}.model)) {
      for (const Backend backend : or_default(request.backends, Options{}.backend)) {
        for (const bool compress : or_default(request.compressions, false)) {
          choice.options = {.schedule = choice.options.schedule,
                            .backend = core::usable_backend(backend, prime),
                            .model = model,
                            .compress = compress};
          all.push_back(choice);
        }
      }
    }
  }
  return all;
}

std::vector<Choice> combinations(const Request& request, const Parameters& set) {
  const bool takes_all = request.variants.empty() && request.own_variants.empty();
  std::vector<Choice> all;
  for (const auto& [variant, own] :
       fitting_variants(takes_all ? set.variants() : request.variants, request.own_variants, set)) {
    for (Choice& choice : combinations(request, protocol::setting_of(set).prime)) {
      choice.options.variant = variant;
      choice.overrides.variant = own;
      all.push_back(std::move(choice));
    }
  }
  return all;
}

std::vector<Parameters> sets_to_measure(const Request& request, const std::vector<Parameters>& of_peers) {
  std::vector<Parameters> sets;
  for (const Parameters& set : request.sets.empty() ? of_peers : request.sets) add_set(sets, set);
  if (sets.empty()) {
    for (const char* name : {"p751", "p765", "p434", "p443"}) sets.push_back(Parameters::load(name));
  }
  require_each_variant_fits(sets, request.variants, request.own_variants);
  return sets;
}

}  // namespace esidh::bench
