#include "tests/esidh/support.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <set>

namespace esidh::test {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

std::filesystem::path data_path(const std::string& relative) {
  return std::filesystem::path(ESIDH_SOURCE_DIR) / "tests" / relative;
}

nlohmann::json read_json(const std::filesystem::path& path) {
  return nlohmann::json::parse(std::ifstream(path));
}

std::vector<std::string> names_in(const std::string& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(data_path(folder))) {
    names.insert(entry.path().stem());
  }
  return {names.begin(), names.end()};
}

Bytes from_hex(const std::string& text) {
  Bytes bytes(text.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = std::stoi(text.substr(2 * i, 2), nullptr, 16);
  return bytes;
}

Bytes to_bytes(const mpz_class& value, std::size_t size) {
  Bytes bytes(std::max(size, mpz_sizeinbase(value.get_mpz_t(), 256)));
  mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, value.get_mpz_t());
  return bytes;
}

mpz_class integer_of(const nlohmann::json& text) { return mpz_class(text.get<std::string>(), 0); }

mpz_class power(unsigned base, unsigned exponent) {
  mpz_class result;
  mpz_ui_pow_ui(result.get_mpz_t(), base, exponent);
  return result;
}

Answers builtin_answers(const std::string& name) {
  const auto file = read_json(data_path("vectors/" + name + ".json"));
  Answers answers;
  for (const auto& known : file.at("cases")) {
    const std::size_t next = answers.keys.size();
    answers.agreements.push_back({next, next + 1, from_hex(known.at("shared"))});
    for (const Role role : {Role::alice, Role::bob}) {
      const std::string owner = role == Role::alice ? "alice" : "bob";
      answers.keys.push_back(
          {role, to_bytes(integer_of(known.at(owner + "_secret"))), from_hex(known.at(owner + "_public"))});
    }
  }
  return answers;
}

AssertionResult reproduces(Context& context, const Answers& answers, int threads) {
  if (answers.agreements.empty()) return AssertionFailure() << "there are no answers to compare with";
  const auto failure = [&](const char* phase, const KnownKey& key) {
    const Options& options = context.options();
    return AssertionFailure() << context.parameters().name() << ", " << to_string(options.variant) << ", "
                              << to_string(options.schedule) << ", " << to_string(options.backend) << ", "
                              << options.cores << " cores: " << phase << " by " << to_string(key.owner)
                              << " with the secret bytes " << ::testing::PrintToString(key.secret)
                              << " gave wrong bytes, or used " << context.threads_used() << " threads for "
                              << threads;
  };
  for (const KnownKey& key : answers.keys) {
    if (context.keygen(key.owner, Secret(key.secret)) != key.public_key ||
        context.threads_used() != threads) {
      return failure("keygen", key);
    }
  }
  for (const auto& [alice, bob, shared] : answers.agreements) {
    for (const auto& [own, peer] : {std::pair(alice, bob), std::pair(bob, alice)}) {
      const KnownKey& key = answers.keys[own];
      if (context.derive(key.owner, Secret(key.secret), answers.keys[peer].public_key) != shared ||
          context.threads_used() != threads) {
        return failure("derive", key) << " (peer key " << peer << ")";
      }
    }
  }
  return AssertionSuccess();
}

AssertionResult fails_with(Error::Kind kind, const std::string& cause, const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    const std::string message = error.what();
    const bool one_short_line = message.find_first_of("\r\n") == std::string::npos && message.size() < 400;
    if (error.kind() == kind && one_short_line &&
        ::testing::Value(message, ::testing::ContainsRegex(cause))) {
      return AssertionSuccess();
    }
    return AssertionFailure() << "wanted kind " << static_cast<int>(kind) << " and one short line with /"
                              << cause << "/, got kind " << static_cast<int>(error.kind()) << ": " << message;
  }
  return AssertionFailure() << "nothing was thrown";
}

Options team_of(int threads, Variant variant, Schedule schedule, Backend backend) {
  return {
      .variant = variant, .cores = threads, .schedule = schedule, .backend = backend, .oversubscribe = true};
}

bool is_long_run() {
  const char* const value = std::getenv("ESIDH_LONG");
  return value != nullptr && *value != '\0';
}

std::vector<int> team_sizes(std::size_t index) {
  if (is_long_run()) return {2, 3, 4, 5, 6, 7, 8};
  return {2 + static_cast<int>(index % 7)};
}

bool cpu_runs(Backend backend) {
#ifndef ESIDH_WITH_ARM64
  if (backend == Backend::arm64) return false;
#endif
  std::ifstream file("/proc/cpuinfo");
  const std::set<std::string> words(std::istream_iterator<std::string>(file), {});
  if (backend == Backend::ifma || backend == Backend::ifma256)
    return words.contains("avx512ifma") && words.contains("avx512vl");
  if (backend == Backend::avx2) return words.contains("avx2") && words.contains("fma");
  return backend != Backend::adx || (words.contains("adx") && words.contains("bmi2"));
}

std::string label(std::string_view name) {
  std::string text(name);
  std::replace(text.begin(), text.end(), '-', '_');
  return text;
}

}  // namespace esidh::test
