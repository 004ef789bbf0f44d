#pragma once

#include <span>
#include <string_view>

namespace welkin::test {

struct FuzzTarget {
  std::string_view name;  ///< Also of its folder in corpus/.
  void (*read)(std::string_view bytes);
};

[[nodiscard]] std::span<const FuzzTarget> fuzz_targets();

/// Whether the parser accepted the bytes. Throws if it did anything but that or refuse them with one line.
bool try_input(const FuzzTarget& target, std::string_view bytes);

}  // namespace welkin::test
