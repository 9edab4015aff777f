#pragma once

#include <tuple>

#include "esidh/exchange/c_calls.hpp"
#include "esidh/exchange/option_words.hpp"
#include "esidh/product.hpp"
#include "support/names.hpp"

namespace esidh::detail {

/// Reads the options of a chain, and extra-torsion among them.
inline std::tuple<Options, Workbench, ExtraTorsion> product_options(const char* words) {
  constexpr std::array<support::Named<ExtraTorsion>, 3> names{
      {{ExtraTorsion::yes, "1"}, {ExtraTorsion::no, "0"}, {ExtraTorsion::detect, "auto"}}};
  ExtraTorsion extra_torsion = ExtraTorsion::yes;
  std::ostringstream others;
  for_each_option(words == nullptr ? "" : words, [&](std::string_view name, std::string_view value) {
    if (name == "extra-torsion") {
      extra_torsion = support::choose("extra-torsion setting", value, names);
    } else {
      others << name << '=' << std::quoted(value) << ' ';
    }
  });
  const auto [options, workbench] = options_without_keys(others.str().c_str());
  return {options, workbench, extra_torsion};
}

}  // namespace esidh::detail
