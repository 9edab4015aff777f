#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <string_view>

namespace esidh::support {

/// A stored JSON file of any size. A parsed tree takes many times the memory of its text, so the members that
/// grow with the work, such as the primes of a search, stay text and are parsed one item at a time. The
/// limits of json_parser.hpp hold for each such item, and for the rest of the file.
class LongJson {
 public:
  /// The text must outlive this object. `what` names the file. Throws Error.
  LongJson(std::string_view text, std::string what);

  /// The file's object, in which each long member is empty.
  [[nodiscard]] const nlohmann::json& head() const { return head_; }
  [[nodiscard]] const std::string& what() const { return what_; }
  /// Parses the long members into the head, which may then be changed. Throws Error.
  nlohmann::json& whole();

  [[nodiscard]] bool is_long(const std::string& key) const { return long_keys_.contains(key); }
  /// Visits the items of a long list in turn. Each member of a long object comes as an object of its own.
  /// Throws Error.
  void for_each_item(const std::string& key, const std::function<void(const nlohmann::json&)>& visit) const;

 private:
  std::string_view text_;
  std::string what_;
  std::set<std::string> long_keys_;
  nlohmann::json head_;
};

}  // namespace esidh::support
