#include <csignal>
#include <cstdlib>
#include <exception>

#include "bench/results/build_stamp.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "support/boundary.hpp"

namespace {

/// Clang's OpenMP workers would spin for 200 ms, and so slow the contestant that is timed next. The priority
/// puts this before the library's constructors, which start the runtime.
[[gnu::constructor(101)]] void shorten_spinning() { ::setenv("KMP_BLOCKTIME", "5", 0); }

}  // namespace

int main(int argc, char** argv) {
  using namespace esidh::cli;
  // A closed pipe or a file size limit then fails the write, and the program can tidy up and say so.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    Command program = {
        .name = "esidh",
        .summary = "SIDH and extended SIDH (eSIDH) key exchange on k cores",
        .subcommands = {exchange_command(), keygen_command(), derive_command(), validate_command(),
                        compress_command(), kem_command(), ecdh_command(), chain_command(), bench_command(),
                        plan_command(), reproduce_command(), report_command(), compare_command(),
                        primes_command(), params_command(), info_command()}};
    program.subcommands.push_back(help_command(program));
    program.subcommands.push_back(completion_command(program));
    dispatch(program, esidh::bench::build_stamp::version, argc, argv);
    finish_output();
    return 0;
  } catch (const std::exception&) {
    const esidh::Error error = esidh::support::current_error();
    report_error(error.what());
    return static_cast<int>(error.kind());
  }
}
