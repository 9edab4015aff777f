#include "esidh/parameters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <utility>

#include "esidh/params/builtin_sets.hpp"
#include "esidh/params/parameter_file.hpp"
#include "parallel/machine/stack.hpp"
#include "protocol/variants.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh {
namespace {

Parameters from_text(std::string_view text, std::string_view source) try {
  parallel::require_stack();
  auto [description, notices] = detail::read_parameter_file(text, source);
  core::ParameterSet set(std::move(description));
  if (set.is_moved()) {
    notices.push_back(fmt::format(
        "in the {}, {}'s Q does not lie above (0,0), so the curve was moved to another Montgomery model: "
        "secrets and j-invariants are as published, and public keys have other coordinates",
        source, set.even_party() == core::ParameterSet::alice ? "Alice" : "Bob"));
  }
  return detail::LoadedParameters::around({std::move(set), std::move(notices)});
} catch (const core::UnsupportedParameters& error) {
  support::refuse(
      "the {} is not supported: {}; give coprime degrees above 2 with primes up to {}, each dividing p+1 or "
      "p-1 for a p = 3 mod 4 of at most {} bits",
      source, error.what(), core::max_ell, core::max_prime_bits);
} catch (const core::InvalidParameters& error) {
  support::refuse("the {} is invalid: {}; correct it or use a built-in set", source, error.what());
}

}  // namespace

Parameters Parameters::load(std::string_view name_or_path) try {
  const std::string name = support::lower_case(name_or_path);
  for (const detail::BuiltinSet& set : detail::builtin_sets()) {
    if (set.name == name) return from_text(set.json, "built-in set");
  }
  std::error_code unreadable;
  if (!std::filesystem::exists(name_or_path, unreadable) && !unreadable) {
    support::fail_input("{} is neither a parameter file nor a built-in set; choose from {}",
                        support::in_quotes(name_or_path), fmt::join(builtin_names(), ", "));
  }
  return from_text(support::read_text_file(name_or_path, "parameter file"),
                   "parameter file " + support::in_quotes(name_or_path));
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Parameters Parameters::from_json(std::string_view text) try {
  return from_text(text, "parameter file");
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::vector<std::string> Parameters::builtin_names() try {
  std::vector<std::string> names;
  for (const detail::BuiltinSet& set : detail::builtin_sets()) names.emplace_back(set.name);
  return names;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::string Parameters::to_json() const try {
  return detail::write_parameter_file(loaded_->set);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

const std::string& Parameters::name() const { return loaded_->set.description().name; }

const std::vector<std::string>& Parameters::notices() const { return loaded_->notices; }

std::string Parameters::prime() const try {
  return core::prime_expression(loaded_->set.prime());
} catch (const std::exception&) {
  support::rethrow_as_error();
}

int Parameters::prime_bits() const { return core::bit_length(loaded_->set.prime()); }

std::string Parameters::degree(Role role) const try {
  return core::Factored{loaded_->set.degree(protocol::party_of(role))}.to_string();
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::vector<Variant> Parameters::variants() const try {
  return protocol::variants_for(protocol::setting_of(*this).most_primes());
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
