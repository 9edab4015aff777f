#pragma once

#include <array>
#include <string_view>

// Table 3 of D. Cervantes-Vazquez, E. Ochoa-Jimenez and F. Rodriguez-Henriquez, "eSIDH: the revenge of the
// SIDH": the clock cycles of single operations on an Intel Core i7-6700K (Skylake) at 4.0 GHz.

namespace esidh::bench::published {

inline constexpr std::array<std::string_view, 4> table3_sets{"p434", "p443", "p751", "p765"};

struct Table3Row {
  std::string_view label;      ///< It is written as the paper prints it.
  std::string_view operation;  ///< Its name in OperationRig.
  std::array<int, 4> cycles;   ///< There is one for each set, which is 0 where the paper has none.
};

inline constexpr std::array<Table3Row, 13> table3{{
    {"Reduction Fp", "fp_montgomery_reduce", {78, 78, 154, 137}},
    {"Mult Fp2", "fp2_mul", {466, 467, 1029, 977}},
    {"Sqr Fp2", "fp2_sqr", {349, 349, 780, 716}},
    {"Inv Fp2", "fp2_invert", {77764, 80253, 317655, 251366}},
    {"Doubling", "multiply_2", {2961, 2920, 6186, 5845}},
    {"4-IsoGen", "isogeny_4", {1793, 1758, 3691, 3442}},
    {"4-IsoEval", "evaluate_4", {3955, 3921, 8407, 7972}},
    {"Tripling", "multiply_3", {5595, 5487, 11999, 11292}},
    {"3-IsoGen", "isogeny_3", {2850, 2836, 5720, 5418}},
    {"3-IsoEval", "evaluate_3", {2717, 2717, 5944, 5612}},
    {"Quintupling", "multiply_5", {0, 7995, 0, 16285}},
    {"5-IsoGen", "isogeny_5", {0, 7951, 0, 16179}},
    {"5-IsoEval", "evaluate_5", {0, 4703, 0, 9682}},
}};

}  // namespace esidh::bench::published
