// welkin_fuzz --target=NAME [libFuzzer's options]. libFuzzer passes over what starts with two dashes.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "../targets.hpp"

namespace {

const welkin::test::FuzzTarget* chosen_target = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer's interface.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::span<char*> words(*argv, *argc);
  for (const auto& target : welkin::test::fuzz_targets()) {
    if (std::ranges::count(words, "--target=" + std::string(target.name)) > 0) chosen_target = &target;
  }
  if (chosen_target != nullptr) return 0;
  std::cerr << "Give --target=NAME, with the name of a folder of tests/fuzz/corpus.\n";
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  welkin::test::try_input(*chosen_target, {data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
