#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include "esidh/export.hpp"
#include "esidh/options.hpp"

namespace esidh {

namespace protocol {
struct Overrides;
}  // namespace protocol

/// What a researcher replaces in the making of plans: strategies, devices, costs or the variant. None of it
/// changes a key or a shared secret. Copies are cheap and independent.
class ESIDH_API Workbench {
 public:
  /// It replaces nothing.
  Workbench() = default;

  /// Sets one thing by the name of its option on the command line. Throws Error.
  ///
  /// - "alice-strategy", "bob-strategy", and for a chain "strategy-in": trees or a list of tasks.
  /// - "variant": a variant file.
  /// - "without": devices, such as "leads,packs".
  /// - "costs": "builtin", weights such as "M=1,S=0.8,a=0.05", or a profile from `esidh plan --calibrate`.
  ///
  /// Give a file as its path, or as its text if that starts with a bracket. It is read at once.
  void set(std::string_view name, std::string_view value);

  /// Reads the words of Options::parse() together with these, as in "cores=2 without=leads". Throws Error.
  static std::pair<Options, Workbench> parse(std::string_view words);

 private:
  friend struct protocol::Overrides;

  std::shared_ptr<const protocol::Overrides> overrides_;
};

}  // namespace esidh
