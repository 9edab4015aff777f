#pragma once

#include "esidh/context.hpp"

namespace esidh {

/// A point with both coordinates, each encoded as in a public key. The neutral element has no bytes.
struct CurvePoint {
  Bytes x{};
  Bytes y{};

  [[nodiscard]] bool is_neutral() const { return x.empty() && y.empty(); }
  bool operator==(const CurvePoint&) const = default;
};

}  // namespace esidh
