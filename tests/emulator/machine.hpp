#pragma once

#include <Zydis/Mnemonic.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace esidh::emulator {

using Word = std::uint64_t;
using Vector = std::array<Word, 8>;

/// The registers of one thread.
struct Machine {
  static constexpr int stack_pointer = 4;
  static constexpr int no_register = 16;

  alignas(64) std::array<Vector, 32> zmm{};
  std::array<Word, 8> k{};
  std::array<Word, 17> general{};  ///< In the order of their encodings. The one at `no_register` stays zero.
  Word rip = 0;                    ///< While an instruction runs, this is the address of the next one.
  Word flags = 0;
};

struct Operand {
  enum class Kind : std::uint8_t { none, vector, mask, general, memory, immediate };

  Kind kind = Kind::none;
  std::uint8_t bytes = 0;                      ///< For an embedded broadcast, those of one element.
  std::uint8_t number = Machine::no_register;  ///< The register, or the base of an address.
  std::uint8_t index = Machine::no_register;
  std::uint8_t scale = 0;
  bool is_broadcast = false;
  Word value = 0;  ///< The immediate or the displacement, with rip added to one that is relative.
};

struct Instruction;
using Action = void (*)(Machine&, const Instruction&);

struct Instruction {
  enum class Group : std::uint8_t { ifma, other_vector, scalar };

  Word address = 0;
  Action action = nullptr;
  std::array<Operand, 3> operands;  ///< A vector instruction has its immediate apart, and no mask here.
  std::uint8_t immediate = 0;
  std::uint8_t length = 0;
  std::uint8_t mask = 0;  ///< 0 if there is none.
  bool zeroes = false;    ///< Whether the elements that the mask leaves out become zero.
  std::uint8_t element_bytes = 0;
  Group group = Group::scalar;
  bool hands_back = false;
};

/// One form of an instruction that the emulator knows.
struct Row {
  ZydisMnemonic mnemonic;
  /// A letter for each operand but the write mask: a register that is a vector (v), a mask (k) or general
  /// (g), memory (m), an immediate (i), v or m (x), g or m (r), or any of g, m and i (s).
  std::string_view form;
  Action action;
  std::uint8_t element_bytes = 8;  ///< What one bit of a write mask governs.
};

/// Returns null if the table has no such row.
const Row* find_row(ZydisMnemonic mnemonic, std::string_view form);

/// Aborts with a message that shows the instruction at this address.
[[noreturn]] void refuse(Word address, const char* reason);

}  // namespace esidh::emulator
