#include "bench/results/migration.hpp"

#include "bench/results/job.hpp"
#include "support/json_reader.hpp"
#include "support/text.hpp"

// A file that is damaged stays so, and its reader names the fault.

namespace esidh::bench {
namespace {

using Json = nlohmann::json;

/// The first release's timings have only names, such as "p751/fp2_mul", whose last word is the operation.
void add_rows_to_timings(Json& file, const support::JsonReader& reader) {
  Json added = {{"date", ""},  {"seed", 0U},    {"interrupted", false},  {"cpu_features", ""},
                {"cores", 0U}, {"version", ""}, {"rows", Json::array()}, {"rounds", 0U}};
  reader.for_each_member("samples_ps", [&](const support::JsonReader& samples, const std::string& name) {
    const std::size_t slash = name.rfind('/');
    added["rounds"] = samples.member(name).size();
    added["rows"].push_back({{"params", name.substr(0, slash)},
                             {"operation", slash == std::string::npos ? "call" : name.substr(slash + 1)},
                             {"samples_key", name},
                             {"prime_bits", 0U},
                             {"extended", false},
                             {"variant", ""},
                             {"schedule", ""},
                             {"backend", ""},
                             {"cores", 1U},
                             {"threads", 1U},
                             {"setup_ns", 0U}});
  });
  file.update(added);
}

/// The sum of all whole numbers in a value.
double sum_of(const Json& value) {
  double sum = value.is_number_unsigned() ? value.get<double>() : 0;
  if (value.is_structured()) {
    for (const Json& item : value) sum += sum_of(item);
  }
  return sum;
}

/// The first release stored no length of a run. That was at least the sum of its samples, and too short a
/// time only widens the intervals.
double least_seconds(const Json& file) {
  double seconds = sum_of(file.value("samples_ps", Json())) / 1e12;
  for (const Json& row : file.value("rows", Json())) {
    for (const JobPart& part : description_of(Job::exchange).parts) {
      const Json::json_pointer samples = Json::json_pointer("/samples_ns") / part.key;
      if (row.contains(samples)) seconds += sum_of(row[samples]) / 1e9;
    }
  }
  return seconds;
}

void replace_in(Json& text, std::string_view from, std::string_view to) {
  auto* const words = text.get_ptr<std::string*>();
  if (words != nullptr && words->find(from) != std::string::npos)
    words->replace(words->find(from), from.size(), to);
}

/// The verdict "not observed" was once "contradicted". The word stays where it is no verdict.
void rename_former_verdict(Json& file) {
  constexpr std::string_view former = "contradicted";
  constexpr std::string_view present = "not observed";
  if (!file.contains("rows") || !file.value("headings", Json()).is_array()) return;
  for (std::size_t column = 0; column < file["headings"].size(); ++column) {
    Json& heading = file["headings"][column];
    if (file.value("id", Json()) == "verdicts" && heading == former) heading = present;
    if (!heading.is_string() || support::lower_case(heading.get<std::string>()) != "verdict") continue;
    const Json::json_pointer text = Json::json_pointer("/cells") / column / "text";
    for (Json& row : file["rows"]) {
      if (row.contains(text) && row[text] == former) row[text] = present;
    }
  }
  if (file.value("opening", Json()).dump().find(" reproduced, ") != std::string::npos)
    replace_in(file["opening"], former, present);
  if (!file.contains("notes")) return;
  for (Json& note : file["notes"]) replace_in(note, "Contradicted: none of it", "Not observed: none of it");
}

}  // namespace

support::LongJson read_migrated(std::string_view text, const std::string& what) {
  support::LongJson document(text, what);
  const Json kind = document.head().value("kind", Json());
  const bool has_job = document.head().contains("job");
  if (kind == "table" && !has_job) rename_former_verdict(document.whole());
  if ((kind != "bench" && kind != "timings") || (has_job && document.head().contains("seconds")))
    return document;

  Json& file = document.whole();
  file.emplace("job", kind == "bench" ? "exchange" : "operation");
  file.emplace("seconds", least_seconds(file));
  if (kind == "timings" && !file.contains("rows")) add_rows_to_timings(file, {document, result_remedy});
  return document;
}

}  // namespace esidh::bench
