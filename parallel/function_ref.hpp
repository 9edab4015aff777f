#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

namespace esidh::parallel {

template <class Signature>
class FunctionRef;

/// Refers to a callable object that outlives it. Unlike std::function, it never allocates.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class Callable>
    requires(!std::same_as<std::remove_cvref_t<Callable>, FunctionRef> &&
             std::is_invocable_r_v<Result, Callable&, Args...>)
  FunctionRef(Callable&& callable)  // NOLINT(*-explicit-*, bugprone-forwarding-reference-overload)
      : object_(const_cast<std::remove_cvref_t<Callable>*>(std::addressof(callable))),
        call_(&call<std::remove_reference_t<Callable>>) {}

  Result operator()(Args... args) const { return call_(object_, std::forward<Args>(args)...); }

 private:
  template <class Callable>
  static Result call(void* object, Args... args) {
    return static_cast<Result>((*static_cast<Callable*>(object))(std::forward<Args>(args)...));
  }

  void* object_;
  Result (*call_)(void*, Args...);
};

}  // namespace esidh::parallel
