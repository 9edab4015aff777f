#include "esidh/options.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "core/fp_asm/backends.hpp"
#include "esidh/exchange/option_words.hpp"
#include "protocol/variants.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh {
namespace {

using support::fail_input;
using support::in_quotes;

template <class Choice, std::size_t Count>
using Names = std::array<support::Named<Choice>, Count>;

constexpr Names<Role, 2> role_names{{{Role::alice, "alice"}, {Role::bob, "bob"}}};
constexpr Names<Schedule, 6> schedule_names{{{Schedule::graph, "graph"},
                                             {Schedule::static_graph, "static"},
                                             {Schedule::per_curve, "per-curve"},
                                             {Schedule::fork_join, "fork-join"},
                                             {Schedule::per_curve_optimal, "per-curve-optimal"},
                                             {Schedule::list, "list"}}};
constexpr Names<Model, 4> model_names{{{Model::montgomery, "montgomery"},
                                       {Model::edwards, "edwards"},
                                       {Model::edwards_montgomery_ladder, "edwards-montgomery-ladder"},
                                       {Model::hybrid, "hybrid"}}};
constexpr Names<bool, 2> switch_names{{{false, "0"}, {true, "1"}}};

/// Puts "auto" before the names of a table of variants or of back ends.
template <class Choice, class Table>
std::vector<support::Named<Choice>> with_automatic(const Table& table) {
  std::vector<support::Named<Choice>> names{{Choice::automatic, "auto"}};
  for (const auto& record : table) names.push_back({record.id, record.name});
  return names;
}
auto variant_names() { return with_automatic<Variant>(protocol::variant_names()); }
auto backend_names() { return with_automatic<Backend>(fp_asm::backends()); }

int parse_cores(std::string_view value) {
  const bool hex = support::lower_case(value).starts_with("0x");
  const char* const end = value.data() + value.size();
  int cores = 0;
  const auto [stop, error] = std::from_chars(value.data() + (hex ? 2 : 0), end, cores, hex ? 16 : 10);
  if (error != std::errc() || stop != end || cores < 1 || cores > Options::max_cores) {
    fail_input("cores cannot be {}; give a whole number from 1 to {}", in_quotes(value), Options::max_cores);
  }
  return cores;
}

}  // namespace

std::string_view to_string(Role role) { return support::name_in(role_names, role); }
std::string_view to_string(Variant variant) {
  return variant == Variant::custom ? "custom" : support::name_in(variant_names(), variant);
}
std::string_view to_string(Schedule schedule) { return support::name_in(schedule_names, schedule); }
std::string_view to_string(Backend backend) { return support::name_in(backend_names(), backend); }
std::string_view to_string(Model model) { return support::name_in(model_names, model); }

Role parse_role(std::string_view name) { return support::choose("role", name, role_names); }

void Options::set(std::string_view name, std::string_view value) try {
  if (name == "variant") {
    variant = support::choose(name, value, variant_names());
  } else if (name == "cores") {
    cores = parse_cores(value);
  } else if (name == "schedule") {
    schedule = support::choose(name, value, schedule_names);
  } else if (name == "backend") {
    backend = support::choose(name, value, backend_names());
  } else if (name == "model") {
    model = support::choose(name, value, model_names);
  } else if (name == "compress") {
    compress = support::choose("compress setting", value, switch_names);
  } else if (name == "validate") {
    validate = support::choose("validate setting", value, switch_names);
  } else if (name == "oversubscribe") {
    oversubscribe = support::choose("oversubscribe setting", value, switch_names);
  } else if (name == "fallback") {
    fallback = support::choose("fallback setting", value, switch_names);
  } else {
    fail_input(
        "unknown option {}; choose from variant, cores, schedule, model, backend, compress, validate, "
        "oversubscribe, fallback, or those of the workbench",
        in_quotes(name));
  }
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Options Options::parse(std::string_view words) try {
  Options options;
  detail::for_each_option(words,
                          [&](std::string_view name, std::string_view value) { options.set(name, value); });
  return options;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
