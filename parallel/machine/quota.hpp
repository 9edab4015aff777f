#pragma once

#include <filesystem>
#include <optional>

namespace esidh::parallel {

/// The tightest CPU quota, in CPUs, on this process's control groups (v1 and v2) and their ancestors.
/// A missing or malformed file sets no limit. Every path, /proc/self included, is read under `root`.
[[nodiscard]] std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace esidh::parallel
