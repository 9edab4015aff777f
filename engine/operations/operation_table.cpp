// The table of operations: the one place that says what each of them is.

#include "engine/operations/operation_table.hpp"

#include <array>

namespace esidh::engine {
namespace operation_table {

using core::Cln16Programs;
using core::CurvePrograms;
using core::LargePrograms;
using core::StepPrograms;
using strategies::Op;
using strategies::Storage;

template <auto Member>
const core::Program& curve(Formulas& formulas, int /*degree*/) {
  return formulas.curve().*Member;
}
template <auto Member>
const core::Program& cln16(Formulas& formulas, int /*degree*/) {
  return formulas.cln16().*Member;
}
template <auto Member>
const core::Program& step(Formulas& formulas, int degree) {
  return formulas.step(degree).*Member;
}

template <auto Member>
const core::Program& multiple(Formulas& formulas, int degree) {
  return formulas.is_plain(degree) ? step<Member>(formulas, degree) : formulas.multiplication(degree);
}
template <auto Member>
constexpr OperationRecord piece(Op op, std::string_view name, Storage storage = Storage::point) {
  return {
      op, name,
      [](Formulas& formulas, int degree) -> const core::Program& { return formulas.large(degree).*Member; },
      Degrees::large_steps, storage};
}

template <auto Member>
bool has(const Repertoire& repertoire) {
  return repertoire.*Member;
}
static bool has_base_ladder(const Repertoire& repertoire) {
  return repertoire.base_field_kernel || repertoire.side_ladder;
}

constexpr std::array<OperationRecord, static_cast<std::size_t>(Op::count)> records{{
    {.op = Op::normalise,
     .name = "normalise",
     .formula = curve<&CurvePrograms::normalise>,
     .storage = Storage::public_value},
    {.op = Op::ladder_double,
     .name = "ladder_double",
     .formula = curve<&CurvePrograms::ladder_double>,
     .storage = Storage::public_value},
    {.op = Op::ladder_add,
     .name = "ladder_add",
     .formula = curve<&CurvePrograms::ladder_add>,
     .storage = Storage::sum,
     .choice = Choice::ladder_pair},
    {.op = Op::ladder_finish,
     .name = "ladder_finish",
     .formula = curve<&CurvePrograms::ladder_finish>,
     .choice = Choice::ladder_result},
    {.op = Op::comb_add,
     .name = "comb_add",
     .formula = curve<&CurvePrograms::comb_add>,
     .degrees = Degrees::digits,
     .storage = Storage::sum,
     .choice = Choice::comb_entry,
     .is_needed = has<&Repertoire::combs>},
    {.op = Op::comb_merge,
     .name = "comb_merge",
     .formula = curve<&CurvePrograms::comb_merge>,
     .storage = Storage::sum,
     .is_needed = has<&Repertoire::combs>},
    {.op = Op::comb_finish,
     .name = "comb_finish",
     .formula = curve<&CurvePrograms::comb_finish>,
     .degrees = Degrees::digits,
     .choice = Choice::comb_entry,
     .is_needed = has<&Repertoire::combs>},
    {.op = Op::multiply_first,
     .name = "multiply_first",
     .formula = multiple<&StepPrograms::multiply_first>,
     .degrees = Degrees::steps},
    {.op = Op::multiply,
     .name = "multiply",
     .formula = multiple<&StepPrograms::multiply>,
     .degrees = Degrees::steps},
    {.op = Op::construct,
     .name = "construct",
     .formula = step<&StepPrograms::construct>,
     .degrees = Degrees::small_steps,
     .storage = Storage::isogeny},
    {.op = Op::codomain,
     .name = "codomain",
     .formula = step<&StepPrograms::codomain>,
     .degrees = Degrees::small_steps,
     .storage = Storage::curve},
    {.op = Op::evaluate,
     .name = "evaluate",
     .formula = step<&StepPrograms::evaluate>,
     .degrees = Degrees::small_steps},
    {.op = Op::evaluate_packed,
     .name = "evaluate_packed",
     .formula = step<&StepPrograms::evaluate>,
     .degrees = Degrees::small_steps,
     .is_packed = true},
    {.op = Op::first_evaluate,
     .name = "first_evaluate",
     .formula = cln16<&Cln16Programs::first_evaluate>,
     .is_needed = has<&Repertoire::first_isogeny>},
    {.op = Op::first_codomain,
     .name = "first_codomain",
     .formula = cln16<&Cln16Programs::first_codomain>,
     .storage = Storage::public_value,
     .is_needed = has<&Repertoire::first_isogeny>},
    {.op = Op::base_ladder,
     .name = "base_ladder",
     .formula = cln16<&Cln16Programs::base_ladder>,
     .storage = Storage::sum,
     .choice = Choice::base_pair,
     .is_needed = has_base_ladder},
    {.op = Op::base_kernel,
     .name = "base_kernel",
     .formula = cln16<&Cln16Programs::base_kernel>,
     .choice = Choice::base_pair,
     .is_needed = has<&Repertoire::base_field_kernel>,
     .converts_result = true},
    {.op = Op::base_affine,
     .name = "base_affine",
     .formula = cln16<&Cln16Programs::base_affine>,
     .choice = Choice::base_pair,
     .is_needed = has<&Repertoire::side_ladder>},
    {.op = Op::affine_riders,
     .name = "public_key",
     .formula = curve<&CurvePrograms::affine_riders>,
     .storage = Storage::sum},
    {.op = Op::j_invariant, .name = "j_invariant", .formula = curve<&CurvePrograms::j_invariant>},
    piece<&LargePrograms::baby_steps>(Op::baby_steps, "baby_steps", Storage::steps),
    piece<&LargePrograms::giant_steps>(Op::giant_steps, "giant_steps", Storage::steps),
    piece<&LargePrograms::giant_powers>(Op::giant_powers, "giant_powers", Storage::powers),
    piece<&LargePrograms::rest_steps>(Op::rest_steps, "rest_steps", Storage::steps),
    piece<&LargePrograms::polynomials>(Op::polynomials, "polynomials", Storage::steps),
    piece<&LargePrograms::resultant>(Op::resultant, "resultant"),
    piece<&LargePrograms::merge>(Op::merge, "merge"),
    piece<&LargePrograms::evaluate>(Op::evaluate_large, "evaluate_large"),
    piece<&LargePrograms::curve_polynomials>(Op::curve_polynomials, "curve_polynomials", Storage::steps),
    piece<&LargePrograms::curve_resultant>(Op::curve_resultant, "curve_resultant"),
    piece<&LargePrograms::merge>(Op::curve_merge, "curve_merge"),
    piece<&LargePrograms::codomain>(Op::codomain_large, "codomain_large", Storage::curve),
}};

constexpr bool follows_the_enumerators() {
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (records[i].op != static_cast<Op>(i)) return false;
  }
  return true;
}
static_assert(follows_the_enumerators(), "each enumerator of Op needs a record, in the same order");

}  // namespace operation_table

const OperationRecord& record_of(strategies::Op op) {
  return operation_table::records.at(static_cast<std::size_t>(op));
}

std::string operation_name(strategies::Op op, int degree) {
  std::string name(record_of(op).name);
  const std::string_view kind = strategies::step_kind(degree).name;
  if (degree != 0) name.append("_").append(kind.empty() ? std::to_string(degree) : std::string(kind));
  return name;
}

}  // namespace esidh::engine
