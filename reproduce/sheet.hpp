#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "render/tables/table.hpp"
#include "reproduce/verdict.hpp"

namespace esidh::reproduce {

/// Which way round a table prints a ratio of times.
enum class Sense : std::uint8_t {
  speedup,  ///< The other thing's time over this one's.
  cost,     ///< This thing's time over the other's.
};

/// A published ratio of two times, and what we have on it.
struct Claim {
  std::string label;  ///< A ratio that several tables have has one label in all.
  double published = 0;
  Evidence ours;
  Sense sense = Sense::cost;
  /// The label of the claim that leads its group: a total leads its parts. Only leaders are tallied.
  std::string group = label;
  Assertion assertion = Assertion::size;
  std::optional<Evidence> authors{};  ///< It is there if the builds of the authors' code cover the claim.
  /// A claim that can open a report has words for that, such as "p765 is 1.16 times as fast as p751".
  std::string statement{};

  [[nodiscard]] bool leads() const { return group == label; }
  [[nodiscard]] Judgement judged(const Evidence& evidence) const {
    return judge(published, evidence, assertion);
  }
  /// At least three significant digits, for the ratios that tables have.
  [[nodiscard]] int decimals() const { return published < 10 ? 3 : published < 100 ? 1 : 0; }
};

/// A table that is being filled in, with its verdicts.
struct Sheet : render::Table {
  std::vector<Claim> claims{};
  /// Claims on its figures for which it has no rows. They count unless another table of the report has them.
  std::vector<Claim> implied{};
  /// The names of its counts and constants, and whether each is the published one.
  std::vector<std::pair<std::string, bool>> constants{};

  /// Sets the headings: the labels, then any others, then those that the next two calls fill.
  void head_claims(std::vector<std::string> label_headings, const std::vector<std::string>& others = {});
  /// Ends the last row with the published figure, ours, and words in the place of a verdict.
  void add_figures(render::Cell published, render::Cell ours, render::Cell verdict = {});
  /// Ends the last row with a claim's figures and its verdicts.
  void add_claim(Claim claim);
  /// The verdict on a count or a constant, which is either the published one or not.
  render::Cell verdict_on_constant(const std::string& name, bool agrees);
  /// Leaves out the empty columns, and says how claims were judged and what keeps any from a verdict.
  void finish();
};

inline render::Cell published_cell(double value, int decimals = 0) {
  return {value, decimals, render::Source::published};
}
inline render::Cell counted_cell(double value, int decimals = 0) {
  return {value, decimals, render::Source::counted};
}

}  // namespace esidh::reproduce
