#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace esidh::bench {

/// What the contestants of a run compute.
enum class Job : std::uint8_t { exchange, kem, chain, operation };
inline constexpr std::array jobs{Job::exchange, Job::kem, Job::chain, Job::operation};

/// The phases of a full exchange, in the order in which they run. They are the parts of Job::exchange.
enum Phase : std::uint8_t { alice_keygen, bob_keygen, alice_derive, bob_derive };

template <class T>
using PerPhase = std::array<T, 4>;
inline constexpr PerPhase<Phase> phases = {alice_keygen, bob_keygen, alice_derive, bob_derive};

/// A piece of a job that is timed by itself.
struct JobPart {
  const char* key;      ///< This names it in JSON.
  const char* heading;  ///< This names it in a table.
  const char* title;    ///< This names it in a sentence or a legend.
};

struct JobDescription {
  std::string_view name;  ///< This names it in JSON.
  std::string_view noun;  ///< Such as "a key exchange".
  std::span<const JobPart> parts;
  std::size_t first_in_total = 0;  ///< The parts before it are timed, but are left out of the total.
};

const JobDescription& description_of(Job job);

}  // namespace esidh::bench
