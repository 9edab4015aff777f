#pragma once

#include <stdexcept>
#include <string>

#include "esidh/export.hpp"

namespace esidh {

/// What every call of the library throws. The message is one line that names the cause and the remedy.
class ESIDH_API Error : public std::runtime_error {
 public:
  /// The values are the program's exit statuses and the C API's return codes.
  enum class Kind {
    refused = 1,        ///< A check said no: an invalid key, a composite number, a basis that is none.
    bad_input = 2,      ///< Bad usage, input that cannot be read, or too little memory.
    not_a_product = 3,  ///< A kernel of dimension two is sound, but its codomain is a Jacobian.
    internal = 4,       ///< A fault in this library, which no input should cause.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] Kind kind() const noexcept { return kind_; }

 private:
  Kind kind_;
};

}  // namespace esidh
