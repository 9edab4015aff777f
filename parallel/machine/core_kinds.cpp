#include "parallel/machine/core_kinds.hpp"

#include <hwloc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <string_view>

namespace esidh::parallel {
namespace {

/// A like core reaches this share of another's figures. A processor's favoured cores lead its others by about
/// 5%, and its efficiency cores lag by 20% or more.
constexpr double like_share = 0.9;

constexpr std::array<std::string_view, 3> figure_names{"FrequencyMaxMHz", "FrequencyBaseMHz",
                                                       "LinuxCapacity"};

/// What hwloc knows of one of its kinds.
struct ReportedKind {
  int index = 0;
  int efficiency = -1;  ///< A faster kind has a larger one. It is -1 if hwloc cannot rank the kinds.
  std::string_view core_type{};
  std::array<double, figure_names.size()> figures{};  ///< An unknown one is 0.

  [[nodiscard]] double top_clock() const { return figures[0]; }
};

ReportedKind reported_kind(hwloc_topology_t topology, int index) {
  ReportedKind kind{.index = index};
  unsigned count = 0;
  hwloc_info_s* infos = nullptr;
  hwloc_cpukinds_get_info(topology, index, nullptr, &kind.efficiency, &count, &infos, 0);
  for (const auto& [name, value] : std::span(infos, count)) {
    if (std::string_view(name) == "CoreType") kind.core_type = value;
    for (std::size_t i = 0; i < figure_names.size(); ++i) {
      if (name == figure_names.at(i)) kind.figures.at(i) = std::strtod(value, nullptr);
    }
  }
  return kind;
}

/// Kinds with no figure to compare differ, since the system has ranked them by something else.
bool are_alike(const ReportedKind& first, const ReportedKind& second) {
  bool compared = false;
  for (std::size_t i = 0; i < figure_names.size(); ++i) {
    const auto [low, high] = std::minmax(first.figures.at(i), second.figures.at(i));
    if (low <= 0) continue;
    if (low < like_share * high) return false;
    compared = true;
  }
  return compared && first.core_type == second.core_type;
}

}  // namespace

std::vector<int> core_kinds(hwloc_topology* topology) {
  std::vector<ReportedKind> reported(std::max(hwloc_cpukinds_get_nr(topology, 0), 0));
  for (int index = 0; ReportedKind & kind : reported) kind = reported_kind(topology, index++);
  std::vector<int> kinds(reported.size());
  const auto is_ranked = [](const ReportedKind& kind) {
    return kind.efficiency >= 0 || kind.top_clock() > 0;
  };
  if (!std::ranges::all_of(reported, is_ranked)) return kinds;

  // hwloc ranks all kinds or none. It gives up as soon as two tie, and then their top clocks decide.
  std::ranges::stable_sort(reported, std::greater(), [](const ReportedKind& kind) {
    return std::pair(kind.efficiency, kind.top_clock());
  });
  std::vector<ReportedKind> fastest_of_each;
  for (const ReportedKind& kind : reported) {
    const auto like = std::ranges::find_if(fastest_of_each,
                                           [&](const ReportedKind& each) { return are_alike(each, kind); });
    kinds[kind.index] = static_cast<int>(like - fastest_of_each.begin());
    if (like == fastest_of_each.end()) fastest_of_each.push_back(kind);
  }
  return kinds;
}

}  // namespace esidh::parallel
