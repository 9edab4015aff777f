// CLN16's Tables 2 and 3, which share one run, and the price of its validation.

#include <fmt/format.h>

#include "bench/measure/choices.hpp"
#include "parallel/topology.hpp"
#include "protocol/roles.hpp"
#include "reproduce/catalogue.hpp"
#include "reproduce/published/cln16.hpp"
#include "reproduce/readings.hpp"

namespace esidh::reproduce {
namespace {

using published::cln16::sidh_haswell;

Reading cln16_reading(Lab& lab, const char* set, int cores = 1) {
  const bench::Results& run = lab.run(
      "cln16-sets",
      {.sets = {Parameters::load("p751-cln16"), Parameters::load("p751-bigmont"), Parameters::load("p751")},
       .cores = {1, 2},
       .baseline_is_first_set = true,
       .budget = bench::Seconds(12)});
  return exchange_in(run, set, "sidh", Schedule::graph, cores);
}

void phase_time_table(Lab& lab, Sheet& table) {
  const Reading total = cln16_reading(lab, "p751-cln16");
  table.head_claims({"Phase"}, {"ms"});
  for (const bench::Phase phase : bench::phases) {
    table.rows.push_back({phase_heading(phase), time_cell(total.in(phase))});
    // The shares add up to 1, so the last follows from the others.
    table.add_claim({phase_title(phase), 1.0 * sidh_haswell.at(phase) / sidh_haswell.back(),
                     time_ratio(total.in(phase), total), Sense::cost,
                     phase_title(phase == bench::bob_derive ? bench::alice_derive : phase)});
  }
  table.notes = {"Each phase's share of an exchange on one core. The last follows from the others."};
  table.remarks = {
      fmt::format("That exchange takes {} million Haswell cycles in the paper and {:.1f} ms here, where "
                  "SIKE's design on the same prime takes {:.1f} ms.",
                  sidh_haswell.back(), total.median_ms(), cln16_reading(lab, "p751").median_ms())};
}

void hybrid_table(Lab& lab, Sheet& table) {
  table.head_claims({"Item"}, {"ours, 2 cores"});
  const auto key_bytes = [](const char* set) {
    return static_cast<double>(Context(Parameters::load(set), {.cores = 1}).public_key_size(Role::alice));
  };
  using published::cln16::hybrid_key_bytes;
  using published::cln16::sidh_key_bytes;
  const double plain = key_bytes("p751-cln16");
  const double both = key_bytes("p751-bigmont");
  table.rows.push_back({"key size", render::Cell()});
  table.add_figures(
      published_cell(1.0 * hybrid_key_bytes / sidh_key_bytes, 3), counted_cell(both / plain, 3),
      table.verdict_on_constant("The hybrid's key", plain == sidh_key_bytes && both == hybrid_key_bytes));
  const auto label_of = [](int phase) { return fmt::format("The hybrid: {}", phase_title(phase)); };
  for (int phase = 0; phase <= whole_exchange; ++phase) {
    const auto overhead = [&](int cores) {
      return time_ratio(cln16_reading(lab, "p751-bigmont", cores).in(phase),
                        cln16_reading(lab, "p751-cln16", cores).in(phase));
    };
    table.rows.push_back({phase_heading(phase), cell_of(overhead(2))});
    table.add_claim({label_of(phase),
                     1.0 * published::cln16::hybrid_haswell.at(phase) / sidh_haswell.at(phase), overhead(1),
                     Sense::cost, label_of(whole_exchange)});
  }
  table.notes = {
      fmt::format("The hybrid's size or time over SIDH's, on one core unless it says two. The keys have {} "
                  "and {} bytes. The phases are grouped with the total.",
                  both, plain)};
}

/// Validates a key, or derives a secret from it. Both get a fresh key in each round.
class KeyReader final : public bench::Runner {
 public:
  KeyReader(Context context, Role owner, bool validates)
      : context_(std::move(context)), owner_(owner), validates_(validates) {}

  void prepare() override {
    key_ = context_.keygen(owner_, context_.random_secret(owner_));
    secret_ = context_.random_secret(protocol::peer_of(owner_));
  }
  /// A key that is refused ends the run.
  void run(std::size_t /*part*/) override {
    if (validates_) return context_.validate(owner_, key_);
    context_.derive(protocol::peer_of(owner_), secret_, key_);
  }
  [[nodiscard]] const Context* context() const override { return &context_; }

 private:
  Context context_;
  Role owner_;
  bool validates_;
  Bytes key_;
  Secret secret_{Bytes()};
};

constexpr std::array validated_sets{"p751-cln16", "p434", "p751", "p765"};

std::string key_job(Role owner, bool validates) {
  return fmt::format("{}/{}", to_string(owner), validates ? "validation" : "agreement");
}

bench::Lineup open_key_readers(const bench::Observer& observer) {
  bench::Lineup lineup;
  for (const char* name : validated_sets) {
    const Parameters set = Parameters::load(name);
    for (const Role owner : {Role::alice, Role::bob}) {
      for (const bool validates : {false, true}) {
        bench::Contestant who = contestant_on(set, bench::Job::operation);
        who.operation = key_job(owner, validates);
        const auto open = [=](const Options& options, const Workbench& /*workbench*/) {
          return std::make_unique<KeyReader>(Context(set, options), owner, validates);
        };
        add_series(lineup, {{who, {}, open}},
                   {.job = bench::Job::operation,
                    .cores = {validates ? std::min(2, parallel::available_cores()) : 1}},
                   parallel::available_cores(), observer);
      }
    }
  }
  return lineup;
}

void validation_table(Lab& lab, Sheet& table) {
  const bench::Results& run =
      lab.run("cln16-validation-times", {.budget = bench::Seconds(10)}, open_key_readers);
  table.head_claims({"Set", "Key"}, {"speed-up on 2 cores"});
  for (const std::string_view set : validated_sets) {
    for (const Role owner : {Role::alice, Role::bob}) {
      const Reading validation = operation_in(run, set, key_job(owner, true));
      const Evidence price = time_ratio(validation, operation_in(run, set, key_job(owner, false)));
      const std::string whose = protocol::name_of(owner) + std::string("'s");
      table.rows.push_back({std::string(set), whose,
                            cell_of(run.environment.cores < 2
                                        ? Evidence{}
                                        : time_ratio(validation, operation_in(run, set, key_job(owner, true),
                                                                              Model::montgomery, 2)))});
      if (set == validated_sets[0]) {
        const std::size_t party = protocol::party_of(owner);
        table.add_claim({fmt::format("Validating {} key", whose),
                         1.0 * published::cln16::validation_haswell.at(party) /
                             sidh_haswell.at(bench::bob_derive - party),
                         price});
      } else {
        table.add_figures({}, cell_of(price, 3));
      }
    }
  }
  table.notes = {"The time of validating a key, over that of the agreement that uses it, on one core."};
}

}  // namespace

std::vector<Reproduction> cln16_time_tables() {
  return {{"cln16-2", "CLN16 Table 2: the four phases", phase_time_table},
          {"cln16-3", "CLN16 Table 3: SIDH and the hybrid with BigMont", hybrid_table},
          {"cln16-validation", "CLN16 section 9: the price of validation", validation_table}};
}

}  // namespace esidh::reproduce
