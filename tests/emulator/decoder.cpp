#include "tests/emulator/decoder.hpp"

#include <Zydis/Zydis.h>

#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>

namespace esidh::emulator {
namespace {

/// What Zydis makes of the bytes at an address. It reads none beyond the instruction.
struct Decoded {
  explicit Decoded(Word address) {
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    is_valid = ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, reinterpret_cast<const void*>(address),
                                                   ZYDIS_MAX_INSTRUCTION_LENGTH, &info, operands.data()));
  }

  ZydisDecodedInstruction info{};
  std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands{};
  bool is_valid;
};

/// Its kind is `none` if the emulator has no such register.
Operand register_operand(ZydisRegister name) {
  Operand operand{.number = static_cast<std::uint8_t>(ZydisRegisterGetId(name))};
  switch (ZydisRegisterGetClass(name)) {
    case ZYDIS_REGCLASS_XMM:
    case ZYDIS_REGCLASS_YMM:
    case ZYDIS_REGCLASS_ZMM: operand.kind = Operand::Kind::vector; break;
    case ZYDIS_REGCLASS_MASK: operand.kind = Operand::Kind::mask; break;
    case ZYDIS_REGCLASS_GPR32:
    case ZYDIS_REGCLASS_GPR64: operand.kind = Operand::Kind::general; break;
    default: break;
  }
  // Zydis gives an operand the size of the part that is used, and a write clears by the register's size.
  operand.bytes = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, name) / 8;
  return operand;
}

Operand memory_operand(const ZydisDecodedInstruction& info, const ZydisDecodedOperand& given, Word next) {
  const auto& memory = given.mem;
  if (info.address_width != 64 || memory.type == ZYDIS_MEMOP_TYPE_VSIB ||
      memory.segment == ZYDIS_REGISTER_FS || memory.segment == ZYDIS_REGISTER_GS)
    return {};
  const auto number = [](ZydisRegister name) -> std::uint8_t {
    return ZydisRegisterGetClass(name) == ZYDIS_REGCLASS_GPR64 ? ZydisRegisterGetId(name)
                                                               : Machine::no_register;
  };
  return {.kind = Operand::Kind::memory,
          .bytes = static_cast<std::uint8_t>(given.size / 8),
          .number = number(memory.base),
          .index = number(memory.index),
          .scale = memory.scale,
          .is_broadcast =
              info.avx.broadcast.mode != ZYDIS_BROADCAST_MODE_INVALID && info.avx.broadcast.is_static == 0,
          .value = memory.disp.value + (memory.base == ZYDIS_REGISTER_RIP ? next : 0)};
}

Operand operand_of(const ZydisDecodedInstruction& info, const ZydisDecodedOperand& given, Word next) {
  switch (given.type) {
    case ZYDIS_OPERAND_TYPE_REGISTER: return register_operand(given.reg.value);
    case ZYDIS_OPERAND_TYPE_MEMORY: return memory_operand(info, given, next);
    case ZYDIS_OPERAND_TYPE_IMMEDIATE:
      return {.kind = Operand::Kind::immediate,
              .value = given.imm.value.u + (given.imm.is_relative != 0 ? next : 0)};
    default: return {};
  }
}

Instruction::Group group_of(const ZydisDecodedInstruction& info) {
  if (info.meta.category == ZYDIS_CATEGORY_IFMA) return Instruction::Group::ifma;
  return info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY ? Instruction::Group::scalar
                                                            : Instruction::Group::other_vector;
}

Instruction instruction_at(Word address) {
  const Decoded decoded(address);
  if (!decoded.is_valid) refuse(address, "cannot be decoded");
  const ZydisDecodedInstruction& info = decoded.info;
  Instruction result;
  result.address = address;
  result.length = info.length;
  result.zeroes = info.avx.mask.mode == ZYDIS_MASK_MODE_ZEROING;
  result.group = group_of(info);
  result.hands_back = info.mnemonic == ZYDIS_MNEMONIC_VZEROUPPER;

  // The operands of a long nop are only padding.
  const std::size_t visible = info.mnemonic == ZYDIS_MNEMONIC_NOP ? 0 : info.operand_count_visible;
  std::string form;
  std::size_t kept = 0;
  for (const ZydisDecodedOperand& given : std::span(decoded.operands.data(), visible)) {
    const Operand operand = operand_of(info, given, address + info.length);
    if (given.encoding == ZYDIS_OPERAND_ENCODING_MASK) {
      result.mask = operand.number;
      continue;
    }
    form += "?vkgmi"[static_cast<int>(operand.kind)];
    if (operand.kind == Operand::Kind::immediate && result.group != Instruction::Group::scalar) {
      result.immediate = operand.value;
    } else if (kept < result.operands.size()) {
      result.operands[kept++] = operand;
    }
  }
  const Row* const row = find_row(info.mnemonic, form);
  if (row == nullptr) refuse(address, "is not in the table of tests/emulator/instructions.cpp");
  result.action = row->action;
  result.element_bytes = row->element_bytes;
  return result;
}

}  // namespace

bool is_avx512(Word address) {
  const Decoded decoded(address);
  return decoded.is_valid && (decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX ||
                              decoded.info.meta.category == ZYDIS_CATEGORY_KMASK);
}

void Decoder::fill(Entry& entry, Word address) {
  entry = {.instruction = instruction_at(address)};
  std::memcpy(&entry.bytes, reinterpret_cast<const void*>(address), entry.instruction.length);
  std::memset(&entry.used, 0xff, entry.instruction.length);
}

void refuse(Word address, const char* reason) {
  std::array<char, 256> text{"an instruction"};
  if (const Decoded decoded(address); decoded.is_valid) {
    ZydisFormatter formatter;
    ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
    ZydisFormatterFormatInstruction(&formatter, &decoded.info, decoded.operands.data(),
                                    decoded.info.operand_count_visible, text.data(), text.size(), address,
                                    nullptr);
  }
  std::fprintf(stderr, "emulator: %s at %#lx %s\n", text.data(), address, reason);
  std::abort();
}

}  // namespace esidh::emulator
