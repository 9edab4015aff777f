#include "esidh/kem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/answers/rsp_file.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/hex.hpp"
#include "cli/key_files.hpp"
#include "cli/run_options.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

void keygen(const Arguments& arguments) {
  const KeyPairFiles files(arguments.value("--secret-out"), arguments.value("--public-out"),
                           arguments.has("--force"));
  Context context = open_context(arguments);
  Kem kem(context);
  const auto [public_key, secret_key] = kem.keygen();
  files.write(secret_key, kem.sizes().secret_key, public_key);
  print_run(arguments, context, {{"public", to_hex(public_key)}});
}

void encaps(const Arguments& arguments) {
  const std::string& out = arguments.value("--ciphertext-out");
  support::require_writable(out, arguments.has("--force"));
  Context context = open_context(arguments);
  Kem kem(context);
  const Bytes public_key = read_public_key(arguments.value("--peer-key"), context, Role::bob);
  if (!arguments.has("--no-validate")) context.validate(Role::bob, public_key);
  const auto [ciphertext, shared] = kem.encapsulate(public_key);
  write_key(out, ciphertext, {.overwrite = arguments.has("--force")});
  print_run(arguments, context, {{"ciphertext", to_hex(ciphertext)}, {"shared", to_hex(shared.bytes())}});
}

void decaps(const Arguments& arguments) {
  Context context = open_context(arguments);
  Kem kem(context);
  Bytes secret_key = read_key(arguments.value("--secret-in"), "secret key", kem.sizes().secret_key);
  const WipeAtExit wipe(secret_key);
  const Bytes ciphertext = read_key(arguments.value("--ciphertext-in"), "ciphertext", kem.sizes().ciphertext);
  if (!arguments.has("--no-validate")) kem.validate_secret_key(secret_key);
  print_run(arguments, context, {{"shared", to_hex(kem.decapsulate(secret_key, ciphertext).bytes())}});
}

/// Adds a phrase to `failures` for each record that differs.
Record replay(const RspFile& file, Context context, std::vector<std::string>& failures) {
  Kem kem(context);
  int done = 0;
  for (const RspFile::Entry& entry : file.entries()) {
    show_progress(context.parameters().name(), done++ / static_cast<double>(file.entries().size()));
    const auto fields = differing_fields_var(kem, entry.answer);
    if (fields.empty()) continue;
    failures.push_back(fmt::format("record {} ({}) at line {} of {}", entry.count, fmt::join(fields, ", "),
                                   entry.line, support::in_quotes(file.path())));
  }
  for (const std::string& notice : context.notices()) warn(notice);
  return {{"file", file.path()},
          {"params", context.parameters().name()},
          {"backend", std::string(to_string(context.options().backend))},
          {"threads", context.threads_used()},
          {"passed", done}};
}

/// The arguments as if --params had named the file's own set, unless it is given.
Arguments with_set_of(const RspFile& file, Arguments arguments) {
  if (!arguments.has("--params")) arguments.add("--params", file.builtin_set());
  return arguments;
}

void kat(const Arguments& arguments) {
  std::vector<std::pair<RspFile, Arguments>> files;
  std::size_t records = 0;
  for (const std::string& path : arguments.values("FILE")) {
    const RspFile file(path);
    const Arguments run = with_set_of(file, arguments);
    file.require_sizes_of(Parameters::load(run.value("--params")));
    records += file.entries().size();
    files.emplace_back(file, run);
  }

  std::vector<std::string> failures;
  std::vector<Record> results;
  results.reserve(files.size());
  for (const auto& [file, run] : files) results.push_back(replay(file, open_context(run), failures));
  if (failures.empty()) return print_records(arguments, "files", results);

  constexpr std::size_t most_named = 10;
  const std::size_t named = std::min(failures.size(), most_named);
  support::refuse(
      "known-answer mismatch in {} of {}: {}{}; check that the file is unchanged, and the parameter "
      "set",
      failures.size(), support::counted(records, "record"), fmt::join(std::span(failures).first(named), ", "),
      named < failures.size() ? " and more" : "");
}

std::vector<Option> kat_options() {
  std::vector<Option> options = with_run_options(
      {{"FILE", "FILE.rsp", "One or more NIST known-answer files", Option::Use::repeatable}});
  options.front() = {"--params", "P", "A name or a parameter file; default: by each file's header or sizes"};
  return options;
}

}  // namespace

Command kem_command() {
  constexpr auto required = Option::Use::required;
  return {.name = "kem",
          .summary = "SIKE: encapsulate and decapsulate keys, and replay known answers",
          .subcommands = {
              {"keygen", "Make a key pair, and store it in two files",
               with_run_options({{"--secret-out", "FILE", "Where the secret key goes", required},
                                 {"--public-out", "FILE", "Where the public key goes", required},
                                 {"--force", "", "Overwrite files that exist"}}),
               keygen},
              {"encaps", "Make a shared secret, and its ciphertext for a public key",
               with_run_options({{"--peer-key", "FILE", "The recipient's public key", required},
                                 {"--ciphertext-out", "FILE", "Where the ciphertext goes", required},
                                 {"--no-validate", "", "Skip the full check of the public key"},
                                 {"--force", "", "Overwrite the ciphertext file if it exists"}}),
               encaps},
              {"decaps", "Recover the shared secret; a false ciphertext gives an unrelated one",
               with_run_options({{"--secret-in", "FILE", "The secret key", required},
                                 {"--ciphertext-in", "FILE", "The ciphertext", required},
                                 {"--no-validate", "", "Skip the check that the secret key is consistent"}}),
               decaps},
              {"kat", "Replay NIST known-answer files from their seeds", kat_options(), kat}}};
}

}  // namespace esidh::cli
