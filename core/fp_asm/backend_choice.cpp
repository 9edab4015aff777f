// Which of the table's back ends to use.

#include <algorithm>

#include "core/fp_asm/backends.hpp"
#include "support/errors.hpp"

namespace esidh::fp_asm {
namespace {

Backend last_that_runs(bool only_scalar) {
  Backend last = Backend::portable;
  for (const BackendRecord& record : backends()) {
    if (record.runs_here() && (record.fill != nullptr || !only_scalar)) last = record.id;
  }
  return last;
}

/// The price of a typical piece of an exchange: ten products, five squares and thirteen additions.
std::int64_t typical_price(const BackendRecord& record, const mpz_class& p) {
  const Prices prices = record.prices(p);
  const int size = record.bundle_size;
  const std::int64_t products = (10 * prices.mul.at(size) + 5 * prices.sqr.at(size)) / size;
  if (record.fill != nullptr) return 100 * (products + 13 * prices.add);
  // In lanes, about nine of those additions need a reduction. Lanes must also win by 8%, since a few products
  // find no partner and elements change their form.
  return 108 * (products + 4 * prices.add + 9 * prices.reduce);
}

Backend fastest_for(const mpz_class& p) {
  const BackendRecord* fastest = find_backend(scalar_backend());
  for (const BackendRecord& record : backends()) {
    const bool competes = record.open_form != nullptr && record.runs_here();
    if (competes && typical_price(record, p) < typical_price(*fastest, p)) fastest = &record;
  }
  return fastest->id;
}

}  // namespace

const BackendRecord* find_backend(Backend id) {
  const auto found = std::ranges::find(backends(), id, &BackendRecord::id);
  return found == backends().end() ? nullptr : &*found;
}

Backend scalar_backend() { return last_that_runs(true); }

Backend best_backend() { return last_that_runs(false); }

Backend usable_backend(Backend asked, const mpz_class& p) {
  if (asked == Backend::automatic) return fastest_for(p);
  const BackendRecord* const record = find_backend(asked);
  if (record == nullptr)
    support::fail_input("unknown back end {}; give an enumerator of Backend", static_cast<int>(asked));
  if (!record->runs_here()) {
    support::fail_input("this CPU cannot run the back end {}, which needs {}; use auto or portable",
                        record->name, record->needs);
  }
  return asked;
}

}  // namespace esidh::fp_asm
