#pragma once

#include <exception>

#include "esidh/error.hpp"

// Only Error leaves the library. Each public function that computes ends in a handler that calls
// rethrow_as_error().

namespace esidh::support {

/// The exception that is being handled, as an Error. A lack of memory and a refusal by the system are bad
/// input. Any other exception that is no Error is an internal fault.
Error current_error() noexcept;

[[noreturn]] inline void rethrow_as_error() { throw current_error(); }

}  // namespace esidh::support
