// probe answers BACKEND SET...   The known answers of sets, where `auto` must mean that back end. A set is
//                                built in, or is sets/NAME in tests/params.
// probe stress COUNT             Small exchanges on teams of 2 to 8, while signals delay their threads at
//                                random.
// The commands in traced.hpp run under a plugin for QEMU.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "esidh/esidh.hpp"
#include "parallel/timing/handicap.hpp"
#include "tests/probe/traced.hpp"

namespace {

using esidh::Bytes;
using esidh::Role;
using esidh::Secret;

void require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error(what);
}

nlohmann::json read_tests_file(const std::string& path) {
  return nlohmann::json::parse(std::ifstream(ESIDH_TESTS "/" + path));
}
Secret secret_of(const nlohmann::json& text) { return Secret::parse_var(text.get<std::string>()); }
std::string hex(const Bytes& bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

/// Returns Alice's key.
Bytes expect_shared(esidh::Context& context, const Secret& alice, const Secret& bob,
                    const std::string& shared) {
  Bytes key = context.keygen(Role::alice, alice);
  require(hex(context.derive(Role::bob, bob, key)) == shared, "Bob's shared secret is wrong");
  require(hex(context.derive(Role::alice, alice, context.keygen(Role::bob, bob))) == shared,
          "Alice's shared secret is wrong");
  return key;
}

void answers(const std::string& backend, const std::string& set) {
  const bool built_in = !set.starts_with("sets/");
  esidh::Context context(esidh::Parameters::load(built_in ? set : ESIDH_TESTS "/params/" + set + ".json"),
                         {.cores = built_in ? 2 : 1, .oversubscribe = true});
  require(to_string(context.options().backend) == backend, "auto chose another back end");
  if (built_in) {
    const nlohmann::json cases = read_tests_file("vectors/" + set + ".json").at("cases");
    for (const nlohmann::json& known : {cases.front(), cases.back()}) {
      const Bytes key = expect_shared(context, secret_of(known.at("alice_secret")),
                                      secret_of(known.at("bob_secret")), known.at("shared"));
      require(hex(key) == known.at("alice_public").get<std::string>(), "Alice's key is wrong");
    }
  } else {
    const nlohmann::json known = read_tests_file("params/answers" + set.substr(set.find('/')) + ".json");
    expect_shared(context, secret_of(known.at("alice_secrets").back()),
                  secret_of(known.at("bob_secrets").back()), known.at("shared").back().back());
  }
  fmt::print("{} is right on {}\n", set, backend);
}

/// Holds up a random thread of this process for up to 0.2 ms, again and again.
void disturb(const std::stop_token& stop) {
  struct sigaction action{};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int /*signal*/) {
    static std::atomic<unsigned> state;
    const int error = errno;
    const timespec pause{0, static_cast<long>((state += 2654435761U) % 200'000)};
    nanosleep(&pause, nullptr);
    errno = error;
  };
  sigaction(SIGUSR1, &action, nullptr);
  std::minstd_rand random(std::random_device{}());
  while (!stop.stop_requested()) {
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
      if (random() % 4 == 0) tgkill(getpid(), std::stoi(task.path().filename()), SIGUSR1);
    }
    usleep(random() % 1000);
  }
}

/// A chain this long has different plans for unequal cores, between which the delays make a team switch.
void stress_long_chains(int count, int threads) {
  esidh::Context context(esidh::Parameters::load(ESIDH_TESTS "/params/sets/bob_3_7.json"),
                         {.cores = threads, .backend = esidh::Backend::portable, .oversubscribe = true});
  const nlohmann::json known = read_tests_file("params/answers/bob_3_7.json");
  for (int i = 0; i < count; ++i) {
    std::vector<double> factors(threads, 1);
    factors[i / 2 % threads] = 1 + i % 5 * 0.5;
    const esidh::parallel::Handicap handicap(factors);
    expect_shared(context, secret_of(known.at("alice_secrets").back()),
                  secret_of(known.at("bob_secrets").back()), known.at("shared").back().back());
  }
}

/// A slow thread makes the team fall back as far as one core, and it then tries larger sizes again.
void stress_fallback(int threads) {
  esidh::Context context(
      esidh::Parameters::load(ESIDH_TESTS "/params/sets/bob_3_7.json"),
      {.cores = threads, .backend = esidh::Backend::portable, .oversubscribe = true, .fallback = true});
  const nlohmann::json known = read_tests_file("params/answers/bob_3_7.json");
  for (const bool slowed : {true, false, true, false}) {
    const esidh::parallel::Handicap handicap({1, slowed ? 30.0 : 1.0});
    int exchanges = 0;
    do {
      require(++exchanges < 1'000'000, slowed ? "the team did not fall back" : "the team did not return");
      expect_shared(context, secret_of(known.at("alice_secrets").back()),
                    secret_of(known.at("bob_secrets").back()), known.at("shared").back().back());
    } while ((context.threads_used() == 1) != slowed);
  }
}

void stress(int count, int threads, esidh::Schedule schedule) {
  const nlohmann::json known = read_tests_file("params/answers/degrees_8_and_15.json");
  // No sanitizer sees inside generated code.
  esidh::Context context(esidh::Parameters::load(ESIDH_TESTS "/params/sets/degrees_8_and_15.json"),
                         {.cores = threads,
                          .schedule = schedule,
                          .backend = esidh::Backend::portable,
                          .oversubscribe = true,
                          .compress = threads == 3});
  std::minstd_rand random(threads);
  for (int i = 0; i < count; ++i) {
    const std::size_t a = random() % known.at("alice_secrets").size();
    const std::size_t b = random() % known.at("bob_secrets").size();
    const Secret alice = secret_of(known.at("alice_secrets").at(a));
    const Secret bob = secret_of(known.at("bob_secrets").at(b));
    const Bytes key = expect_shared(context, alice, bob, known.at("shared").at(a).at(b));
    require(context.threads_used() == threads, "the team was smaller than asked");
    if (i % 4 != 0) continue;
    Bytes answer(context.public_key_size(Role::bob)), shared(context.shared_size());
    context.respond(Role::bob, bob.bytes(), key, answer, shared);
    require(hex(shared) == known.at("shared").at(a).at(b).get<std::string>() &&
                answer == context.keygen(Role::bob, bob),
            "a response is wrong");
    if (i % 16 != 0) continue;
    context.validate(Role::alice, key);
    Bytes keys(9 * key.size());
    require(context.keygen_batch(Role::alice, 9, Bytes(9, alice.bytes()[0]), keys).empty() &&
                std::equal(key.rbegin(), key.rend(), keys.rbegin()),
            "a batch is wrong");
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (run_traced(words)) return 0;
  if (words.at(0) == "answers") {
    for (std::size_t i = 2; i < words.size(); ++i) answers(words[1], words[i]);
    return 0;
  }
  const std::jthread disturber(disturb);
  const int each = std::stoi(words.at(1)) / 14;
  for (int threads = 2; threads <= 8; ++threads) {
    const std::jthread beside(stress, each, threads, esidh::Schedule::per_curve);
    stress(each, threads, esidh::Schedule::graph);
    stress_fallback(threads);
  }
  for (const int threads : {2, 3}) stress(each / 4, threads, esidh::Schedule::fork_join);
  for (const int threads : {2, 4}) stress_long_chains(each / 4, threads);
  fmt::print("{} exchanges are right\n", 14 * each + each / 4 * 4);
}
