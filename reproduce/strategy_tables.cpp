// Our scheduler against the literature's, and against itself without each device. Both tables are simulated.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

#include "bench/predict/chain_report.hpp"
#include "bench/predict/paper_costs.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "reproduce/catalogue.hpp"

namespace esidh::reproduce {
namespace {

using strategies::Device;

void note_brief_search(const Lab& lab, Sheet& table) {
  if (lab.effort(strategies::context_effort) < strategies::context_effort)
    table.notes.emplace_back("Our searches were cut short, so our plans are longer than they can be.");
}

void baselines_table(Lab& lab, Sheet& table) {
  // Alice's and Bob's chains for p751, with ten times the CLN16 paper's costs.
  const std::array problems{strategies::BareChain(186, 258, 228), strategies::BareChain(239, 278, 170)};
  const bench::ChainChoices choices{
      {Schedule::per_curve, Schedule::per_curve_optimal, Schedule::list, Schedule::graph}, {1, 2, 3, 4, 8}};
  table.headings = {"Leaves, mul, eval", "Schedule"};
  table.labels = 2;
  for (const int cores : choices.cores) table.headings.push_back(bench::cores_text(cores));
  for (const strategies::BareChain& chain : problems) {
    lab.note_progress(&chain == problems.data() ? 0 : 0.5);
    const bench::ChainReport report =
        bare_chain_report(chain, choices, lab.effort(strategies::thorough_effort));
    const int degree = chain.spec.parts[0].ell;
    const std::string name =
        fmt::format("{}, {}, {}", report.leaves, chain.costs.of(strategies::Op::multiply, degree),
                    chain.costs.of(strategies::Op::evaluate, degree));
    std::vector<render::Cell> bounds{name, "bound for any tree"};
    for (const bench::ChainReport::Entry& entry : report.entries) {
      if (entry.result.timeline.cores == 1)
        table.rows.push_back({name, std::string(to_string(entry.schedule))});
      table.rows.back().emplace_back(static_cast<double>(entry.result.timeline.makespan), 0,
                                     render::Source::simulated);
      if (entry.schedule == Schedule::graph)
        bounds.emplace_back(static_cast<double>(entry.bound_for_any_tree), 0, render::Source::simulated);
    }
    table.rows.push_back(std::move(bounds));
  }
  table.notes = {
      "The makespan of one chain in which only multiplications and evaluations cost anything. All four "
      "schedules are our own code."};
  table.remarks = {
      "per-curve: the serial optimum, with each curve's evaluations shared out, as in the eSIDH paper. "
      "per-curve-optimal: the same with the best tree for those cores, after Hutchinson and Karabina. list: "
      "single operations by their longest path, on the best tree of a weighted recurrence, after Phalakarn, "
      "Suppakitpaisarn and Hasan. graph: ours. No figure is the papers'.",
      "The bound holds for every schedule of every tree. The multiplications to the first leaf run alone. "
      "After them come at least the rest of the serial optimum, shared out, and at least one evaluation for "
      "each further leaf."};
  note_brief_search(lab, table);
}

constexpr std::array ablated_cores{1, 2, 4, 8};
constexpr std::array<const char*, 2> ablated_sets{"p751", "p765"};
/// The slower half of an unequal team has this pace.
constexpr strategies::Time slow_pace = 1600;

/// For each number of cores, the time of an exchange on the SIDH set and on the eSIDH set.
using AblatedTimes = std::array<std::array<double, 2>, ablated_cores.size()>;

enum class Machine : std::uint8_t { equal_cores, unequal_cores, the_papers };

class Ablation {
 public:
  explicit Ablation(const Lab& lab) : lab_(lab) {
    for (const char* name : ablated_sets)
      operations_.emplace_back(protocol::setting_of(Parameters::load(name)), Backend::automatic);
  }

  [[nodiscard]] AblatedTimes times(Schedule schedule, const strategies::Devices& without,
                                   Machine machine = Machine::equal_cores) {
    const bool unequal = machine == Machine::unequal_cores;
    AblatedTimes all{};
    for (std::size_t set = 0; set < ablated_sets.size(); ++set) {
      lab_.note_progress(std::min(done_++ / 34.0, 1.0));
      strategies::CostModel costs = machine == Machine::the_papers
                                        ? bench::paper_costs(operations_[set], Model::montgomery).model
                                        : engine::builtin_costs(operations_[set]);
      const auto planned = [&](const std::vector<int>& cores) {
        return bench::forecasts(operations_[set].setting(), {.schedule = schedule}, costs, cores,
                                {.without = without}, lab_.effort(strategies::context_effort));
      };
      std::vector<bench::Forecast> by_cores =
          unequal ? std::vector<bench::Forecast>{} : planned({ablated_cores.begin(), ablated_cores.end()});
      for (std::size_t column = 0; column < ablated_cores.size(); ++column) {
        if (const int cores = ablated_cores[column]; unequal) {
          costs.paces.assign((cores + 1) / 2, strategies::full_pace);
          costs.paces.resize(cores, slow_pace);
          by_cores.push_back(std::move(planned({cores})[0]));
        }
        for (const bench::PhaseForecast& phase : by_cores[column].phases)
          all[column][set] += static_cast<double>(phase.timeline.total());
      }
    }
    return all;
  }

