#include "gpu/plan.hpp"

#include <gmock/gmock.h>

namespace welkin::gpu {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::StartsWith;

Scene small_scene() {
  return {.sun = Bearing{20, 20},
          .atmosphere = {.ground_albedo = {0.2}},
          .camera = {.size = {64, 32}},
          .quality = Quality::kLow};
}

/// The passes that a frame runs, after which `state` is the next.
std::vector<std::string_view> passes(const Scene& scene, PlanState& state, double exposure = 1) {
  Plan plan = plan_picture(
      resolve(scene), {.size = scene.camera.size, .output = OutputKind::kHalf, .exposure = exposure}, state);
  state = std::move(plan.state);
  std::vector<std::string_view> names;
  names.reserve(plan.commands.dispatches.size());
  for (const Dispatch& dispatch : plan.commands.dispatches) names.push_back(source_of(dispatch.shader).name);
  return names;
}

class Planned : public testing::Test {
 protected:
  void SetUp() override { ASSERT_THAT(passes(scene, state), Contains("air_finish")); }

  Scene scene = small_scene();
  PlanState state;
};

TEST_F(Planned, AnUnchangedSkyRunsNoTablePass) {
  EXPECT_THAT(passes(scene, state), ElementsAre("composite_usual"));
  scene.camera = {.look = Bearing{200, 30}, .fov_deg = 20, .size = {128, 128}};
  scene.style.sky_tint = {1, 0.5, 0.5};
  EXPECT_THAT(passes(scene, state, 1e-3), ElementsAre("composite_usual"));
}

TEST(Plan, TheGpuPlacesStarsOnlyInRealTime) {
  Scene scene = small_scene();
  scene.sun = Bearing{20, -30};
  PlanState live = {{.options = {.real_time = true}}};
  PlanState still;
  EXPECT_THAT(passes(scene, live), Contains("star_place"));
  EXPECT_THAT(passes(scene, still), testing::Not(Contains("star_place")));
}

TEST(Plan, TheMarchRunsOnlyTheTablesThatItReads) {
  Scene scene = small_scene();
  scene.method = Method::kMarch;
  scene.march.single_scattering = true;
  PlanState state;
  EXPECT_THAT(passes(scene, state), ElementsAre("march_half"));
  scene.march = {.half_resolution = true};
  EXPECT_THAT(passes(scene, state), Contains("air_finish"));
  scene.sun = Bearing{20, 21};
  EXPECT_THAT(passes(scene, state), ElementsAre("march_block_half"));
}

TEST_F(Planned, AMovingSunKeepsTheAirAndTheRays) {
  scene.sun = Bearing{20, 21};
  EXPECT_THAT(passes(scene, state),
              ElementsAre("view_diffuse_brief", "view_direct", "view_behind", "view_sky", "composite_usual"));
}

TEST_F(Planned, APicturedGroundIsLitOnlyWhenTheSunMoves) {
  scene.atmosphere = {};
  scene.surface.day_picture = welkin::Picture({2, 1}, std::vector<std::uint8_t>{40, 200});
  EXPECT_THAT(passes(scene, state), Contains("view_ground"));
  EXPECT_THAT(passes(scene, state), ElementsAre(StartsWith("composite")));
  scene.sun = Bearing{20, 21};
  EXPECT_THAT(passes(scene, state), Contains("view_ground"));
}

TEST_F(Planned, AClimbKeepsTheAir) {
  scene.place.height_m += 100;
  EXPECT_EQ(passes(scene, state).front(), "view_steps");
}

TEST_F(Planned, ASecondViewSharesTheAir) {
  PlanState second = {{.air = state.air}};
  EXPECT_EQ(passes(scene, second).front(), "view_steps");
}

TEST_F(Planned, OtherAirRebuildsTheTablesOfEveryView) {
  PlanState second = state;
  scene.weather.visibility_km = 5;
  EXPECT_EQ(passes(scene, state).front(), "air_depths");
  second.air = state.air;
  EXPECT_EQ(passes(scene, second).front(), "view_steps");
}

TEST_F(Planned, TheGradientNeedsNoTableAndLosesNone) {
  scene.sky = SkyModel::kGradient;
  EXPECT_THAT(passes(scene, state), ElementsAre("gradient_half"));
  EXPECT_THAT(passes(small_scene(), state), ElementsAre("composite_usual"));
}

TEST(Plan, TheLastPlanOfAnOrthographicCamerasMaterialsKeepsTheCloudsMap) {
  Scene scene = small_scene();
  scene.weather.preset = WeatherPreset::kFair;
  scene.camera.projection = Projection::kOrthographic;
  Frame frame = resolve(scene);
  const MaterialsPlan plan = plan_materials(frame, glm::dmat3(1), 1, {}, {});
  EXPECT_NE(plan.haze.value_or(Plan{}).state.cover, nullptr);
}

}  // namespace
}  // namespace welkin::gpu
