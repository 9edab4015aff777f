#pragma once

#include <cstring>
#include <vector>

#include "tests/emulator/machine.hpp"

namespace esidh::emulator {

/// Whether the bytes at this address are a valid instruction of AVX-512.
bool is_avx512(Word address);

/// Decodes for one thread, and remembers the results. Code is freed and its addresses are used again, so a
/// result counts only while its bytes are still there.
class Decoder {
 public:
  /// Aborts if the emulator does not know the instruction.
  const Instruction& at(Word address) {
    Entry& entry = entries_[address % entry_count];
    if (entry.instruction.address != address || !is_unchanged(entry)) fill(entry, address);
    return entry.instruction;
  }

 private:
  using Bytes = __uint128_t;  ///< An instruction has at most 15.

  struct Entry {
    Bytes bytes = 0;
    Bytes used = 0;  ///< Has ones in the bytes of the instruction.
    Instruction instruction;
  };

  /// Instructions push each other out only if they are a multiple of this many bytes apart.
  static constexpr Word entry_count = 1 << 16;

  static bool is_unchanged(const Entry& entry) {
    constexpr Word page = 4096;
    // The next page may be unmapped, so an instruction just before it is decoded each time.
    if (entry.instruction.address % page > page - sizeof(Bytes)) return false;
    Bytes present = 0;
    std::memcpy(&present, reinterpret_cast<const void*>(entry.instruction.address), sizeof present);
    return (present & entry.used) == entry.bytes;
  }

  static void fill(Entry& entry, Word address);

  std::vector<Entry> entries_{entry_count};
};

}  // namespace esidh::emulator
