#include "reproduce/readings.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

#include "bench/results/control.hpp"
#include "bench/results/summary.hpp"
#include "bench/results/warnings.hpp"
#include "render/runs/cells.hpp"

namespace esidh::reproduce {
namespace {

template <class Matches>
Reading find_reading(const bench::Results& run, Matches matches) {
  const auto found = std::ranges::find_if(run.rows, matches);
  if (found == run.rows.end()) throw std::logic_error("a table asks for a row that its run lacks");
  return {&run, &*found};
}

/// A peer's team may have no row on one core. Any such row on its set links it to the other side as well.
Reading on_one_core(Reading reading) {
  const bench::Contestant& who = reading.row->contestant;
  if (who.is_peer()) {
    if (const auto alone = peer_in(*reading.run, who.params, 1)) return alone->in(reading.part);
  }
  return find_reading(*reading.run,
                      [&](const bench::Row& row) {
                        return row.contestant.cores == 1 &&
                               (who.is_peer() ? row.contestant.params == who.params
                                              : same_but_for_cores(row, *reading.row));
                      })
      .in(reading.part);
}

bench::Estimate plain_ratio(Reading top, Reading bottom) {
  return top.part == bottom.part ? ratio_of_rows(*top.run, *top.row, *bottom.row, top.part)
                                 : bench::paired_ratio(top.samples(), bottom.samples(), top.run->seconds);
}

std::optional<double> ratio_without_noise(Reading top, Reading bottom, bench::ByPart bench::Row::* figures) {
  const auto value_of = [&](Reading reading) {
    const bench::ByPart& parts = reading.row->*figures;
    return reading.part < std::ssize(parts) ? parts[reading.part] : std::reduce(parts.begin(), parts.end());
  };
  if (value_of(top) == 0 || value_of(bottom) == 0) return std::nullopt;
  return value_of(top) / value_of(bottom);
}

/// It rests on the run's own times, since the built-in costs may favour a prime that this CPU does not.
std::optional<double> simulated_ratio(Reading top, Reading bottom) {
  const auto together = ratio_without_noise(top, bottom, &bench::Row::predicted_ns);
  if (!together) return std::nullopt;
  const std::array alone{on_one_core(top), on_one_core(bottom)};
  const auto predicted = ratio_without_noise(alone[0], alone[1], &bench::Row::predicted_ns);
  if (!predicted || !alone[0].row->ran_as_asked() || !alone[1].row->ran_as_asked()) return std::nullopt;
  return plain_ratio(alone[0], alone[1]).value * *together / *predicted;
}

}  // namespace

const char* phase_title(int phase) {
  return phase == whole_exchange ? "Total" : description_of(bench::Job::exchange).parts[phase].title;
}
const char* phase_heading(int phase) {
  return phase == whole_exchange ? "total" : description_of(bench::Job::exchange).parts[phase].heading;
}

Reading exchange_in(const bench::Results& run, std::string_view set, std::string_view variant,
                    Schedule schedule, int cores, Model model) {
  return find_reading(run, [&](const bench::Row& row) {
    const bench::Contestant& each = row.contestant;
    return each.params == set && (row.automatic ? "auto" : each.variant) == variant &&
           each.schedule == to_string(schedule) && each.cores == cores && each.model == to_string(model);
  });
}

Reading operation_in(const bench::Results& run, std::string_view set, std::string_view operation, Model model,
                     int cores) {
  return find_reading(run, [&](const bench::Row& row) {
    const bench::Contestant& each = row.contestant;
    return each.params == set && each.operation == operation && each.model == to_string(model) &&
           each.cores == cores;
  });
}

std::optional<Reading> peer_in(const bench::Results& run, std::string_view set, int cores) {
  const auto found = std::ranges::find_if(run.rows, [&](const bench::Row& row) {
    return row.contestant.is_peer() && row.contestant.params == set &&
           std::max(row.contestant.cores, 1) == cores;
  });
  return found == run.rows.end() ? std::nullopt : std::optional(Reading{&run, &*found});
}

Evidence time_ratio(Reading top, Reading bottom) {
  const bench::Results& run = *top.run;
  Evidence evidence{.seconds = run.seconds,
                    .counted = ratio_without_noise(top, bottom, &bench::Row::limb_products),
                    .planned = ratio_without_noise(top, bottom, &bench::Row::builtin_ns)};
  const auto is_measured = [](const bench::Row& row) {
    return row.ran_as_asked() && (row.contestant.cores <= 1 || row.has_control());
  };
  if (!is_measured(*top.row) || !is_measured(*bottom.row)) {
    evidence.simulated = simulated_ratio(top, bottom);
    return evidence;
  }

  // Two teams are seldom both clean in one round, so each is held against its own one-core row.
  std::size_t fewest_rounds = run.rounds();
  bench::Estimate ratio = plain_ratio(on_one_core(top), on_one_core(bottom));
  for (const Reading& side : {top, bottom}) {
    if (!side.row->has_control()) continue;
    const bench::Rounds clean = clean_rounds(run, side.row->control);
    fewest_rounds = std::min(fewest_rounds, clean.size());
    if (clean.size() < bench::min_rounds_for_interval) continue;
    const bench::Estimate gain =
        speedup_in(clean, run, side.row->control, on_one_core(side).samples(), side.samples());
    ratio = product(ratio, side.row == top.row && side.part == top.part ? inverse(gain) : gain);
  }
  evidence.shortfall =
      static_cast<double>(bench::min_rounds_for_interval) / std::max(static_cast<double>(fewest_rounds), 0.5);
  evidence.measured = evidence.shortfall > 1 ? plain_ratio(top, bottom) : ratio;
  evidence.shortfall = std::max(
      evidence.shortfall, static_cast<double>(bench::enough_rounds) / static_cast<double>(run.rounds()));
  evidence.doubts = doubts_of(run);
  if (top.row == bottom.row && top.part == bottom.part) evidence.measured = {1};
  return evidence;
}

render::Cell cell_of(const Evidence& evidence, int decimals) {
  if (evidence.measured) return render::measured_cell(*evidence.measured, decimals);
  const std::optional<double> simulated = evidence.simulated ? evidence.simulated : evidence.planned;
  return simulated ? render::Cell(*simulated, decimals, render::Source::simulated) : render::Cell();
}

render::Cell time_cell(Reading reading) {
  return render::unit_of(reading.row->contestant.job)
      .cell(bench::median(reading.samples()), render::Source::measured);
}

}  // namespace esidh::reproduce
