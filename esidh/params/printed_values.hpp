#pragma once

#include <optional>
#include <string>

#include "core/numbers/integers.hpp"
#include "support/json_reader.hpp"

// The values of a parameter file, in each of the ways in which papers and computer algebra systems print
// them. Every call throws an Error that names the key.

namespace esidh::detail {

struct PrintedPoint {
  core::Gaussian x;
  std::optional<core::Gaussian> y{};
};

/// Reads an expression in quotes, or a small number without.
mpz_class read_integer(const support::JsonReader& object, const std::string& key);
/// Reads a list of the real and the imaginary part, or a text such as "329*i + 423" or "-1".
core::Gaussian read_element(const support::JsonReader& object, const std::string& key, const mpz_class& p);
/// Whether the value can only be a whole point, and not an element.
bool is_point(const nlohmann::json& value);
/// Reads "(x, y)", "[x, y]" or "(x : y : 1)", or a list of the two elements.
PrintedPoint read_point(const support::JsonReader& object, const std::string& key, const mpz_class& p);

}  // namespace esidh::detail
