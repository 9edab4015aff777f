#include "esidh/options.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "esidh/detail/errors.hpp"
#include "esidh/detail/text.hpp"

namespace esidh {
namespace {

using detail::fail_input;
using detail::in_quotes;

template <std::size_t Count>
using Names = std::array<std::string_view, Count>;

// In the order of the enumerators.
constexpr Names<2> role_names{"alice", "bob"};
constexpr Names<5> variant_names{"auto", "sidh", "naive", "parallel", "crt"};
constexpr Names<3> schedule_names{"graph", "per-curve", "fork-join"};
constexpr Names<4> backend_names{"auto", "portable", "adx", "avx2"};
constexpr Names<4> model_names{"montgomery", "edwards", "edwards-montgomery-ladder", "hybrid"};
constexpr Names<2> switch_names{"0", "1"};

template <class Choice, std::size_t Count>
Choice choose(std::string_view what, std::string_view value, const Names<Count>& names) {
  const auto found = std::find(names.begin(), names.end(), detail::lower_case(value));
  if (found == names.end())
    fail_input("unknown {} {}; choose from {}", what, in_quotes(value), fmt::join(names, ", "));
  return static_cast<Choice>(found - names.begin());
}

template <class Choice, std::size_t Count>
std::string_view name_of(Choice choice, const Names<Count>& names) {
  const auto index = static_cast<std::size_t>(choice);
  return index < Count ? names[index] : "unknown";
}

int parse_cores(std::string_view value) {
  const bool hex = detail::lower_case(value).starts_with("0x");
  const char* const end = value.data() + value.size();
  int cores = 0;
  const auto [stop, error] = std::from_chars(value.data() + (hex ? 2 : 0), end, cores, hex ? 16 : 10);
  if (error != std::errc() || stop != end || cores < 1 || cores > Options::max_cores) {
    fail_input("cores cannot be {}; give a whole number from 1 to {}", in_quotes(value), Options::max_cores);
  }
  return cores;
}

}  // namespace

std::string_view to_string(Role role) { return name_of(role, role_names); }
std::string_view to_string(Variant variant) { return name_of(variant, variant_names); }
std::string_view to_string(Schedule schedule) { return name_of(schedule, schedule_names); }
std::string_view to_string(Backend backend) { return name_of(backend, backend_names); }
std::string_view to_string(Model model) { return name_of(model, model_names); }

Role parse_role(std::string_view name) { return choose<Role>("role", name, role_names); }

void Options::set(std::string_view name, std::string_view value) {
  if (name == "variant") {
    variant = choose<Variant>(name, value, variant_names);
  } else if (name == "cores") {
    cores = parse_cores(value);
  } else if (name == "schedule") {
    schedule = choose<Schedule>(name, value, schedule_names);
  } else if (name == "backend") {
    backend = choose<Backend>(name, value, backend_names);
  } else if (name == "model") {
    model = choose<Model>(name, value, model_names);
  } else if (name == "compress") {
    compress = choose<bool>("compress setting", value, switch_names);
  } else if (name == "oversubscribe") {
    oversubscribe = choose<bool>("oversubscribe setting", value, switch_names);
  } else {
    fail_input(
        "unknown option {}; choose from variant, cores, schedule, model, backend, compress, oversubscribe",
        in_quotes(name));
  }
}

Options Options::parse(std::string_view words) {
  Options options;
  for (words = detail::trimmed(words); !words.empty(); words = detail::trimmed(words)) {
    const std::string_view word = words.substr(0, words.find_first_of(detail::white_space));
    words.remove_prefix(word.size());
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos)
      fail_input("the option {} has no value; write name=value", in_quotes(word));
    options.set(word.substr(0, equals), word.substr(equals + 1));
  }
  return options;
}

}  // namespace esidh
