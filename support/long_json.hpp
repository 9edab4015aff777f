#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace esidh::support {

/// A stored JSON file of any size. A parsed tree takes many times the memory of its text, so the members that
/// grow with the work, such as the primes of a search, stay text and are parsed one item at a time. The
/// limits of files.hpp hold for each such item, and for the rest of the file.
class LongJson {
 public:
  /// The text must outlive this object. `what` names the file. Throws Error.
  LongJson(std::string_view text, std::string what);

  /// The file's object, with null in the place of each long member.
  [[nodiscard]] const nlohmann::json& head() const { return head_; }
  [[nodiscard]] const std::string& what() const { return what_; }
  /// Parses the long members into the head, which may then be changed. Throws Error.
  nlohmann::json& whole();

  [[nodiscard]] bool is_long(const std::string& key) const;
  /// Visits the items of a long list in turn. Each member of a long object comes as an object of its own.
  /// Throws Error.
  void for_each_item(const std::string& key, const std::function<void(const nlohmann::json&)>& visit) const;

 private:
  /// The place of the comma or bracket that ends the item which starts at `start`, or else of the text's end.
  [[nodiscard]] std::size_t end_of_item(std::size_t start) const;
  /// Visits the text of each item inside the bracket at `opening`. Returns the place after the closing one.
  std::size_t walk(std::size_t opening,
                   const std::function<void(std::size_t start, std::size_t end)>& visit) const;
  void require_modest(std::size_t bytes) const;

  std::string_view text_;
  std::string what_;
  std::map<std::string, std::size_t> openings_;  ///< This holds the place of each long member's bracket.
  nlohmann::json head_;
};

}  // namespace esidh::support
