#include "core/curves/lap.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "core/curves/formula_io.hpp"

namespace esidh::core {
namespace {

constexpr int evaluations_in_lap = 4;

}  // namespace

Lap::Lap(const Field& field)
    : multiply_(multiplication_program(field, 4, Form::montgomery, false)),
      evaluate_(compile(field,
                        [](Arguments in) {
                          return in.b.with_isogeny(
                              4, [&](const auto& isogeny) { return flat(isogeny.image(in.a.point())); });
                        })
                    .packed(field.form().full_pack())),
      work_limbs_(std::max(multiply_.work_limbs(), evaluate_.work_limbs())),
      operands_(field.working_limbs(curve_elements)),
      work_(evaluations_in_lap * work_limbs_) {}

double Lap::run() {
  const Program::Arguments zeros{operands_.data(), operands_.data()};
  const auto call = [&](int run) {
    return Program::Call{&work_[run * work_limbs_], zeros,
                         &work_[run * work_limbs_ + multiply_.result_limbs()]};
  };
  const std::array<Program::Call, evaluations_in_lap> calls{call(0), call(1), call(2), call(3)};
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < 2; ++i) {
    for (int turn = 0; turn < 2; ++turn) multiply_.run_together(std::span(calls).first(1));
    evaluate_.run_together(calls);
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace esidh::core
