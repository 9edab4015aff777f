#include "support/json_parser.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::support {
namespace {

using Json = nlohmann::json;

/// The parser's message without its own code and place. It quotes what it read last, which may be long.
std::string parser_reason(const std::exception& error) {
  constexpr std::size_t half = 100;
  std::string text = error.what();
  text.erase(0, text.find(": ") + 2);
  if (text.size() > 2 * half) text.replace(half, text.size() - 2 * half, "...");
  return text;
}

/// Builds a tree from the events of the library's parser. The library's own builder could filter too, but
/// then takes quadratic time over long lists of objects.
class TreeBuilder final : public nlohmann::json_sax<Json> {
 public:
  TreeBuilder(Json& root, std::string_view text, std::string_view what, const JsonHooks& hooks)
      : root_(root), text_(text), what_(what), hooks_(hooks) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(is_skipping() ? Json() : Json(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) override { return open(Json::value_t::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    has_key_ = true;
    if (is_skipping()) return true;
    if (!repeated_key && open_.back()->contains(name)) repeated_key = name;
    key_ = name;
    return true;
  }

  bool parse_error(std::size_t place, const std::string& /*token*/, const Json::exception& error) override {
    if (dynamic_cast<const Json::out_of_range*>(&error) != nullptr)
      fail_input("the {} holds a number too large for JSON; write it as a string", what_);
    fail_input("the {} is not valid JSON at line {}; {}; repair it, or check that it is whole", what_,
               1 + std::ranges::count(text_.substr(0, place > 0 ? place - 1 : 0), '\n'),
               parser_reason(error));
  }

  std::optional<std::string> repeated_key;

 private:
  [[nodiscard]] bool is_skipping() const { return !open_.empty() && open_.back() == nullptr; }

  /// Gives the value's place in the tree, or null if it is skipped.
  Json* placed(Json value) {
    if (++values_ > max_json_values)
      fail_input("the {} holds more than {} values; split it", what_, max_json_values);
    if (open_.empty()) return &(root_ = std::move(value));
    Json* const parent = open_.back();
    if (parent == nullptr) return nullptr;
    return &((parent->is_array() ? parent->emplace_back() : (*parent)[key_]) = std::move(value));
  }

  /// It follows every complete value, and acts if that was an item of a long member.
  bool hand_over() {
    if (open_.size() != 2 || !is_in_long_) return true;
    if (Json* const visited = open_.back()) {
      hooks_.visit(visited->is_array() ? visited->front() : *visited);
      visited->clear();
    }
    // A result has keys. Anything else counts against the whole file, which is thus refused soon.
    if (std::exchange(has_key_, false)) values_ = 0;
    return true;
  }

  bool add(Json value) {
    placed(std::move(value));
    return hand_over();
  }

  bool open(Json::value_t type) {
    if (open_.size() == max_json_depth)
      fail_input("the {} nests deeper than {} levels; repair it", what_, max_json_depth);
    Json* container = placed(is_skipping() ? Json() : Json(type));
    if (open_.size() == 1) {
      is_in_long_ = hooks_.is_long && root_.is_object() && hooks_.is_long(key_, *container);
      if (is_in_long_ && key_ != hooks_.visited) container = nullptr;
    }
    open_.push_back(container);
    return true;
  }

  bool close() {
    open_.pop_back();
    return hand_over();
  }

  Json& root_;
  std::string_view text_;
  std::string_view what_;
  const JsonHooks& hooks_;
  std::vector<Json*> open_;  ///< These are the containers around the next value. A skipped one is null.
  bool is_in_long_ = false;
  bool has_key_ = false;
  std::string key_;
  std::size_t values_ = 0;
};

}  // namespace

Json parse_json(std::string_view text, std::string_view what, const JsonHooks& hooks) {
  Json root;
  TreeBuilder builder(root, text, what, hooks);
  Json::sax_parse(text, &builder);
  if (builder.repeated_key) {
    fail_input("the {} has the key {} twice; {}keep one value of each key", what,
               in_quotes(*builder.repeated_key), hooks.aside ? hooks.aside(root) : "");
  }
  return root;
}

Json parse_stored_json(std::string_view text, std::string_view what, const JsonHooks& hooks) {
  if (trimmed(without_bom(text)).empty())
    fail_input("the {} is empty; check that it is the right file", what);
  Json document = parse_json(text, what, hooks);
  if (!document.is_object()) fail_input("the {} is not a JSON object; check that it is the right file", what);
  const auto format = document.find("format");
  if (format == document.end())
    fail_input("the {} lacks \"format\": {}; check that it is the right file", what, stored_format);
  if (!format->is_number_unsigned() || *format == 0)
    fail_input("the {} has a \"format\" that is no whole number from 1; write it like \"format\": {}", what,
               stored_format);
  if (*format > stored_format) {
    fail_input("the {} has the newer format {}, and this version reads format {}; upgrade esidh", what,
               format->dump(), stored_format);
  }
  return document;
}

}  // namespace esidh::support
