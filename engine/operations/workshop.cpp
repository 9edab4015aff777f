#include "engine/operations/workshop.hpp"

#include <algorithm>
#include <utility>

#include "core/curves/backend_race.hpp"
#include "core/curves/code_pages.hpp"

namespace esidh::engine {
namespace {

constexpr std::size_t most_kept = 8;
/// One with more programs is replaced, so that a stream of degrees cannot fill the memory. Those of
/// CSIDH-512's 74 primes are about 1,000.
constexpr std::size_t most_programs = 8000;

const support::LatestFew<Workshop>& kept_workshops() {
  return support::once_per_process([] { return support::LatestFew<Workshop>(most_kept); });
}

Workshop::Terms with_usable_backend(Workshop::Terms terms) {
  terms.backend = core::usable_backend(terms.backend, terms.prime);
  return terms;
}

}  // namespace

Workshop::Workshop(Terms terms)
    : terms_(with_usable_backend(std::move(terms))), field_(terms_.prime, terms_.backend, terms_.batches) {}

std::shared_ptr<const Workshop> Workshop::kept(Terms terms) {
  terms = with_usable_backend(std::move(terms));
  const auto is_it = [&](const Workshop& each) { return each.terms_ == terms; };
  auto workshop = kept_workshops().find(is_it);
  if (!workshop ||
      workshop->with_shelves([](const Shelves& own) { return own.programs.size() > most_programs; })) {
    workshop = std::make_shared<Workshop>(terms);
    core::settle_code(workshop->field_);
  }
  return kept_workshops().keep(std::move(workshop), is_it);
}

bool Workshop::keeps(const mpz_class& prime) {
  return kept_workshops().find([&](const Workshop& each) { return each.terms_.prime == prime; }) != nullptr;
}

}  // namespace esidh::engine
