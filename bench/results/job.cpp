#include "bench/results/job.hpp"

namespace esidh::bench {
namespace {

constexpr PerPhase<JobPart> exchange_parts{{{"alice_keygen", "gen A", "Alice's key generation"},
                                            {"bob_keygen", "gen B", "Bob's key generation"},
                                            {"alice_derive", "agree A", "Alice's agreement"},
                                            {"bob_derive", "agree B", "Bob's agreement"}}};
constexpr std::array<JobPart, 3> kem_parts{{{"keygen", "keygen", "key generation"},
                                            {"encaps", "encaps", "encapsulation"},
                                            {"decaps", "decaps", "decapsulation"}}};
constexpr std::array<JobPart, 1> chain_parts{{{"chain", "chain", "the isogeny"}}};
constexpr std::array<JobPart, 1> operation_parts{{{"call", "call", "one call"}}};

// These are in the order of the enumerators.
constexpr std::array<JobDescription, jobs.size()> job_descriptions{
    {{"exchange", "a key exchange", exchange_parts},
     {"kem", "SIKE's encapsulation and decapsulation", kem_parts, 1},
     {"chain", "one isogeny", chain_parts},
     {"operation", "single operations", operation_parts}}};

}  // namespace

const JobDescription& description_of(Job job) { return job_descriptions.at(static_cast<std::size_t>(job)); }

}  // namespace esidh::bench
