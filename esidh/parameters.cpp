#include "esidh/parameters.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "esidh/detail/builtin_sets.hpp"
#include "esidh/detail/errors.hpp"
#include "esidh/detail/files.hpp"
#include "esidh/detail/parameter_file.hpp"
#include "esidh/detail/text.hpp"
#include "esidh/detail/variants.hpp"

namespace esidh {
namespace {

Parameters from_text(std::string_view text, std::string_view source) {
  return detail::LoadedParameters::check(detail::read_parameter_file(text, source), source);
}

}  // namespace

Parameters detail::LoadedParameters::check(core::ParameterSet::Description description,
                                           std::string_view source) {
  try {
    return Parameters(
        std::make_shared<LoadedParameters>(LoadedParameters{core::ParameterSet(std::move(description))}));
  } catch (const core::InvalidParameters& error) {
    refuse("the {} is invalid: {}; correct it or use a built-in set", source, error.what());
  }
}

Parameters::Parameters(std::shared_ptr<const detail::LoadedParameters> loaded) : loaded_(std::move(loaded)) {}

Parameters Parameters::load(std::string_view name_or_path) {
  const std::string name = detail::lower_case(name_or_path);
  for (const detail::BuiltinSet& set : detail::builtin_sets()) {
    if (set.name == name) return from_text(set.json, "built-in set");
  }
  std::error_code unreadable;
  if (!std::filesystem::exists(name_or_path, unreadable) && !unreadable) {
    detail::fail_input("{} is neither a parameter file nor a built-in set; choose from {}",
                       detail::in_quotes(name_or_path), fmt::join(builtin_names(), ", "));
  }
  return from_text(detail::read_file(name_or_path, "parameter file"),
                   "parameter file " + detail::in_quotes(name_or_path));
}

Parameters Parameters::from_json(std::string_view text) { return from_text(text, "parameter file"); }

std::vector<std::string> Parameters::builtin_names() {
  std::vector<std::string> names;
  for (const detail::BuiltinSet& set : detail::builtin_sets()) names.emplace_back(set.name);
  return names;
}

std::string Parameters::to_json() const { return detail::write_parameter_file(loaded_->set); }

const std::string& Parameters::name() const { return loaded_->set.description().name; }

std::string Parameters::prime() const { return core::prime_expression(loaded_->set.prime()); }

int Parameters::prime_bits() const { return core::bit_length(loaded_->set.prime()); }

std::string Parameters::degree(Role role) const {
  return core::Factored{loaded_->set.degree(detail::party_of(role))}.to_string();
}

std::vector<Variant> Parameters::variants() const {
  return detail::variants_for(loaded_->set.degree(core::ParameterSet::bob).size());
}

}  // namespace esidh
