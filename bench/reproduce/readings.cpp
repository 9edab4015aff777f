#include "bench/reproduce/readings.hpp"

#include <algorithm>
#include <stdexcept>

namespace esidh::bench {
namespace {

std::vector<std::int64_t> samples_of(Reading reading) {
  return reading.phase == whole_exchange ? reading.row->totals_ns()
                                         : reading.row->samples_ns.at(reading.phase);
}

double predicted(Reading reading) {
  const Row& row = *reading.row;
  return static_cast<double>(reading.phase == whole_exchange ? row.predicted_total_ns()
                                                             : row.predicted_ns.at(reading.phase));
}

}  // namespace

const Row& row_of(const Results& results, std::string_view set, std::string_view variant, Schedule schedule,
                  int cores, Model model) {
  const auto found = std::find_if(results.rows.begin(), results.rows.end(), [&](const Row& row) {
    const Contestant& each = row.contestant;
    return each.params == set && each.variant == variant && each.schedule == to_string(schedule) &&
           each.cores == cores && each.model == to_string(model);
  });
  if (found == results.rows.end()) throw std::logic_error("a table asks for a row that its run lacks");
  return *found;
}

Cell milliseconds(Reading reading) {
  const bool measured = reading.row->ran_as_asked();
  const double value = (measured ? tenth_percentile(samples_of(reading)) : predicted(reading)) / 1e6;
  return {value, 2, measured ? Source::measured : Source::simulated};
}

Cell measured_ratio(Samples numerator, Samples denominator) {
  const Ratio ratio = paired_ratio(numerator, denominator, 1);
  Cell cell(ratio.value, 3, Source::measured);
  if (ratio.interval) cell.interval = {ratio.interval->low, ratio.interval->high};
  return cell;
}

Cell speed_up(Reading fast, Reading base) {
  if (fast.row->ran_as_asked() && base.row->ran_as_asked())
    return measured_ratio(samples_of(base), samples_of(fast));
  return {predicted(base) / predicted(fast), 3, Source::simulated};
}

const char* verdict_on_ratio(double claimed, const Cell& ours) {
  if (ours.source != Source::measured || !ours.value || !ours.interval) return not_measurable;
  const auto [low, high] = *ours.interval;
  if (high - low > 0.2 * *ours.value) return not_measurable;
  const bool near = low <= 1.05 * claimed && high >= 0.95 * claimed;
  const bool opposite = (claimed > 1 && high < 1) || (claimed < 1 && low > 1);
  return near && !opposite ? reproduced : not_reproduced;
}

const char* verdict_on_gain(double claimed, const Cell& ours) {
  if (ours.source != Source::measured || !ours.interval) return not_measurable;
  const auto [low, high] = *ours.interval;
  if (high < claimed) return not_reproduced;
  return low > 0 ? reproduced : not_measurable;
}

}  // namespace esidh::bench
