#include "render/runs/changes_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "bench/results/result_file.hpp"
#include "render/runs/cells.hpp"
#include "render/tables/columns.hpp"
#include "render/tables/formats.hpp"
#include "support/json_parser.hpp"
#include "support/json_reader.hpp"

namespace esidh::render {
namespace {

using OrderedJson = nlohmann::ordered_json;

const char* verdict_word(const bench::Changes& changes, const bench::Estimate& ratio) {
  constexpr std::array words = {"faster", "slower", "same", "unknown"};
  return words.at(static_cast<std::size_t>(changes.trend_of(ratio)));
}

bool is_change(const bench::Changes& changes, const bench::Estimate& ratio) {
  return changes.trend_of(ratio) == bench::Trend::faster || changes.trend_of(ratio) == bench::Trend::slower;
}

std::vector<Cell> line_for(const bench::Changes& changes, const std::string& row, const char* part,
                           const bench::Change& change, TimeUnit unit) {
  std::vector<Cell> cells = {row,
                             part,
                             unit.cell(change.old_ns, Source::measured),
                             unit.cell(change.new_ns, Source::measured),
                             measured_cell(change.ratio),
                             verdict_word(changes, change.ratio)};
  if (change.vs_peer)
    cells.insert(cells.end(), {measured_cell(*change.vs_peer), verdict_word(changes, *change.vs_peer)});
  return cells;
}

Table changes_table(const bench::Changes& changes, const bench::Results& after) {
  const bench::JobDescription& job = description_of(after.job());
  const TimeUnit unit = unit_of(after.job());
  Table table = {"changes",
                 "",
                 {"row", "phase", fmt::format("old {}", unit.name), fmt::format("new {}", unit.name),
                  "new/old", "verdict"}};
  std::map<bench::Trend, int> counts;
  bench::NamedSets compared;
  std::map<std::size_t, std::set<std::string>> sets_by_peer;
  for (const bench::MatchedRow& row : changes.matched) {
    const bench::Contestant& who = after.rows[row.new_row].contestant;
    if (who.numbers.are_known()) compared.emplace(who.params, who.numbers);
    ++counts[changes.trend_of(row.changes.back().ratio)];
    if (row.peer_row) sets_by_peer[*row.peer_row].insert(who.params);
    table.rows.push_back(line_for(changes, describe(who), "total", row.changes.back(), unit));
    for (std::size_t part = 0; job.parts.size() > 1 && part < job.parts.size(); ++part) {
      const bench::Change& change = row.changes[part];
      if (is_change(changes, change.ratio) || (change.vs_peer && is_change(changes, *change.vs_peer))) {
        table.rows.push_back(line_for(changes, "", job.parts[part].heading, change, unit));
      }
    }
  }
  table.title = fmt::format("Times of {}: {} faster, {} slower, {} the same, {} unknown", job.noun,
                            counts[bench::Trend::faster], counts[bench::Trend::slower],
                            counts[bench::Trend::same], counts[bench::Trend::unknown]);
  table.notes = {
      fmt::format("Times are medians. Slower needs the whole interval above {0}, faster needs it below "
                  "1/{0}, and the same needs it between the two. For an unknown, measure for longer or on an "
                  "idle machine. A phase is listed only if it changed.",
                  bench::change_threshold)};
  if (shows_degrees(compared)) {
    for (const auto& [name, numbers] : compared)
      table.notes.push_back(fmt::format("{} has the {}.", name, numbers.text()));
  }
  if (!sets_by_peer.empty()) table.headings.insert(table.headings.end(), {"vs peer", "verdict"});
  for (const auto& [peer, sets] : sets_by_peer) {
    table.notes.push_back(fmt::format("vs peer: new/old over that of {}, for {}.",
                                      describe(after.rows[peer].contestant), fmt::join(sets, " and ")));
  }
  return table;
}

OrderedJson write_ratio(const bench::Changes& changes, const bench::Estimate& ratio) {
  OrderedJson out = write_estimate(ratio);
  out["verdict"] = verdict_word(changes, ratio);
  return out;
}

OrderedJson write_row(const bench::Changes& changes, const bench::MatchedRow& row,
                      const bench::Results& after) {
  OrderedJson out = {{"name", describe(after.rows[row.new_row].contestant)},
                     {"old_row", row.old_row},
                     {"new_row", row.new_row}};
  if (row.peer_row) out["peer_row"] = *row.peer_row;
  const auto parts = description_of(after.job()).parts;
  for (std::size_t part = 0; part <= parts.size(); ++part) {
    const bench::Change& change = row.changes[part];
    OrderedJson entry = {{"old_ns", change.old_ns}, {"new_ns", change.new_ns}};
    entry.update(write_ratio(changes, change.ratio));
    if (change.vs_peer) entry["vs_peer"] = write_ratio(changes, *change.vs_peer);
    out[part == parts.size() ? "total" : parts[part].key] = std::move(entry);
  }
  return out;
}

std::vector<std::string> names_of(const std::vector<std::size_t>& rows, const bench::Results& results) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const std::size_t row : rows) names.push_back(describe(results.rows[row].contestant));
  return names;
}

}  // namespace

std::string to_text(const bench::Changes& changes, const bench::Results& before,
                    const bench::Results& after) {
  std::string text = changes.matched.empty() ? "" : to_text(changes_table(changes, after));
  const auto list = [&](const char* run, const std::vector<std::string>& names) {
    if (!names.empty())
      text += fmt::format("{}Measured only in the {} run:\n", text.empty() ? "" : "\n", run);
    for (const std::string& name : names) text += "  " + wrapped(name);
  };
  list("old", names_of(changes.only_old, before));
  list("new", names_of(changes.only_new, after));
  return text;
}

std::string to_json(const bench::Changes& changes, const bench::Results& before,
                    const bench::Results& after) {
  OrderedJson object = {{"format", support::stored_format},
                        {"kind", "comparison"},
                        {"label", "measured"},
                        {"threshold", bench::change_threshold},
                        {"warnings", changes.warnings},
                        {"rows", OrderedJson::array()},
                        {"only_old", names_of(changes.only_old, before)},
                        {"only_new", names_of(changes.only_new, after)}};
  for (const bench::MatchedRow& row : changes.matched)
    object["rows"].push_back(write_row(changes, row, after));
  return support::json_text(object, 2);
}

}  // namespace esidh::render
