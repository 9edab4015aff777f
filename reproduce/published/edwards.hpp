#pragma once

#include <array>
#include <string_view>

#include "esidh/options.hpp"

// Published figures of the Edwards hybrid paper, which computes SIDH's isogenies on Edwards curves and the
// rest on Montgomery curves. Its times are clock cycles on one core of an Intel Core i7-6700 (Skylake) at
// 3.4 GHz. Operations have the names of OperationRig.

namespace esidh::reproduce::published::edwards {

inline constexpr std::array<std::string_view, 2> sets{"p503", "p751"};
template <class T>
using PerSet = std::array<T, sets.size()>;

/// Implementations I to IV.
inline constexpr std::array models{Model::montgomery, Model::edwards, Model::edwards_montgomery_ladder,
                                   Model::hybrid};
inline constexpr std::array<std::string_view, 4> numerals{"I", "II", "III", "IV"};

/// Operations in Fp2. Where the paper gives no additions and subtractions, they are 0.
struct Count {
  int mul = 0;
  int sqr = 0;
  int add = 0;
  int sub = 0;
  int invert = 0;
};

/// A formula's count in each model of its table.
struct CountRow {
  std::string_view label;
  std::array<std::string_view, 2> operations;  ///< To be added up; the second may be empty.
  std::array<Count, 3> counts;
};

/// Table 1, on Montgomery and on Edwards curves. Its "differential addition" is a whole step of the ladder.
inline constexpr std::array<CountRow, 6> table1{{
    {"Differential addition", {"ladder_double", "ladder_add"}, {{{6, 4}, {13, 4}}}},
    {"Doubling", {"multiply_2"}, {{{4, 2}, {5, 2}}}},
    {"4-isogeny", {"isogeny_4", "evaluate_4"}, {{{6, 6}, {6, 6}}}},
    {"Tripling", {"multiply_3"}, {{{7, 5}, {7, 5}}}},
    {"3-isogeny", {"isogeny_3", "evaluate_3"}, {{{6, 5}, {6, 5}}}},
    {"j-invariant", {"j_invariant"}, {{{3, 4, 0, 0, 1}, {3, 4, 0, 0, 1}}}},
}};

struct Table2Row {
  std::string_view label;
  std::string_view operation;
  PerSet<int> cycles;
};
inline constexpr std::array<Table2Row, 5> table2{{
    {"Addition", "fp2_add", {48, 79}},
    {"Subtraction", "fp2_sub", {40, 63}},
    {"Multiplication", "fp2_mul", {530, 930}},
    {"Squaring", "fp2_sqr", {448, 759}},
    {"Inversion", "fp2_invert", {119'389, 332'926}},
}};

/// Table 3, on Montgomery and on Edwards curves.
struct Table3Row {
  std::string_view label;
  std::string_view operation;
  std::array<PerSet<int>, 2> cycles;
};
inline constexpr std::array<Table3Row, 6> table3{{
    {"Doubling", "multiply_2", {{{3085, 5594}, {3614, 6541}}}},
    {"get_4_isog", "isogeny_4", {{{1926, 3396}, {1888, 3355}}}},
    {"eval_4_isog", "evaluate_4", {{{4145, 7498}, {4210, 7670}}}},
    {"Tripling", "multiply_3", {{{6043, 11'078}, {6326, 11'056}}}},
    {"get_3_isog", "isogeny_3", {{{2955, 5157}, {2930, 4890}}}},
    {"eval_3_isog", "evaluate_3", {{{3131, 5478}, {3234, 5602}}}},
}};

/// Thousands of cycles: the four phases, and the total as printed.
using PhaseTimes = std::array<int, 5>;

/// Table 4: implementations I and II.
inline constexpr std::array<PerSet<PhaseTimes>, 2> table4{{
    {{{7818, 8762, 6413, 7396, 30'389}, {21'792, 24'780, 17'870, 21'322, 85'764}}},
    {{{9023, 9427, 7672, 8033, 34'155}, {24'671, 26'397, 21'990, 22'664, 95'668}}},
}};

/// Table 5: an evaluation's time over a multiplication's, in implementations I, II and IV.
struct Table5Row {
  std::string_view party;
  int degree;
  std::array<PerSet<double>, 3> ratios;
};
inline constexpr std::array table5_models{Model::montgomery, Model::edwards, Model::hybrid};
inline constexpr std::array<Table5Row, 2> table5{{
    {"Alice", 4, {{{0.59, 0.67}, {0.57, 0.58}, {0.60, 0.67}}}},
    {"Bob", 3, {{{0.51, 0.49}, {0.52, 0.49}, {0.52, 0.50}}}},
}};

/// Table 6: implementations I, III and IV. It lists the conversion of a point, 1a + 1s, in rows of its own;
/// here that is part of each isogeny formula of IV, which is where it has to be made.
inline constexpr std::array table6_models{Model::montgomery, Model::edwards_montgomery_ladder, Model::hybrid};
inline constexpr std::array<CountRow, 8> table6{{
    {"Kernel", {"ladder_double", "ladder_add"}, {{{6, 4}, {13, 4}, {6, 4}}}},
    {"Kernel's conversion", {"ladder_finish"}, {{{}, {0, 0, 1, 1}, {}}}},
    {"Doubling", {"multiply_2"}, {{{4, 2}, {5, 2}, {4, 2}}}},
    {"get_4_isog", {"isogeny_4"}, {{{0, 4, 4, 1}, {0, 4, 2, 2}, {0, 4, 4 + 1, 1 + 1}}}},
    {"eval_4_isog", {"evaluate_4"}, {{{6, 2, 3, 3}, {6, 2, 4, 3}, {6, 2, 3 + 1, 2 + 1}}}},
    {"Tripling", {"multiply_3"}, {{{7, 5, 3, 7}, {7, 5, 4, 8}, {7, 5, 3, 7}}}},
    {"get_3_isog", {"isogeny_3"}, {{{2, 3, 12, 3}, {2, 3, 7, 4}, {2, 3, 8 + 1, 4 + 1}}}},
    {"eval_3_isog", {"evaluate_3"}, {{{4, 2, 2, 2}, {4, 2, 3, 3}, {4, 2, 2 + 1, 2 + 1}}}},
}};

/// Table 7: implementations I to IV.
inline constexpr std::array<PerSet<PhaseTimes>, 4> table7{{
    {{{7712, 8610, 6302, 7498, 30'122}, {21'820, 24'755, 17'965, 21'129, 85'669}}},
    {{{8878, 9305, 7401, 8169, 33'753}, {24'769, 26'495, 20'912, 22'599, 94'775}}},
    {{{8245, 8658, 6809, 7398, 32'110}, {23'002, 24'634, 19'358, 20'947, 87'941}}},
    {{{7660, 8569, 6252, 7389, 29'870}, {21'583, 24'331, 17'947, 20'794, 84'655}}},
}};

/// Section 5.2: the share of I's time that IV saves, in per cent.
inline constexpr PerSet<double> hybrid_gain_percent{0.83, 1.18};

}  // namespace esidh::reproduce::published::edwards
