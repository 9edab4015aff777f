#pragma once

#include <gmpxx.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "esidh/esidh.hpp"

namespace esidh::test {

/// A path under tests/.
std::filesystem::path data_path(const std::string& relative);
nlohmann::json read_json(const std::filesystem::path& path);
/// The names, without ".json", of the files in a folder under tests/.
std::vector<std::string> names_in(const std::string& folder);

Bytes from_hex(const std::string& text);
/// Little-endian, in `size` bytes or as many more as it takes.
Bytes to_bytes(const mpz_class& value, std::size_t size = 1);
/// The integer that a JSON string such as "0x1f" holds.
mpz_class integer_of(const nlohmann::json& text);
/// base^exponent.
mpz_class power(unsigned base, unsigned exponent);

struct KnownKey {
  Role owner;
  Bytes secret;
  Bytes public_key;
};

/// Two indices into Answers::keys, and the secret that those keys' owners share.
struct KnownAgreement {
  std::size_t alice;
  std::size_t bob;
  Bytes shared;
};

struct Answers {
  std::vector<KnownKey> keys;
  std::vector<KnownAgreement> agreements;
};

/// The cases of tests/vectors/NAME.json. Each adds Alice's key, then Bob's.
Answers builtin_answers(const std::string& name);

/// Known answers, repeated to any count and laid end to end.
struct Batch {
  Batch(const std::string& set, Role role, std::size_t count) {
    const Answers answers = builtin_answers(set);
    const auto append = [](Bytes& all, const Bytes& more) {
      all.insert(all.end(), more.begin(), more.end());
    };
    for (std::size_t i = 0; i < count; ++i) {
      const KnownAgreement& known = answers.agreements[i % answers.agreements.size()];
      const KnownKey& own = answers.keys[role == Role::alice ? known.alice : known.bob];
      append(secrets, own.secret);
      secrets.resize((i + 1) * secret_size);
      append(keys, own.public_key);
      append(peer_keys, answers.keys[role == Role::alice ? known.bob : known.alice].public_key);
      append(shared, known.shared);
    }
  }

  static constexpr std::size_t secret_size = 50;
  Bytes secrets, keys, peer_keys, shared;
};

/// Whether every key and, from both sides, every shared secret comes out right on exactly `threads` threads.
::testing::AssertionResult reproduces(Context& context, const Answers& answers, int threads);

/// Whether `call` throws an Error of this kind, whose one line matches the regular expression `cause`.
::testing::AssertionResult fails_with(Error::Kind kind, const std::string& cause,
                                      const std::function<void()>& call);

/// Options for exactly this many threads, however few cores there are.
Options team_of(int threads, Variant variant = Variant::automatic, Schedule schedule = Schedule::graph,
                Backend backend = Backend::automatic);

/// Whether ESIDH_LONG is set.
bool is_long_run();
/// One of the team sizes from 2 to 8, which take turns by `index`. In a long run, all of them.
std::vector<int> team_sizes(std::size_t index);

/// Whether /proc/cpuinfo lists all that this back end needs.
bool cpu_runs(Backend backend);

/// The name of a variant, schedule or back end as GoogleTest accepts it in a test's name.
std::string label(std::string_view name);

}  // namespace esidh::test
