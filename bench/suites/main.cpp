// Google Benchmark suites: field/SET/BACKEND/OPERATION, curve/SET/BACKEND/OPERATION and
// phase/SET/VARIANT/CORES/PHASE. The sets are the built-in ones, or those named on the command line.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdio>
#include <memory>

#include "bench/measure/operation_rig.hpp"
#include "core/fp_asm/backends.hpp"
#include "esidh/esidh.hpp"
#include "parallel/topology.hpp"
#include "protocol/exchange_plan.hpp"
#include "protocol/roles.hpp"

namespace esidh::bench {
namespace {

void register_operations(const Parameters& parameters, Backend backend) {
  const auto rig = std::make_shared<OperationRig>(protocol::setting_of(parameters), backend);
  for (const Operation& operation : rig->operations()) {
    const std::string name = fmt::format("{}/{}/{}/{}", operation.name.starts_with("fp") ? "field" : "curve",
                                         parameters.name(), to_string(backend), operation.name);
    // NOLINTNEXTLINE(readability-redundant-string-cstr): Google Benchmark 1.7 takes no std::string.
    benchmark::RegisterBenchmark(name.c_str(), [rig, &operation](benchmark::State& state) {
      constexpr std::size_t batch = 16;
      while (state.KeepRunningBatch(batch)) operation.repeat(batch);
    })->UseRealTime();
  }
}

void time_phase(benchmark::State& state, const Parameters& parameters, const Options& options,
                const protocol::Phase& phase) {
  Context context(parameters, options);
  const Role peer = protocol::peer_of(phase.role);
  const Bytes peer_key = context.keygen(peer, context.random_secret(peer));
  const bool keygen = phase.kind == protocol::PhaseKind::keygen;
  Bytes out(keygen ? context.public_key_size(phase.role) : context.shared_size());
  while (state.KeepRunning()) {
    state.PauseTiming();
    const Secret secret = context.random_secret(phase.role);
    state.ResumeTiming();
    keygen ? context.keygen(phase.role, secret.bytes(), out)
           : context.derive(phase.role, secret.bytes(), peer_key, out);
  }
  state.counters["threads_used"] = context.threads_used();
}

void register_phases(const Parameters& parameters) {
  for (const Variant variant : parameters.variants()) {
    for (int cores = 1; cores <= std::min(parallel::available_cores(), Options::max_cores); cores *= 2) {
      for (const protocol::Phase& phase : protocol::phases) {
        const std::string name =
            fmt::format("phase/{}/{}/{}/{}", parameters.name(), to_string(variant), cores, phase.name);
        // NOLINTNEXTLINE(readability-redundant-string-cstr): Google Benchmark 1.7 takes no std::string.
        benchmark::RegisterBenchmark(
            name.c_str(), time_phase, parameters,
            Options{.variant = variant, .cores = cores, .validate = false, .fallback = false}, phase)
            ->UseRealTime()
            ->Unit(benchmark::kMicrosecond);
      }
    }
  }
}

}  // namespace
}  // namespace esidh::bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  std::vector<std::string> sets(argv + 1, argv + argc);
  if (sets.empty()) sets = esidh::Parameters::builtin_names();
  for (const std::string& set : sets) {
    const esidh::Parameters parameters = esidh::Parameters::load(set);
    for (const esidh::fp_asm::BackendRecord& backend : esidh::fp_asm::backends()) {
      if (backend.runs_here()) esidh::bench::register_operations(parameters, backend.id);
    }
    esidh::bench::register_phases(parameters);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "esidh_suites: %s\n", error.what());
  return 2;
}
