// Which of the table's back ends to use.

#include <algorithm>

#include "core/fp_asm/backends.hpp"
#include "support/errors.hpp"

namespace esidh::fp_asm {
namespace {

/// The price of a typical piece of an exchange: ten products, five squares and thirteen additions.
std::int64_t typical_price(const BackendRecord& record, const mpz_class& p) {
  const Prices prices = record.prices(p);
  const std::int64_t all = 10 * prices.mul + 5 * prices.sqr + 13 * prices.add;
  // In lanes, a few products find no partner, a few sums are reduced, and elements change their form.
  return all * (record.fill != nullptr ? 100 : 106);
}

}  // namespace

const BackendRecord* find_backend(Backend id) {
  const auto found = std::ranges::find(backends(), id, &BackendRecord::id);
  return found == backends().end() ? nullptr : &*found;
}

Backend scalar_backend() {
  Backend last = Backend::portable;
  for (const BackendRecord& record : backends()) {
    if (record.fill != nullptr && record.runs_here()) last = record.id;
  }
  return last;
}

Backend scalar_backend_for(const mpz_class& p) {
  return find_backend(scalar_backend())->takes(p) ? scalar_backend() : Backend::portable;
}

std::vector<Backend> candidate_backends(const mpz_class& p) {
  std::vector candidates{scalar_backend_for(p)};
  for (const BackendRecord& record : backends()) {
    if (record.open_form != nullptr && record.runs_here() && record.takes(p)) candidates.push_back(record.id);
  }
  return candidates;
}

Backend cheapest_backend(const mpz_class& p) {
  return std::ranges::min(candidate_backends(p), {},
                          [&](Backend id) { return typical_price(*find_backend(id), p); });
}

void require_backend(Backend id, const mpz_class& p) {
  const BackendRecord* const record = find_backend(id);
  if (record == nullptr)
    support::fail_input("unknown back end {}; give an enumerator of Backend", static_cast<int>(id));
  if (!record->runs_here()) {
    support::fail_input("this CPU cannot run the back end {}, which needs {}; use auto or portable",
                        record->name, record->needs);
  }
  if (!record->takes(p)) {
    support::fail_input(
        "the back end {} takes primes of up to {} bits, and this one has {}; use auto or portable",
        record->name, record->max_bits, core::bit_length(p));
  }
}

}  // namespace esidh::fp_asm
