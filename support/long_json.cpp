#include "support/long_json.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json_keys.hpp"
#include "support/text.hpp"

namespace esidh::support {
namespace {

/// A member is long if it has such a key and its value starts with these characters. Any other value stays in
/// the head, where its reader can say what is wrong with it.
struct LongMember {
  std::string_view key;
  std::string_view start;
};
constexpr std::string_view list_of_objects = R"([{")";
constexpr std::array<LongMember, 5> long_members{{{"primes", list_of_objects},
                                                  {"traceEvents", list_of_objects},
                                                  {"plans", list_of_objects},
                                                  {"rows", list_of_objects},
                                                  {"samples_ps", R"({")"}}};

std::size_t after_blanks(std::string_view text, std::size_t place) {
  return std::min(text.find_first_not_of(white_space, place), text.size());
}

/// Whether these characters come next, with or without white space among them. If so, `place` moves past
/// them.
bool skip(std::string_view text, std::size_t& place, std::string_view characters) {
  std::size_t next = place;
  for (const char wanted : characters) {
    next = after_blanks(text, next);
    if (next == text.size() || text[next++] != wanted) return false;
  }
  place = next;
  return true;
}

/// The key of the member at `place` and the place of its bracket, if it is long. Otherwise the key is empty.
std::pair<std::string, std::size_t> long_member_at(std::string_view text, std::size_t place) {
  place = after_blanks(text, place);
  for (const auto& [key, start] : long_members) {
    const std::string quoted = fmt::format(R"("{}")", key);
    std::size_t next = place + quoted.size();
    if (!text.substr(place).starts_with(quoted) || !skip(text, next, ":")) continue;
    const std::size_t opening = after_blanks(text, next);
    if (skip(text, next, start)) return {std::string(key), opening};
  }
  return {};
}

}  // namespace

LongJson::LongJson(std::string_view text, std::string what)
    : text_(without_bom(text)), what_(std::move(what)) {
  std::string head;
  std::size_t copied = 0;
  std::size_t left_out = 0;
  std::size_t place = 0;
  for (bool more = skip(text_, place, "{"); more; more = skip(text_, place, ",")) {
    const auto [key, opening] = long_member_at(text_, place);
    if (key.empty()) {
      place = end_of_item(place);
      require_modest(place - left_out);
      continue;
    }
    place = walk(opening, [](std::size_t, std::size_t) {});
    openings_[key] = opening;
    require_modest(opening - left_out);
    // The line breaks stay, so that an error in the head names the line of the file.
    head.append(text_.substr(copied, opening - copied)).append("null");
    head.append(std::ranges::count(text_.substr(opening, place - opening), '\n'), '\n');
    left_out += place - opening;
    copied = place;
  }
  require_modest(text_.size() - left_out);
  head_ = parse_stored_json(head.append(text_.substr(copied)), what_);
  require_distinct_keys(head, what_);
}

nlohmann::json& LongJson::whole() {
  for (const auto& [key, opening] : openings_) {
    if (!is_long(key)) continue;
    nlohmann::json member;
    const bool is_list = text_[opening] == '[';
    for_each_item(
        key, [&](const nlohmann::json& item) { is_list ? member.push_back(item) : member.update(item); });
    head_[key] = std::move(member);
  }
  return head_;
}

bool LongJson::is_long(const std::string& key) const {
  return openings_.contains(key) && head_.at(key).is_null();
}

void LongJson::for_each_item(const std::string& key,
                             const std::function<void(const nlohmann::json&)>& visit) const {
  const std::size_t opening = openings_.at(key);
  walk(opening, [&](std::size_t start, std::size_t end) {
    const std::string_view item = text_.substr(start, end - start);
    const std::string_view before = text_.substr(0, start);
    visit(text_[opening] == '[' ? parse_json_part(item, what_, before)
                                : parse_json_part(fmt::format("{{{}}}", item), what_, before));
  });
}

std::size_t LongJson::end_of_item(std::size_t start) const {
  const char* const text = text_.data();
  const std::size_t limit = std::min(text_.size(), start + max_file_bytes + 1);
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = start; i < limit; ++i) {
    const char c = text[i];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      i += c == '\\' ? 1 : 0;
      continue;
    }
    const bool closes = c == ']' || c == '}';
    if (depth == 0 && (closes || c == ',')) return i;
    depth += c == '[' || c == '{' ? 1 : closes ? -1 : 0;
  }
  require_modest(limit - start);
  return limit;
}

std::size_t LongJson::walk(std::size_t opening,
                           const std::function<void(std::size_t, std::size_t)>& visit) const {
  const char closing = text_[opening] == '[' ? ']' : '}';
  for (std::size_t start = opening + 1;;) {
    const std::size_t end = end_of_item(start);
    if (end == text_.size() || (text_[end] != ',' && text_[end] != closing) ||
        after_blanks(text_, start) == end) {
      // The item is missing or ends wrongly. The parser says how, when it meets the item after a sound one.
      parse_json_part(
          fmt::format("{},{}", closing == ']' ? "[0" : R"({"":0)", text_.substr(start, end + 1 - start)),
          what_, text_.substr(0, start));
      throw std::logic_error("the parser took a list that does not end");
    }
    visit(start, end);
    start = end + 1;
    if (text_[end] == closing) return start;
  }
}

void LongJson::require_modest(std::size_t bytes) const {
  if (bytes <= max_file_bytes) return;
  fail_input(
      "the {} is larger than the limit of {} MiB, and not by a long list of results; check that it is the "
      "right file",
      what_, max_file_bytes >> 20);
}

}  // namespace esidh::support
