#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace esidh::core {

/// A number as a paper or a program prints it, rewritten with plain operators and nothing around it.
struct PlainText {
  /// Takes out a name that it is assigned to, the end of a statement or a sentence, and all typesetting.
  explicit PlainText(std::string_view printed);

  std::string text;
  /// For each byte of `text`, and for its end, this is the character of the printed text that it comes from.
  /// Characters are counted from 1.
  std::vector<int> origins;
};

}  // namespace esidh::core
