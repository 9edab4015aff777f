#pragma once

#include <gmpxx.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>

#include "esidh/esidh.h"
#include "esidh/product.hpp"

namespace esidh::test {

/// One case of vectors/products.json, in the buffers of the C API.
struct KnownProduct {
  KnownProduct(const std::string& tests, const std::string& name) {
    const auto file = nlohmann::json::parse(std::ifstream(tests + "/vectors/products.json"));
    for (const char* list : {"cases", "through_products"}) {
      for (const nlohmann::json& each : file.at(list)) {
        if (each.at("name") == name) stored = each;
      }
    }
    prime = stored.at("prime");
    length = stored.at("length");
    size = ProductChain(prime, 1, 0).element_size();
    append(curves, stored.at("curves"));
    append(kernel, stored.at("kernel"));
    append(points, stored.at("points"));
    count = stored.at("points").size();
  }

  /// The pairs in a buffer, for the C++ API.
  [[nodiscard]] std::vector<CurvePair> pairs_in(const Bytes& buffer) const {
    std::vector<CurvePair> pairs(buffer.size() / (4 * size));
    for (std::size_t i = 0; i < 2 * pairs.size(); ++i) {
      const CurvePoint point{element(buffer, 2 * i), element(buffer, 2 * i + 1)};
      if (point.x != Bytes(size) || point.y[0] != 1) pairs[i / 2].at(i % 2) = point;
    }
    return pairs;
  }

  [[nodiscard]] Bytes element(const Bytes& buffer, std::size_t index) const {
    return {&buffer[index * size], &buffer[index * size] + size};
  }

  nlohmann::json stored;
  std::string prime;
  std::size_t length = 0, size = 0, count = 0;
  Bytes curves, kernel, points;

 private:
  void append(Bytes& out, const nlohmann::json& value) const {
    if (value.is_null()) return append(out, {"0", "0", "1", "0"});
    if (value.is_array()) {
      for (const nlohmann::json& item : value) append(out, item);
      return;
    }
    out.resize(out.size() + size / 2);
    mpz_export(&out[out.size() - size / 2], nullptr, -1, 1, 0, 0,
               mpz_class(value.get<std::string>(), 0).get_mpz_t());
  }
};

}  // namespace esidh::test
