#pragma once

namespace esidh::parallel {

/// How many more threads the system will surely start now, up to `wanted`.
///
/// An OpenMP runtime ends the whole process when it cannot start one, so we first try with threads of our
/// own.
[[nodiscard]] int startable_threads(int wanted);

}  // namespace esidh::parallel
