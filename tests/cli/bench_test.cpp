#include <nlohmann/json.hpp>

#include "program.hpp"

namespace welkin::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr const char* kSmall = " --size 48x27 --quality low --frames 2";
/// With pixels fine enough for low's blocks.
constexpr const char* kTall = " --size 32x400 --quality low --frames 2";

std::vector<std::string> timed_passes(const nlohmann::json& result) {
  std::vector<std::string> names;
  for (const auto& pass : result.at("passes")) {
    if (pass.at("ms") > 0) names.push_back(pass.at("name"));
  }
  return names;
}

TEST_F(Cli, BenchReportsEachPassAsJson) {
  const auto result =
      nlohmann::json::parse(output(std::string("bench --json --backend cpu --threads 1") + kSmall));
  EXPECT_EQ(result.at("backend"), "cpu");
  EXPECT_EQ(result.at("width"), 48);
  EXPECT_EQ(result.at("height"), 27);
  EXPECT_EQ(result.at("threads"), 1);
  EXPECT_GT(result.at("frame_ms"), 0);
  EXPECT_GT(result.at("cold_ms"), 0);
  EXPECT_THAT(timed_passes(result), Contains("air"));
  EXPECT_THAT(timed_passes(result), Contains("composite"));
}

TEST_F(Cli, BenchTimesTheGpu) {
  if (output("devices").find("WebGPU adapters: none") != std::string::npos)
    GTEST_SKIP() << "there is no adapter";
  const auto result =
      nlohmann::json::parse(output(std::string("bench --json --backend gpu --view space") + kTall));
  EXPECT_EQ(result.at("backend"), "gpu");
  EXPECT_THAT(output("devices"), HasSubstr(result.at("device").get<std::string>()));
  EXPECT_GT(result.at("frame_ms"), 0);
  EXPECT_GT(result.at("recording").at("own_us"), 0);
  EXPECT_GT(result.at("recording").at("webgpu_us"), 0);
  EXPECT_THAT(timed_passes(result), Contains("air_transport"));
  EXPECT_THAT(timed_passes(result), Contains("composite_coarse"));
}

TEST_F(Cli, BenchShadesTheSurfaceOnlyInTheGlobeView) {
  if (output("devices").find("WebGPU adapters: none") != std::string::npos)
    GTEST_SKIP() << "there is no adapter";
  const auto result =
      nlohmann::json::parse(output(std::string("bench --json --backend gpu --view globe") + kTall));
  EXPECT_THAT(timed_passes(result), Contains("composite_coarse_pictured"));
}

TEST_F(Cli, BenchRefusesWhatItCannotTime) {
  expect_refusal("bench --frames 0", {"--frames", "2000"});
  expect_refusal("bench --view orbit", {"--view", "ground", "space"});
  expect_refusal("bench --backend reference", {"backend", "cpu or gpu"});
  expect_refusal("bench --recording --backend cpu", {"--backend", "gpu"});
  expect_refusal("bench --recording --view probe", {"view", "probe"});
  expect_refusal("bench --sky gradient", {"physical"});
  expect_refusal("bench --size 9000x100", {"size", "8192"});
}

}  // namespace
}  // namespace welkin::test
