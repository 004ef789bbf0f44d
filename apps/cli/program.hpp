#pragma once

#include <span>
#include <vector>

#include "command.hpp"

namespace welkin::cli {

// Exit statuses.
inline constexpr int kDifferent = 1;
inline constexpr int kBadInput = 2;
inline constexpr int kMachineFailed = 3;

/// In the order of the help.
[[nodiscard]] std::vector<Command> all_commands();

/// The whole program, given the words of `main`. Returns its exit status.
[[nodiscard]] int run_program(std::span<char* const> words,
                              const std::vector<Command>& commands = all_commands());

}  // namespace welkin::cli