  [[nodiscard]] Backend backend() const { return operations_[0].backend(); }

 private:
  const Lab& lab_;
  std::deque<protocol::CompiledSetting> operations_;
  int done_ = 0;
};

double lead_of(const std::array<double, 2>& times) { return times[0] / times[1]; }

void add_ablation_row(Sheet& table, const std::string& label, const AblatedTimes& times,
                      const AblatedTimes& base) {
  std::vector<render::Cell>& cells = table.rows.emplace_back(1, label);
  for (std::size_t set = 0; set <= ablated_sets.size(); ++set) {
    for (std::size_t column = 0; column < times.size(); ++column)
      cells.emplace_back(
          set < ablated_sets.size() ? times[column][set] / base[column][set] : lead_of(times[column]), 2,
          render::Source::simulated);
  }
}

/// Says, for each team, which single device lowers eSIDH's lead most.
std::string ablation_finding(const AblatedTimes& none,
                             const std::vector<std::pair<std::string_view, AblatedTimes>>& alone,
                             const AblatedTimes& all) {
  std::vector<std::string> sentences;
  for (std::size_t column = 1; column < ablated_cores.size(); ++column) {
    const auto& [name, times] =
        *std::ranges::min_element(alone, {}, [&](const auto& each) { return lead_of(each.second[column]); });
    sentences.push_back(fmt::format(
        "On {} cores it is {:.2f} with no device, {:.2f} with only {}, and {:.2f} with all.",
        ablated_cores[column], lead_of(none[column]), lead_of(times[column]), name, lead_of(all[column])));
  }
  return fmt::format(
      "The rest comes from the cores, and these are the single devices that lower the lead most. {}",
      fmt::join(sentences, " "));
}

void ablation_table(Lab& lab, Sheet& table) {
  table.headings = {"Plan"};
  table.labels = 1;
  for (const char* figure : {"SIDH", "eSIDH", "lead"}) {
    for (const int cores : ablated_cores) table.headings.push_back(fmt::format("{}, {}", figure, cores));
  }
  Ablation ablation(lab);
  const AblatedTimes all = ablation.times(Schedule::graph, {});
  add_ablation_row(table, "all devices", all, all);
  strategies::Devices every;
  for (const auto& [device, name] : strategies::device_names) {
    every.insert(device);
    const Machine machine = device == Device::adapting ? Machine::unequal_cores : Machine::equal_cores;
    add_ablation_row(table, fmt::format("without {}", name),
                     ablation.times(Schedule::graph, {device}, machine),
                     machine == Machine::equal_cores ? all : ablation.times(Schedule::graph, {}, machine));
  }
  std::vector<std::pair<std::string_view, AblatedTimes>> alone;
  for (const auto& [device, name] : strategies::device_names) {
    if (device == Device::adapting) continue;
    strategies::Devices others = every;
    others.erase(device);
    add_ablation_row(table, fmt::format("only {}", name),
                     alone.emplace_back(name, ablation.times(Schedule::graph, others)).second, all);
  }
  const AblatedTimes none = ablation.times(Schedule::graph, every);
  add_ablation_row(table, "no device", none, all);
  add_ablation_row(table, "per-curve", ablation.times(Schedule::per_curve, {Device::packs}), all);
  const AblatedTimes at_papers_costs = ablation.times(Schedule::graph, {}, Machine::the_papers);
  const AblatedTimes as_published = ablation.times(Schedule::per_curve, {}, Machine::the_papers);
  add_ablation_row(table, "paper's costs, per-curve", as_published, at_papers_costs);
  add_ablation_row(table, "paper's costs, all devices", at_papers_costs, at_papers_costs);
  const std::string method =
      "With no device, the tree is still searched and its operations are list-scheduled. The search is a "
      "heuristic, so differences up to 0.03 mean nothing. Per-curve is the eSIDH paper's schedule, without "
      "packs. "
      "The last two rows have the costs of its Table 3, and are over the last.";
  table.notes = {
      fmt::format("SIDH and eSIDH: the time of an exchange on {} and on {}, over that with all devices. "
                  "Lead: SIDH's time over eSIDH's. The numbers are cores.",
                  ablated_sets[0], ablated_sets[1])};
  table.remarks = {
      fmt::format("eSIDH has its fastest variant. The costs are the built-in ones of the {} back end.",
                  to_string(ablation.backend())),
      fmt::format("Adapting is worth nothing on equal cores. In its row, half of the cores are {:g} times as "
                  "slow, and the times are over those of plans made for just these speeds.",
                  static_cast<double>(slow_pace) / strategies::full_pace),
      method,
      fmt::format(
          "With the paper's costs and schedule, eSIDH's lead is {:.2f} on two cores. Of that, {:.2f} is "
          "there on one core already, and so comes from the costs. With our costs that part is {:.2f}.",
          lead_of(as_published[1]), lead_of(as_published[0]), lead_of(none[0])),
      ablation_finding(none, alone, all)};
  note_brief_search(lab, table);
}

}  // namespace

std::vector<Reproduction> strategy_tables() {
  return {{"strategies-baselines",
           "The literature's parallel strategies and ours, on the bare problem",
           baselines_table,
           {},
           true},
          {"strategies-ablation", "What each device of our scheduler is worth", ablation_table, {}, true}};
}

}  // namespace esidh::reproduce
