// The C header carries no attributes, so that foreign-function tools can read it; this exports its calls.
#pragma GCC visibility push(default)
#include "esidh/esidh.h"
#pragma GCC visibility pop

#include <chrono>
#include <future>
#include <memory>
#include <optional>
#include <string>

#include "esidh/exchange/c_calls.hpp"

namespace {

/// A context, a maker or a torsion, with the call that closes it.
using Opened = std::unique_ptr<void, void (*)(void*)>;

/// A copy of an argument that may be null.
class CopiedText {
 public:
  explicit CopiedText(const char* text)
      : text_(text == nullptr ? std::nullopt : std::optional<std::string>(text)) {}
  [[nodiscard]] const char* get() const { return text_ ? text_->c_str() : nullptr; }

 private:
  std::optional<std::string> text_;
};

/// Starts a call of `open`. If the system gives no thread, that call is made when its result is taken.
template <auto Close, class Object, class... Texts>
std::future<Opened> started(int (*open)(Object**, Texts...), Texts... texts) {
  return std::async([open, ... copies = CopiedText(texts)] {
    Object* object = nullptr;
    if (const int status = open(&object, copies.get()...); status != ESIDH_OK)
      throw esidh::Error(static_cast<esidh::Error::Kind>(status), esidh_last_error());
    return Opened(object, [](void* each) { Close(static_cast<Object*>(each)); });
  });
}

}  // namespace

struct esidh_opening {
  std::future<Opened> result;
};

using esidh::detail::guarded;
using esidh::detail::non_null;

namespace {

template <auto Close, class Open, class... Texts>
int begin_opening(esidh_opening** out, Open open, Texts... texts) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    *out = new esidh_opening{started<Close>(open, texts...)};
  });
}

}  // namespace

int esidh_begin_open(esidh_opening** out, const char* params, const char* options) {
  return begin_opening<esidh_close>(out, esidh_open, params, options);
}

int esidh_isogeny_maker_begin_open(esidh_opening** out, const char* prime, const char* degree,
                                   const char* options) {
  return begin_opening<esidh_isogeny_maker_close>(out, esidh_isogeny_maker_open, prime, degree, options);
}

int esidh_torsion_begin_open(esidh_opening** out, const char* prime, const char* order) {
  return begin_opening<esidh_torsion_close>(out, esidh_torsion_open, prime, order);
}

int esidh_opening_wait(esidh_opening* opening, int milliseconds) {
  const bool is_running =
      opening != nullptr && opening->result.valid() &&
      opening->result.wait_for(std::chrono::milliseconds(milliseconds)) == std::future_status::timeout;
  return is_running ? 0 : 1;
}

int esidh_opening_take(void** out, esidh_opening* opening) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    if (!non_null(opening, "opening")->result.valid())
      esidh::support::fail_input("the result of this opening was taken already; begin another");
    *out = opening->result.get().release();
  });
}

void esidh_opening_close(esidh_opening* opening) { delete opening; }
