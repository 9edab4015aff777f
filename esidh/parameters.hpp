#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "esidh/export.hpp"
#include "esidh/options.hpp"

namespace esidh {

namespace detail {
struct LoadedParameters;
}

/// A checked, immutable parameter set. Copies are cheap, and threads may share one.
class ESIDH_API Parameters {
 public:
  /// A built-in set by name, in any letter case, or else a parameter file. Throws Error.
  static Parameters load(std::string_view name_or_path);
  /// The set that the text of a parameter file describes. Throws Error.
  static Parameters from_json(std::string_view text);
  /// The names of the built-in sets, smallest prime first, and then those of B-SIDH.
  static std::vector<std::string> builtin_names();

  /// The text of this set's parameter file.
  [[nodiscard]] std::string to_json() const;
  [[nodiscard]] const std::string& name() const;
  /// Written like "2^372*3^239-1".
  [[nodiscard]] std::string prime() const;
  [[nodiscard]] int prime_bits() const;
  /// Written like "3^119*5^81". A secret is an integer below its owner's degree.
  [[nodiscard]] std::string degree(Role role) const;
  /// The variants that fit: {sidh}, or {naive, parallel, crt}.
  [[nodiscard]] std::vector<Variant> variants() const;
  /// One line for each thing in the file that its author should know of, such as a key that nothing reads.
  [[nodiscard]] const std::vector<std::string>& notices() const;

 private:
  friend struct detail::LoadedParameters;
  explicit Parameters(std::shared_ptr<const detail::LoadedParameters> loaded);
  std::shared_ptr<const detail::LoadedParameters> loaded_;
};

}  // namespace esidh
