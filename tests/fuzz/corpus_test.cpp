#include <gtest/gtest.h>

#include "support/data.hpp"
#include "targets.hpp"

namespace welkin::test {
namespace {

// The fuzzers start from these files. Those that once broke a parser are named after the fault.
TEST(Corpus, GoodFilesAreAcceptedAndBadOnesRefused) {
  for (const FuzzTarget& target : fuzz_targets()) {
    for (const auto& file :
         std::filesystem::directory_iterator(source_path("tests/fuzz/corpus") / target.name)) {
      const bool is_good = file.path().filename().string().starts_with("good-");
      EXPECT_NO_THROW(EXPECT_EQ(try_input(target, read_file(file)), is_good) << file.path()) << file.path();
    }
  }
}

}  // namespace
}  // namespace welkin::test
