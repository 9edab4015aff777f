#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/curves/cln16_programs.hpp"
#include "core/curves/curve_programs.hpp"
#include "core/curves/large_programs.hpp"
#include "core/surfaces/surface_programs.hpp"
#include "engine/operations/repertoire.hpp"
#include "strategies/tasks/cost_model.hpp"

namespace esidh::engine {

/// The formulas for one field. Each group of them is compiled when it is first asked for.
class Formulas {
 public:
  /// No prime above `largest_plain` gets straight code.
  Formulas(const core::Field& field, core::Forms forms, int largest_plain)
      : field_(field), forms_(forms), largest_plain_(largest_plain) {}

  [[nodiscard]] bool is_plain(int degree) const { return degree <= largest_plain_; }

  const core::CurvePrograms& curve() { return curve_ ? *curve_ : curve_.emplace(field_, forms_); }
  const core::Cln16Programs& cln16() { return cln16_ ? *cln16_ : cln16_.emplace(field_, forms_.chain); }
  const core::SurfacePrograms& surfaces() { return surfaces_ ? *surfaces_ : surfaces_.emplace(field_); }
  const core::StepPrograms& step(int degree) {
    if (degree == strategies::gluing_step) return surfaces().gluing;
    if (degree == strategies::theta_step) return surfaces().theta;
    return steps_.try_emplace(degree, field_, degree, forms_).first->second;
  }

  const core::LargePrograms& large(int degree) {
    return large_.try_emplace(degree, large_formulas(), degree).first->second;
  }
  /// It is for a prime that is not plain, and serves any curve.
  const core::Program& multiplication(int degree) {
    if (!multiplications_.contains(degree))
      multiplications_.emplace(degree, large_multiplication(large_formulas(), degree));
    return multiplications_.at(degree);
  }

 private:
  core::LargeFormulas& large_formulas() {
    return large_formulas_ ? *large_formulas_ : large_formulas_.emplace(field_);
  }

  const core::Field& field_;
  core::Forms forms_;
  int largest_plain_;
  std::optional<core::CurvePrograms> curve_;
  std::optional<core::Cln16Programs> cln16_;
  std::optional<core::SurfacePrograms> surfaces_;
  std::map<int, core::StepPrograms> steps_;
  std::optional<core::LargeFormulas> large_formulas_;
  std::map<int, core::LargePrograms> large_;
  std::map<int, core::Program> multiplications_;
};

/// The degrees that an operation exists for.
enum class Degrees {
  none,         ///< It has only the degree 0.
  steps,        ///< It has those of the chains' steps.
  small_steps,  ///< It has those of them whose prime is small.
  large_steps,  ///< It has those that are, or may be, cheaper in pieces.
  digits,       ///< It has the bases of a secret's digits: 2, and the primes of the parts.
};

/// What the secret picks before the formula runs. secret_choices.cpp does it.
enum class Choice : std::uint8_t {
  none,
  ladder_pair,    ///< Which of a ladder's points changes. The other is kept behind the formula's result.
  ladder_result,  ///< Which of them is the result.
  base_pair,      ///< The order of a ladder's two points over Fp.
  comb_entry,     ///< The entry of a row.
};

/// The whole description of an operation. Its result's size and its price follow from it.
struct OperationRecord {
  strategies::Op op;
  std::string_view name;  ///< Profiles, plans and traces store it.
  const core::Program& (*formula)(Formulas& formulas, int degree);
  Degrees degrees = Degrees::none;
  strategies::Storage storage = strategies::Storage::point;
  Choice choice = Choice::none;
  /// Whether a repertoire has it. Null means always.
  bool (*is_needed)(const Repertoire& repertoire) = nullptr;
  /// The formula gives a point in the usual limbs, which is then written in the working form.
  bool converts_result = false;
  /// It stands for one member of a full pack, and exists only where the working form has packs.
  bool is_packed = false;
};

const OperationRecord& record_of(strategies::Op op);

/// Gives a name such as "ladder_add" or, with a degree, "evaluate_4" or "evaluate_theta".
std::string operation_name(strategies::Op op, int degree);

}  // namespace esidh::engine
