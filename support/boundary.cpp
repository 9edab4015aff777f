#include "support/boundary.hpp"

#include <fmt/format.h>

#include <new>
#include <system_error>

namespace esidh::support {
namespace {

/// It is made beforehand, since a copy of it needs no memory.
const Error out_of_memory(Error::Kind::bad_input,
                          "out of memory; raise the limit (see ulimit -v), or ask for less");

Error internal_fault(const char* cause) {
  return {Error::Kind::internal,
          fmt::format("an internal fault in esidh: {}; please report it, with the input", cause)};
}

}  // namespace

Error current_error() noexcept try {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return out_of_memory;
  } catch (const std::system_error& error) {
    return {Error::Kind::bad_input, error.what()};
  } catch (const std::exception& error) {
    return internal_fault(error.what());
  } catch (...) {
    return internal_fault("an unknown exception");
  }
} catch (const std::bad_alloc&) {
  return out_of_memory;
}

}  // namespace esidh::support
