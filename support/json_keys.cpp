#include "support/json_keys.hpp"

#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "support/errors.hpp"

namespace esidh::support {

void require_distinct_keys(std::string_view json, std::string_view what, std::string_view aside) {
  using Event = nlohmann::json::parse_event_t;
  std::vector<std::set<std::string>> open;
  const auto watch = [&](int /*depth*/, Event event, const nlohmann::json& parsed) {
    if (event == Event::object_start) open.emplace_back();
    if (event == Event::key && !open.back().insert(parsed.get<std::string>()).second)
      fail_input("the {} has the key {} twice; {}keep one value of each key", what,
                 in_quotes(parsed.get<std::string>()), aside);
    if (event == Event::object_end) open.pop_back();
    // Whatever is complete is dropped, so that a large file takes no memory.
    return event == Event::object_start || event == Event::array_start || event == Event::key;
  };
  [[maybe_unused]] const auto emptied = nlohmann::json::parse(json, watch, /*allow_exceptions=*/false);
}

}  // namespace esidh::support
