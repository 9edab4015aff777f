#include "render/report/shown_run.hpp"

#include "render/report/run_tables.hpp"

namespace esidh::render {

ShownRun::ShownRun(const bench::Results& run, SeriesChoice& wishes)
    : results(run), choice(wishes), summaries(summarise(run)), shows_degrees(run.shows_degrees()) {
  for (std::size_t row = 0; row < run.rows.size(); ++row) {
    if (!choice.admits(labels_of(run.rows[row]))) continue;
    rows.push_back(row);
    if (const auto& summary = summaries[row]) measured.push_back({run.rows[row], *summary});
  }
}

std::vector<std::string> ShownRun::label_headings() const {
  if (results.job() == bench::Job::operation) return {"operation", "set", "model", "back end"};
  std::vector<std::string> headings{results.job() == bench::Job::chain ? "prime" : "set", "variant",
                                    "schedule", "model", "back end"};
  if (shows_degrees)
    headings.insert(headings.end(), bench::degree_headings.begin(), bench::degree_headings.end());
  return headings;
}

std::vector<std::string> ShownRun::labels(const bench::Row& row) const {
  std::vector<std::string> all = labels_of(row);
  const bench::SetNumbers& numbers = row.contestant.numbers;
  if (shows_degrees)
    all.insert(all.end(), {expression(numbers.alice_degree), expression(numbers.bob_degree)});
  return all;
}

std::string ShownRun::name(std::size_t row) const {
  bench::Contestant who = results.rows[row].contestant;
  if (who.job == bench::Job::chain) who.params = expression(who.params);
  return choice.renamed(describe(who));
}

Table ShownRun::table(std::string id, std::string title, const std::vector<std::string>& headings) const {
  Table made{std::move(id), std::move(title), label_headings()};
  made.labels = made.headings.size() + 1;
  made.headings.insert(made.headings.end(), headings.begin(), headings.end());
  return made;
}

void ShownRun::add(Table& table, const bench::Row& row, const std::vector<Cell>& cells) const {
  const std::vector<std::string> own = labels(row);
  std::vector<Cell>& line = table.rows.emplace_back(own.begin(), own.end());
  line.push_back(count_cell(row.contestant.cores));
  line.insert(line.end(), cells.begin(), cells.end());
}

Cell ShownRun::speedup(std::size_t row) const {
  if (const auto& summary = summaries[row]) {
    if (!summary->speedup) return {};
    return measured_cell(summary->speedup->row == row ? bench::Estimate{1} : summary->speedup->ratio);
  }
  const auto ratio = predicted_speedup(results, results.rows[row]);
  return ratio ? Cell(*ratio, 2, Source::simulated) : Cell();
}

}  // namespace esidh::render
