// The C header carries no attributes, so that foreign-function tools can read it; this exports its calls.
#pragma GCC visibility push(default)
#include "esidh/esidh.h"
#pragma GCC visibility pop

#include "esidh/curves.hpp"
#include "esidh/exchange/c_calls.hpp"

struct esidh_curves {
  esidh::Curves curves;
};

using esidh::detail::buffer;
using esidh::detail::guarded;
using esidh::detail::items;
using esidh::detail::non_null;
using esidh::detail::value_or_zero;

namespace {

/// The buffers of one call on a curve.
class CurveCall {
 public:
  using Numbers = esidh::Curves::Numbers;
  using Points = esidh::Curves::Points;

  CurveCall(const esidh_curves* handle, std::size_t size, const uint8_t* curve_a, std::size_t count)
      : curves(non_null(handle, "curves")->curves), a(buffer(curve_a, size, "curve_a")), count_(count) {
    esidh::detail::require_element_size(size, curves.element_size());
  }
  CurveCall(const CurveCall&) = delete;
  CurveCall& operator=(const CurveCall&) = delete;
  ~CurveCall() {
    for (Numbers& list : scalars_) {
      for (esidh::Bytes& scalar : list) esidh::core::wipe(scalar.data(), scalar.size());
    }
  }

  /// The call keeps these, so as to wipe them. It has up to two lists.
  const Numbers& scalars(int list, const uint8_t* data, std::size_t size, const char* name) {
    if (size == 0) esidh::support::fail_input("a scalar cannot have 0 bytes; pass at least 1");
    return scalars_.at(list) = esidh::detail::elements(data, count_, size, name);
  }
  [[nodiscard]] Numbers xs(const uint8_t* data, const char* name) const {
    Numbers all = esidh::detail::elements(data, count_, a.size(), name);
    for (esidh::Bytes& x : all) {
      if (std::ranges::count(x, neutral_byte) == std::ssize(x)) x.clear();
    }
    return all;
  }
  [[nodiscard]] Points points(const uint8_t* data, const char* name) const {
    const auto bytes = items(data, count_, 2 * a.size(), name);
    Points all(count_);
    for (std::size_t i = 0; i < count_; ++i)
      all[i] = esidh::detail::point_in_list(&bytes[2 * i * a.size()], a.size());
    return all;
  }

  void write(uint8_t* out, const char* name, const Numbers& all) const {
    out = items(out, count_, a.size(), name).data();
    for (const esidh::Bytes& x : all)
      out = x.empty() ? std::fill_n(out, a.size(), neutral_byte) : std::ranges::copy(x, out).out;
  }
  void write(uint8_t* out, const char* name, const Points& all) const {
    const auto bytes = items(out, count_, 2 * a.size(), name);
    for (std::size_t i = 0; i < count_; ++i) {
      esidh::detail::write_image(bytes, nullptr, i, a.size(), {&all[i].x, &all[i].y});
      if (all[i].is_neutral()) bytes[(2 * i + 1) * a.size()] = 1;
    }
  }

  const esidh::Curves& curves;
  const esidh::Curves::Element a;

 private:
  static constexpr std::uint8_t neutral_byte = 0xFF;

  std::size_t count_;
  std::array<Numbers, 2> scalars_;
};

}  // namespace

int esidh_curves_open(esidh_curves** out, const char* prime) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    *out = new esidh_curves{esidh::Curves(non_null(prime, "prime"))};
  });
}

void esidh_curves_close(esidh_curves* curves) { delete curves; }

size_t esidh_curves_element_size(const esidh_curves* curves) {
  return value_or_zero([&] { return non_null(curves, "curves")->curves.element_size(); });
}

int esidh_curves_j(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a, uint8_t* j) {
  return guarded([&] {
    const CurveCall call(curves, element_size, curve_a, 1);
    std::ranges::copy(call.curves.j_invariant(call.a), non_null(j, "j"));
  });
}

int esidh_curves_lift(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a, size_t count,
                      const uint8_t* xs, uint8_t* points) {
  return guarded([&] {
    const CurveCall call(curves, element_size, curve_a, count);
    call.write(points, "points", call.curves.lift_var(call.a, call.xs(xs, "xs")));
  });
}

int esidh_curves_add(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a, size_t count,
                     const uint8_t* ps, const uint8_t* qs, uint8_t* sums) {
  return guarded([&] {
    const CurveCall call(curves, element_size, curve_a, count);
    call.write(sums, "sums", call.curves.add_var(call.a, call.points(ps, "ps"), call.points(qs, "qs")));
  });
}

int esidh_curves_multiply(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a,
                          size_t count, size_t scalar_size, const uint8_t* ks, const uint8_t* ps,
                          uint8_t* multiples) {
  return guarded([&] {
    CurveCall call(curves, element_size, curve_a, count);
    call.write(
        multiples, "multiples",
        call.curves.multiply_var(call.a, call.scalars(0, ks, scalar_size, "ks"), call.points(ps, "ps")));
  });
}

int esidh_curves_multiply_x(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a,
                            size_t count, size_t scalar_size, const uint8_t* ks, const uint8_t* xs,
                            uint8_t* multiples_x) {
  return guarded([&] {
    CurveCall call(curves, element_size, curve_a, count);
    call.write(multiples_x, "multiples_x",
               call.curves.multiply_x_var(call.a, call.scalars(0, ks, scalar_size, "ks"), call.xs(xs, "xs")));
  });
}

int esidh_curves_combine(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a,
                         size_t count, size_t scalar_size, const uint8_t* as, const uint8_t* ps,
                         const uint8_t* bs, const uint8_t* qs, uint8_t* sums) {
  return guarded([&] {
    CurveCall call(curves, element_size, curve_a, count);
    call.write(sums, "sums",
               call.curves.combine_var(call.a, call.scalars(0, as, scalar_size, "as"), call.points(ps, "ps"),
                                       call.scalars(1, bs, scalar_size, "bs"), call.points(qs, "qs")));
  });
}

int esidh_curves_ladder(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a, size_t count,
                        size_t scalar_size, const uint8_t* xps, const uint8_t* xqs, const uint8_t* xpqs,
                        const uint8_t* ms, uint8_t* sums_x) {
  return guarded([&] {
    CurveCall call(curves, element_size, curve_a, count);
    call.write(sums_x, "sums_x",
               call.curves.ladder_var(call.a, call.xs(xps, "xps"), call.xs(xqs, "xqs"), call.xs(xpqs, "xpqs"),
                                      call.scalars(0, ms, scalar_size, "ms")));
  });
}

int esidh_curves_isomorphisms(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a,
                              const uint8_t* other_a, uint8_t* us, size_t* count) {
  return guarded([&] {
    const CurveCall call(curves, element_size, curve_a, 1);
    uint8_t* out = non_null(us, "us");
    const CurveCall::Numbers found =
        call.curves.isomorphisms_var(call.a, buffer(other_a, element_size, "other_a"));
    *non_null(count, "count") = found.size();
    for (const esidh::Bytes& u : found) out = std::ranges::copy(u, out).out;
  });
}

int esidh_curves_transform(const esidh_curves* curves, size_t element_size, const uint8_t* curve_a,
                           size_t count, const uint8_t* other_a, const uint8_t* u, const uint8_t* points,
                           uint8_t* images) {
  return guarded([&] {
    const CurveCall call(curves, element_size, curve_a, count);
    call.write(images, "images",
               call.curves.transform_var(call.a, buffer(other_a, element_size, "other_a"),
                                         buffer(u, element_size, "u"), call.points(points, "points")));
  });
}
