#pragma once

namespace esidh::core {

/// How a point is written: (X : Z) on the Montgomery curve, or (Y : Z) on its Edwards curve.
enum class Form { montgomery, edwards };

/// A curve model: the form that each stage of a phase computes in. Curves are stored alike in both.
struct Forms {
  Form ladder = Form::montgomery;     ///< Of a ladder's points, until its last step.
  Form chain = Form::montgomery;      ///< Of kernel generators, their multiples and the carried points.
  Form isogenies = Form::montgomery;  ///< Of the isogeny formulas. Edwards wherever the chain is.
};

}  // namespace esidh::core
