#pragma once

#include <string>
#include <vector>

#include "render/tables/table.hpp"
#include "reproduce/verdict.hpp"

namespace esidh::reproduce {

/// A published speed-up, and what became of it. Above 1, the thing that the label names is the faster.
struct Claim {
  std::string label;
  double published = 0;
  Evidence evidence;
  Judgement judgement;
};

/// Which way round a table prints a ratio of times.
enum class Sense : std::uint8_t {
  speedup,  ///< The other thing's time over this one's.
  cost,     ///< This thing's time over the other's.
};

/// A table that is being filled in, with its verdicts.
struct Sheet : render::Table {
  std::vector<Claim> claims{};
  Tally tally{};
  std::vector<std::string> run_warnings{};  ///< They have kept a figure from being judged, and end the notes.

  /// Sets the headings: the labels, then any others, then the five that add_claim() fills.
  void head_claims(std::vector<std::string> label_headings, const std::vector<std::string>& others = {});
  /// Ends the last row with the published ratio, ours, the evidence without noise, and the verdict.
  void add_claim(const std::string& label, double published, const Evidence& evidence, Sense sense,
                 Assertion assertion = Assertion::size);
  /// The same without a verdict, which `remark` replaces.
  void add_unjudged(double published, const Evidence& evidence, const std::string& remark);
  /// Adds those of this evidence to `run_warnings`, each once.
  void note_warnings(const Evidence& evidence);
  /// The verdict on a count or a constant, which is either the published one or not.
  render::Cell verdict_on_fact(bool agrees);
};

inline render::Cell published_cell(double value, int decimals) {
  return {value, decimals, render::Source::published};
}
inline render::Cell counted_cell(double value, int decimals = 0) {
  return {value, decimals, render::Source::counted};
}

}  // namespace esidh::reproduce
