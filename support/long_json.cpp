#include "support/long_json.hpp"

#include <utility>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json_parser.hpp"

namespace esidh::support {
namespace {

/// A value of another type stays in the head, where its reader can say what is wrong with it.
bool grows_with_the_work(const std::string& key, const nlohmann::json& container) {
  return container.is_array() ? key == "primes" || key == "traceEvents" || key == "plans" || key == "rows"
                              : key == "samples_ps";
}

}  // namespace

LongJson::LongJson(std::string_view text, std::string what) : text_(text), what_(std::move(what)) {
  const JsonHooks hooks{[&](const std::string& key, const nlohmann::json& container) {
    if (!grows_with_the_work(key, container)) return false;
    long_keys_.insert(key);
    return true;
  }};
  const auto require_reason_for_length = [&] {
    if (text.size() <= max_file_bytes || !long_keys_.empty()) return;
    fail_input(
        "the {} is larger than the limit of {} MiB, and not by a long list of results; check that it is the "
        "right file",
        what_, max_file_bytes >> 20);
  };
  try {
    head_ = parse_stored_json(text, what_, hooks);
  } catch (const Error&) {
    require_reason_for_length();
    throw;
  }
  require_reason_for_length();
}

nlohmann::json& LongJson::whole() {
  for (const std::string& key : std::exchange(long_keys_, {})) {
    nlohmann::json& member = head_[key];
    for_each_item(key, [&](const nlohmann::json& item) {
      member.is_array() ? member.push_back(item) : member.update(item);
    });
  }
  return head_;
}

void LongJson::for_each_item(const std::string& key,
                             const std::function<void(const nlohmann::json&)>& visit) const {
  const JsonHooks hooks{grows_with_the_work, key, visit};
  parse_json(text_, what_, hooks);
}

}  // namespace esidh::support
