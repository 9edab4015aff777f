#pragma once

#include <array>
#include <string_view>

// Published figures of D. Cervantes-Vazquez, E. Ochoa-Jimenez and F. Rodriguez-Henriquez, "eSIDH: the
// revenge of the SIDH". Its times are clock cycles on an Intel Core i7-6700K (Skylake) at 4.0 GHz.

namespace esidh::reproduce::published {

/// Table 1, in units of lambda/4 xDBL, on one and two cores.
struct Table1Row {
  std::string_view variant;
  std::array<int, 2> printed;
  std::array<int, 2> itemised;  ///< The sum of the costs that sections 2.1 to 3.3.1 list.
};
inline constexpr std::array<Table1Row, 4> table1{{
    {"sidh", {16, 16}, {16, 16}},
    {"naive", {16, 16}, {18, 18}},
    {"parallel", {16, 11}, {18, 13}},
    {"crt", {15, 13}, {17, 15}},
}};

struct Table2Row {
  std::string_view set;
  std::string_view prime;  ///< It is written as the paper prints it.
  int limbs;
  int gamma;
};
inline constexpr std::array<Table2Row, 8> table2{{
    {"p443", "2^222*3^73*5^45-1", 7, 3},
    {"p508", "2^258*3^74*5^57-1", 8, 4},
    {"p628", "2^320*3^94*5^67-1", 10, 5},
    {"p765", "2^391*3^119*5^81-1", 12, 6},
    {"p434", "2^216*3^137-1", 7, 3},
    {"p503", "2^250*3^159-1", 8, 3},
    {"p610", "2^305*3^192-1", 10, 4},
    {"p751", "2^372*3^239-1", 12, 5},
}};

/// Half of Table 4 or 5: millions of cycles on 1, 2 and 3 cores, for the four phases and the total.
struct PhaseTimes {
  std::string_view set;
  std::array<std::array<double, 3>, 5> mcycles;
};
inline constexpr std::array<PhaseTimes, 2> table4{{
    {"p434",
     {{{5.93, 5.62, 5.36},
       {6.54, 6.20, 5.88},
       {4.80, 4.49, 4.22},
       {5.50, 5.14, 4.82},
       {22.77, 21.45, 20.28}}}},
    {"p443",
     {{{5.91, 5.60, 5.36},
       {6.53, 5.03, 4.54},
       {4.78, 4.48, 4.22},
       {6.23, 4.88, 4.55},
       {23.45, 19.99, 18.67}}}},
}};
inline constexpr std::array<PhaseTimes, 2> table5{{
    {"p751",
     {{{23.59, 21.74, 19.88},
       {26.74, 23.71, 22.24},
       {19.37, 17.49, 15.64},
       {22.76, 19.74, 18.25},
       {92.46, 82.67, 76.01}}}},
    {"p765",
     {{{22.27, 20.19, 18.89},
       {24.34, 17.76, 15.79},
       {18.21, 16.12, 14.83},
       {23.24, 17.16, 15.94},
       {88.05, 71.23, 65.42}}}},
}};

/// A claim that one side is `factor` times as fast as the other.
struct SpeedClaim {
  struct Side {
    std::string_view set;
    std::string_view variant;
    int cores;
    int phase = 4;  ///< A row of PhaseTimes.
  };
  Side fast;
  Side base;
  double factor;
  std::string_view erratum{};  ///< The text has this in place of the factor, which follows from its tables.
};
/// Sections 4.2.2 to 4.2.4. Those on single phases are made in words, and have the factors of the tables.
/// After a claim on eSIDH against SIDH on as many cores come those that it is made of, or that follow from
/// it.
inline constexpr std::array<SpeedClaim, 26> speed_claims{{
    {{"p434", "sidh", 2}, {"p434", "sidh", 1}, 1.062},
    {{"p434", "sidh", 3}, {"p434", "sidh", 1}, 1.123},
    {{"p751", "sidh", 2}, {"p751", "sidh", 1}, 1.118},
    {{"p751", "sidh", 3}, {"p751", "sidh", 1}, 1.216},
    {{"p443", "parallel", 1}, {"p434", "sidh", 1}, 0.971},
    {{"p443", "parallel", 2}, {"p434", "sidh", 2}, 1.073},
    {{"p443", "parallel", 2}, {"p434", "sidh", 1}, 1.14, "1.22"},
    {{"p443", "parallel", 2, 1}, {"p434", "sidh", 2, 1}, 1.233},
    {{"p443", "parallel", 2, 3}, {"p434", "sidh", 2, 3}, 1.053},
    {{"p443", "parallel", 3}, {"p434", "sidh", 3}, 1.086},
    {{"p443", "parallel", 3}, {"p434", "sidh", 1}, 1.22, "1.41"},
    {{"p765", "parallel", 1}, {"p751", "sidh", 1}, 1.050},
    {{"p765", "parallel", 1, 0}, {"p751", "sidh", 1, 0}, 1.059},
    {{"p765", "parallel", 1, 1}, {"p751", "sidh", 1, 1}, 1.099},
    {{"p765", "parallel", 1, 2}, {"p751", "sidh", 1, 2}, 1.064},
    {{"p765", "parallel", 1, 3}, {"p751", "sidh", 1, 3}, 0.979},
    {{"p765", "parallel", 2}, {"p751", "sidh", 2}, 1.160},
    {{"p765", "parallel", 2}, {"p751", "sidh", 1}, 1.30},
    {{"p765", "parallel", 2, 1}, {"p751", "sidh", 2, 1}, 1.335},
    {{"p765", "parallel", 2, 3}, {"p751", "sidh", 2, 3}, 1.150},
    {{"p765", "parallel", 2, 3}, {"p751", "sidh", 2, 2}, 1.019},
    {{"p765", "parallel", 3}, {"p751", "sidh", 3}, 1.162},
    {{"p765", "parallel", 3}, {"p751", "sidh", 1}, 1.41},
    {{"p765", "parallel", 3, 3}, {"p751", "sidh", 3, 2}, 0.981, "a gain"},
    {{"p443", "crt", 1}, {"p434", "sidh", 1}, 0.99, "1.02"},
    {{"p765", "crt", 1}, {"p751", "sidh", 1}, 1.07},
}};

}  // namespace esidh::reproduce::published
