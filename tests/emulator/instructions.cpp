// What each instruction does. To add one, add a row to the table at the end.

#include <algorithm>
#include <cstring>
#include <functional>

#include "tests/emulator/machine.hpp"

namespace esidh::emulator {
namespace {

using Kind = Operand::Kind;

Word address_in(const Machine& machine, const Operand& operand) {
  return machine.general[operand.number] + machine.general[operand.index] * operand.scale + operand.value;
}

char* memory_at(Word address) { return reinterpret_cast<char*>(address); }

/// Copies of a constant size need no call.
void copy_bytes(void* to, const void* from, int bytes) {
  switch (bytes) {
    case 64: std::memcpy(to, from, 64); break;
    case 32: std::memcpy(to, from, 32); break;
    case 16: std::memcpy(to, from, 16); break;
    case 8: std::memcpy(to, from, 8); break;
    default: std::memcpy(to, from, bytes);
  }
}

/// Touches only the elements that the write mask selects.
void copy_selected(const Machine& machine, const Instruction& now, void* to, const void* from, int bytes) {
  if (now.mask == 0) return copy_bytes(to, from, bytes);
  Word selected = machine.k[now.mask];
  for (int at = 0; at < bytes; at += now.element_bytes, selected >>= 1) {
    if ((selected & 1) != 0)
      copy_bytes(static_cast<char*>(to) + at, static_cast<const char*>(from) + at, now.element_bytes);
  }
}

/// An instruction that keeps each element in its place reads only the selected ones from memory, and so
/// cannot fault on the others. One that moves elements reads them all.
enum class Reads { selected, all };

const Vector& vector_in(const Machine& machine, const Instruction& now, const Operand& operand, Reads reads,
                        Vector& buffer) {
  if (operand.kind == Kind::vector) return machine.zmm[operand.number];
  if (operand.kind == Kind::none) return machine.zmm[0];
  const char* const from = memory_at(address_in(machine, operand));
  buffer = {};
  if (operand.is_broadcast) {
    copy_bytes(buffer.data(), from, operand.bytes);
    buffer.fill(operand.bytes == 4 ? buffer[0] << 32 | buffer[0] : buffer[0]);
  } else if (reads == Reads::selected) {
    copy_selected(machine, now, buffer.data(), from, operand.bytes);
  } else {
    copy_bytes(buffer.data(), from, operand.bytes);
  }
  return buffer;
}

/// What the lanes of a result are made from.
struct Sources {
  const Vector& old;  ///< The destination, if that is a register.
  const Vector& a;
  const Vector& b;
  int immediate;
  int lanes;  ///< Those of the destination.
};
using In = const Sources&;

template <class Lane, Reads reads, int lanes>
void run_lanes(Machine& machine, const Instruction& now) {
  const auto& [to, a, b] = now.operands;
  Vector buffer;  // At most one operand is in memory.
  Vector& target = machine.zmm[to.number];
  const Sources sources{target, vector_in(machine, now, a, reads, buffer),
                        vector_in(machine, now, b, reads, buffer), now.immediate, lanes};
  Vector result{};
  for (int i = 0; i < lanes; ++i) result[i] = Lane{}(sources, i);
  if (to.kind == Kind::memory)
    return copy_selected(machine, now, memory_at(address_in(machine, to)), result.data(), 8 * lanes);
  if (now.mask == 0) {
    target = result;
    return;
  }
  std::fill(target.begin() + (now.zeroes ? 0 : lanes), target.end(), 0);
  copy_selected(machine, now, target.data(), result.data(), 8 * lanes);
}

template <class Lane, Reads reads>
void run_vector(Machine& machine, const Instruction& now) {
  switch (now.operands[0].bytes) {
    case 64: return run_lanes<Lane, reads, 8>(machine, now);
    case 32: return run_lanes<Lane, reads, 4>(machine, now);
    default: return run_lanes<Lane, reads, 2>(machine, now);
  }
}

/// These two make an action from a function that gives lane i of the result.
template <class Lane>
constexpr Action in_place(Lane /*lane*/) {
  return run_vector<Lane, Reads::selected>;
}
template <class Lane>
constexpr Action moving(Lane /*lane*/) {
  return run_vector<Lane, Reads::all>;
}

constexpr Action move_unaligned = in_place([](In in, int i) { return in.a[i]; });

void move_aligned(Machine& machine, const Instruction& now) {
  for (const Operand& operand : now.operands) {
    if (operand.kind == Kind::memory && (address_in(machine, operand) & (operand.bytes - 1)) != 0)
      refuse(now.address, "has a misaligned address");
  }
  move_unaligned(machine, now);
}

constexpr Word low_52 = (Word{1} << 52) - 1;

/// The 52 bits from `shift` on of the product of the low 52 bits of a and b.
Word product_52(Word a, Word b, int shift) {
  return static_cast<Word>(static_cast<__uint128_t>(a & low_52) * (b & low_52) >> shift) & low_52;
}

Word shifted_with_sign(Word a, int count) { return static_cast<std::int64_t>(a) >> std::min(count, 63); }

Word from_tables(const Vector& first, const Vector& second, Word index, int lanes) {
  return ((index & lanes) == 0 ? first : second)[index & (lanes - 1)];
}

constexpr Action and_bits = in_place([](In in, int i) { return in.a[i] & in.b[i]; });
constexpr Action xor_bits = in_place([](In in, int i) { return in.a[i] ^ in.b[i]; });
constexpr Action broadcast_128 = moving([](In in, int i) { return in.a[i % 2]; });

/// The immediate counts modulo the number of parts that the source has.
void extract_128(Machine& machine, const Instruction& now) {
  constexpr Action extract = moving([](In in, int i) { return in.a[2 * in.immediate + i]; });
  Instruction within = now;
  within.immediate %= now.operands[1].bytes / 16;
  extract(machine, within);
}

template <int kept_lanes>
void clear_vectors(Machine& machine, const Instruction& /*now*/) {
  for (int i = 0; i < 16; ++i) std::fill(machine.zmm[i].begin() + kept_lanes, machine.zmm[i].end(), 0);
}

Word cut_to(int bytes, Word value) { return value & ~Word{0} >> (64 - 8 * bytes); }

Word scalar_in(const Machine& machine, const Operand& operand) {
  if (operand.kind == Kind::immediate) return operand.value;
  if (operand.kind == Kind::general) return cut_to(operand.bytes, machine.general[operand.number]);
  Word value = 0;
  std::memcpy(&value, memory_at(address_in(machine, operand)), operand.bytes);
  return value;
}

/// The decoder admits general registers of only 32 and 64 bits, and a write to either replaces all 64.
void set_scalar(Machine& machine, const Operand& operand, Word value) {
  if (operand.kind == Kind::memory) {
    std::memcpy(memory_at(address_in(machine, operand)), &value, operand.bytes);
  } else {
    machine.general[operand.number] = cut_to(operand.bytes, value);
  }
}

template <int bytes>
void load_mask(Machine& machine, const Instruction& now) {
  machine.k[now.operands[0].number] = cut_to(bytes, scalar_in(machine, now.operands[1]));
}

void move_scalar(Machine& machine, const Instruction& now) {
  set_scalar(machine, now.operands[0], scalar_in(machine, now.operands[1]));
}

void load_address(Machine& machine, const Instruction& now) {
  set_scalar(machine, now.operands[0], address_in(machine, now.operands[1]));
}

/// The places of the flags that arithmetic sets.
enum Flag { carry = 0, parity = 2, half_carry = 4, zero = 6, sign = 7, overflow = 11 };

enum class Keeps { result, only_flags };

/// An instruction without a second operand works with 1, and leaves the carry flag alone.
template <class Operation, Keeps keeps = Keeps::result>
void arithmetic(Machine& machine, const Instruction& now) {
  const Operand& to = now.operands[0];
  const bool by_one = now.operands[1].kind == Kind::none;
  const Word a = scalar_in(machine, to);
  const Word b = by_one ? 1 : cut_to(to.bytes, scalar_in(machine, now.operands[1]));
  const Word result = cut_to(to.bytes, Operation{}(a, b));
  constexpr bool adds = std::is_same_v<Operation, std::plus<>>;
  constexpr bool subtracts = std::is_same_v<Operation, std::minus<>>;
  const auto is_negative = [&](Word value) { return (value >> (8 * to.bytes - 1) & 1) != 0; };
  const auto set = [&](Flag flag, bool value) {
    machine.flags = (machine.flags & ~(Word{1} << flag)) | static_cast<Word>(value) << flag;
  };
  if (!by_one) set(carry, (adds && result < a) || (subtracts && a < b));
  set(parity, __builtin_parity(result & 0xff) == 0);
  set(half_carry, (adds || subtracts) && ((a ^ b ^ result) & 16) != 0);
  set(zero, result == 0);
  set(sign, is_negative(result));
  set(overflow, (adds || subtracts) && is_negative((a ^ result) & (adds ? b ^ result : a ^ b)));
  if (keeps == Keeps::result) set_scalar(machine, to, result);
}

struct Flags {
  bool below;
  bool equal;
  bool less;
};

template <class Condition>
constexpr Action jump_if(Condition /*condition*/) {
  return [](Machine& machine, const Instruction& now) {
    const auto has = [&](Flag flag) { return (machine.flags >> flag & 1) != 0; };
    if (Condition{}(Flags{has(carry), has(zero), has(sign) != has(overflow)}))
      machine.rip = scalar_in(machine, now.operands[0]);
  };
}

void push_word(Machine& machine, Word value) {
  std::memcpy(memory_at(machine.general[Machine::stack_pointer] -= 8), &value, 8);
}

Word pop_word(Machine& machine) {
  Word value = 0;
  std::memcpy(&value, memory_at(machine.general[Machine::stack_pointer]), 8);
  machine.general[Machine::stack_pointer] += 8;
  return value;
}

void push_register(Machine& machine, const Instruction& now) {
  push_word(machine, scalar_in(machine, now.operands[0]));
}

void pop_register(Machine& machine, const Instruction& now) {
  set_scalar(machine, now.operands[0], pop_word(machine));
}

void call_routine(Machine& machine, const Instruction& now) {
  const Word target = scalar_in(machine, now.operands[0]);
  push_word(machine, machine.rip);
  machine.rip = target;
}

void leave_routine(Machine& machine, const Instruction& /*now*/) { machine.rip = pop_word(machine); }

void do_nothing(Machine& /*machine*/, const Instruction& /*now*/) {}

// No row may take a vector or a mask to a general register or the flags: secrets must not get there.
constexpr Row rows[] = {
    {ZYDIS_MNEMONIC_VPMADD52LUQ, "vvx",
     in_place([](In in, int i) { return in.old[i] + product_52(in.a[i], in.b[i], 0); })},
    {ZYDIS_MNEMONIC_VPMADD52HUQ, "vvx",
     in_place([](In in, int i) { return in.old[i] + product_52(in.a[i], in.b[i], 52); })},
    {ZYDIS_MNEMONIC_VPMULLQ, "vvx", in_place([](In in, int i) { return in.a[i] * in.b[i]; })},
    {ZYDIS_MNEMONIC_VPADDQ, "vvx", in_place([](In in, int i) { return in.a[i] + in.b[i]; })},
    {ZYDIS_MNEMONIC_VPSUBQ, "vvx", in_place([](In in, int i) { return in.a[i] - in.b[i]; })},
    {ZYDIS_MNEMONIC_VPAND, "vvx", and_bits},
    {ZYDIS_MNEMONIC_VPANDQ, "vvx", and_bits},
    {ZYDIS_MNEMONIC_VPXOR, "vvx", xor_bits},
    {ZYDIS_MNEMONIC_VPXORD, "vvx", xor_bits, 4},
    {ZYDIS_MNEMONIC_VPXORQ, "vvx", xor_bits},
    {ZYDIS_MNEMONIC_VXORPD, "vvx", xor_bits},
    {ZYDIS_MNEMONIC_VPSRAQ, "vxi",
     in_place([](In in, int i) { return shifted_with_sign(in.a[i], in.immediate); })},
    {ZYDIS_MNEMONIC_VPSRLQ, "vxi",
     in_place([](In in, int i) { return in.immediate < 64 ? in.a[i] >> in.immediate : 0; })},
    {ZYDIS_MNEMONIC_VPSLLQ, "vxi",
     in_place([](In in, int i) { return in.immediate < 64 ? in.a[i] << in.immediate : 0; })},

    {ZYDIS_MNEMONIC_VMOVAPD, "xx", move_aligned},
    {ZYDIS_MNEMONIC_VMOVDQA64, "xx", move_aligned},
    {ZYDIS_MNEMONIC_VMOVUPD, "xx", move_unaligned},
    {ZYDIS_MNEMONIC_VMOVDQU64, "xx", move_unaligned},
    {ZYDIS_MNEMONIC_VPBROADCASTQ, "vx", moving([](In in, int /*i*/) { return in.a[0]; })},
    {ZYDIS_MNEMONIC_VBROADCASTI32X4, "vm", broadcast_128, 4},
    {ZYDIS_MNEMONIC_VBROADCASTI64X2, "vm", broadcast_128},
    {ZYDIS_MNEMONIC_VEXTRACTI32X4, "xvi", extract_128, 4},
    {ZYDIS_MNEMONIC_VEXTRACTI64X2, "xvi", extract_128},
    {ZYDIS_MNEMONIC_VINSERTF128, "vvxi",
     moving([](In in, int i) { return i / 2 == in.immediate % 2 ? in.b[i % 2] : in.a[i]; })},
    {ZYDIS_MNEMONIC_VBLENDPD, "vvxi",
     moving([](In in, int i) { return (in.immediate >> i & 1) != 0 ? in.b[i] : in.a[i]; })},
    {ZYDIS_MNEMONIC_VUNPCKLPD, "vvx", moving([](In in, int i) { return (i % 2 == 0 ? in.a : in.b)[i & 6]; })},
    {ZYDIS_MNEMONIC_VUNPCKHPD, "vvx", moving([](In in, int i) { return (i % 2 == 0 ? in.a : in.b)[i | 1]; })},
    {ZYDIS_MNEMONIC_VPERMILPD, "vxi",
     moving([](In in, int i) { return in.a[(i & 6) + (in.immediate >> i & 1)]; })},
    {ZYDIS_MNEMONIC_VPERMQ, "vvx", moving([](In in, int i) { return in.b[in.a[i] & (in.lanes - 1)]; })},
    {ZYDIS_MNEMONIC_VPERMT2Q, "vvx",
     moving([](In in, int i) { return from_tables(in.old, in.b, in.a[i], in.lanes); })},
    {ZYDIS_MNEMONIC_VPERMI2Q, "vvx",
     moving([](In in, int i) { return from_tables(in.a, in.b, in.old[i], in.lanes); })},
    {ZYDIS_MNEMONIC_VZEROALL, "", clear_vectors<0>},
    {ZYDIS_MNEMONIC_VZEROUPPER, "", clear_vectors<2>},
    {ZYDIS_MNEMONIC_KMOVB, "kr", load_mask<1>},
    {ZYDIS_MNEMONIC_KMOVW, "kr", load_mask<2>},

    {ZYDIS_MNEMONIC_MOV, "rs", move_scalar},
    {ZYDIS_MNEMONIC_LEA, "gm", load_address},
    {ZYDIS_MNEMONIC_ADD, "rs", arithmetic<std::plus<>>},
    {ZYDIS_MNEMONIC_INC, "r", arithmetic<std::plus<>>},
    {ZYDIS_MNEMONIC_SUB, "rs", arithmetic<std::minus<>>},
    {ZYDIS_MNEMONIC_DEC, "r", arithmetic<std::minus<>>},
    {ZYDIS_MNEMONIC_CMP, "rs", arithmetic<std::minus<>, Keeps::only_flags>},
    {ZYDIS_MNEMONIC_AND, "rs", arithmetic<std::bit_and<>>},
    {ZYDIS_MNEMONIC_TEST, "rs", arithmetic<std::bit_and<>, Keeps::only_flags>},
    {ZYDIS_MNEMONIC_XOR, "rs", arithmetic<std::bit_xor<>>},
    {ZYDIS_MNEMONIC_JMP, "s", jump_if([](Flags /*is*/) { return true; })},
    {ZYDIS_MNEMONIC_JZ, "i", jump_if([](Flags is) { return is.equal; })},
    {ZYDIS_MNEMONIC_JNZ, "i", jump_if([](Flags is) { return !is.equal; })},
    {ZYDIS_MNEMONIC_JB, "i", jump_if([](Flags is) { return is.below; })},
    {ZYDIS_MNEMONIC_JNB, "i", jump_if([](Flags is) { return !is.below; })},
    {ZYDIS_MNEMONIC_JL, "i", jump_if([](Flags is) { return is.less; })},
    {ZYDIS_MNEMONIC_JNL, "i", jump_if([](Flags is) { return !is.less; })},
    {ZYDIS_MNEMONIC_JLE, "i", jump_if([](Flags is) { return is.less || is.equal; })},
    {ZYDIS_MNEMONIC_JNLE, "i", jump_if([](Flags is) { return !is.less && !is.equal; })},
    {ZYDIS_MNEMONIC_PUSH, "g", push_register},
    {ZYDIS_MNEMONIC_POP, "g", pop_register},
    {ZYDIS_MNEMONIC_CALL, "s", call_routine},
    {ZYDIS_MNEMONIC_RET, "", leave_routine},
    {ZYDIS_MNEMONIC_NOP, "", do_nothing},
};

bool letter_admits(char letter, char kind) {
  const std::string_view kinds = letter == 'x' ? "vm" : letter == 'r' ? "gm" : letter == 's' ? "gmi" : "";
  return letter == kind || kinds.find(kind) != std::string_view::npos;
}

}  // namespace

const Row* find_row(ZydisMnemonic mnemonic, std::string_view form) {
  for (const Row& row : rows) {
    if (row.mnemonic == mnemonic && std::ranges::equal(row.form, form, letter_admits)) return &row;
  }
  return nullptr;
}

}  // namespace esidh::emulator
