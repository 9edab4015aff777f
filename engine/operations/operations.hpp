#pragma once

#include <map>
#include <utility>
#include <vector>

#include "engine/operations/workshop.hpp"

namespace esidh::engine {

/// A field, with the compiled formula of every operation of a repertoire.
class Operations {
 public:
  using Key = Workshop::Shelves::Key;

  /// The pieces of a smaller prime are not compiled, so it takes the plain formulas whatever the costs.
  static constexpr int least_in_pieces = 53;

  /// Throws Error if the CPU lacks the back end, or the model one of the degrees. With `batches`, the
  /// operations are for several items at once, and have no packs with hosts.
  Operations(const Repertoire& repertoire, Backend backend, bool batches = false);
  /// The same from a workshop for its prime and forms, which compiles only what it lacks.
  Operations(const Repertoire& repertoire, std::shared_ptr<const Workshop> workshop);

  [[nodiscard]] const core::Field& field() const { return workshop_->field(); }
  [[nodiscard]] const Workshop& workshop() const { return *workshop_; }
  [[nodiscard]] core::Forms forms() const { return workshop_->terms().forms; }
  /// The one in use, which is portable if the system refused generated code.
  [[nodiscard]] Backend backend() const { return field().backend(); }
  [[nodiscard]] bool fell_back() const { return backend() != workshop_->terms().backend; }
  /// How many evaluations fill the lanes together.
  [[nodiscard]] int full_pack() const { return field().form().full_pack(); }

  /// The program of Op::ladder_finish is empty unless the chosen point then changes its form.
  [[nodiscard]] const std::map<Key, core::Program>& programs() const { return programs_; }
  [[nodiscard]] const core::Program& program(strategies::Op op, int degree = 0) const {
    return programs_.at({op, degree});
  }

  /// The key is a host other than an evaluation. Entry i makes one call of it, and then those of i + 1
  /// guests.
  [[nodiscard]] const std::map<Key, std::vector<core::Program::Code>>& packs() const { return packs_; }

  /// It is there in dimension two, for the steps that run outside a plan.
  [[nodiscard]] const core::SurfacePrograms& surfaces() const { return surfaces_.value(); }

 private:
  void take_programs(const Repertoire& repertoire, Workshop::Shelves& shelves);
  void take_packs(const Repertoire& repertoire, Workshop::Shelves& shelves);
  [[nodiscard]] std::vector<core::Program::Code> packs_of(strategies::Op host, int degree,
                                                          int most_guests) const;

  std::shared_ptr<const Workshop> workshop_;
  std::optional<core::SurfacePrograms> surfaces_;
  std::map<Key, core::Program> programs_;
  std::map<Key, std::vector<core::Program::Code>> packs_;
};

}  // namespace esidh::engine
