#pragma once

namespace esidh::core {

/// How a point is written: (X : Z) on the Montgomery curve, or (Y : Z) on its Edwards curve.
enum class Form { montgomery, edwards };

/// A curve model: the form that each stage of a phase computes in. Curves are stored alike in both.
struct Forms {
  Form ladder = Form::montgomery;  ///< A ladder's points have it until the last bit.
  Form chain = Form::montgomery;   ///< Kernel generators, their multiples and the riders have it.
  /// This is the form of the isogeny formulas. It is Edwards wherever the chain's is.
  Form isogenies = Form::montgomery;

  bool operator==(const Forms&) const = default;
};

}  // namespace esidh::core
