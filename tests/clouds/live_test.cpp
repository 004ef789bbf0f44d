// Clouds and weather from frame to frame, as a host's GpuView draws them.

#include <chrono>
#include <utility>

#include "embedding/textures.hpp"
#include "gpu/host_target.hpp"
#include "gpu/recorder.hpp"
#include "skies.hpp"

namespace welkin::test {
namespace {

class LiveView {
 public:
  explicit LiveView(const GpuSky& sky) : view_(sky) {}

  Image draw(const Scene& scene) {
    device().submit(
        [&](WGPUCommandEncoder encoder) { view_.record(encoder, scene, {.output = output_.get()}); });
    Image image = {.size = kLiveSize};
    for (const glm::vec4& pixel : read_pixels(output_))
      image.rgb.insert(image.rgb.end(), {pixel.r, pixel.g, pixel.b});
    return image;
  }

  Image draw(const Scene& scene, int frames) {
    for (int i = 1; i < frames; ++i) draw(scene);
    return draw(scene);
  }

  static constexpr Size kLiveSize = {256, 144};

 private:
  GpuView view_;
  Texture output_ = device().make_texture(kLiveSize, WGPUTextureFormat_RGBA32Float, kOutputUsage);
};

const GpuSky& live_sky() {
  static const GpuSky sky(device().handle());
  return sky;
}

Scene live_scene() {
  Scene scene = under(WeatherPreset::kBroken);
  scene.camera.fov_deg = 15;
  return scene;
}

TEST(LiveClouds, SettleWithinFourFramesOfACut) {
  LiveView view(live_sky());
  Scene scene = live_scene();
  view.draw(scene, 3);
  const std::vector<std::function<void()>> cuts = {
      [&] { scene.camera.look = Bearing{100, 25}; }, [&] { scene.time += std::chrono::hours(1); },
      [&] { scene.sun = Bearing{260, 12}; }, [&] { scene.weather.preset = WeatherPreset::kFair; }};
  for (const auto& cut : cuts) {
    cut();
    const Image fourth = view.draw(scene, 4);
    EXPECT_LT(relative_error(fourth, view.draw(scene, 8)), 0.02) << &cut - cuts.data();
  }
}

TEST(LiveClouds, FollowATurningCameraAndTheWindAndAreAsBrightAsTheStill) {
  LiveView view(live_sky());
  Scene scene = live_scene();
  Image before;
  Image moving;
  for (int frame = 0; frame < 6; ++frame) {
    scene.camera.look = Bearing{0.7 * frame, 20};
    scene.time += std::chrono::milliseconds(300);
    before = std::exchange(moving, view.draw(scene));
  }
  // A history that trailed behind would lie between this frame and the last.
  const Image settled = LiveView(live_sky()).draw(scene, 6);
  EXPECT_LT(relative_error(moving, settled), relative_error(before, settled) / 3);
  scene.camera.size = LiveView::kLiveSize;
  EXPECT_NEAR(mean_value(settled) / mean_value(cloud_renderer().render(scene)), 1, 0.05);
}

TEST(LiveClouds, AreInAProbeAsInLight) {
  const Scene scene = under(WeatherPreset::kBroken);
  GpuProbe probe(live_sky(), {.side = 32, .levels = 1});
  device().submit([&](WGPUCommandEncoder encoder) { probe.record(encoder, scene, {}, kExposure); });
  const Pixels found = values_of<glm::vec4>(device().read(probe.harmonics(), 9 * sizeof(glm::vec4)));
  const Light light = cloud_renderer().light(scene);
  for (int k = 0; k < 9; ++k)
    EXPECT_NEAR(found[k].g / kExposure, light.harmonics[k].g, 0.04 * light.harmonics[0].g) << k;
  EXPECT_NEAR(probe.key_light().illuminance_lx, light.sun.illuminance_lx, 1);
}

TEST(GradualAir, ReachesNewAirWithoutAStep) {
  LiveView view(GpuSky(device().handle(), {.air_passes = 24}));
  Renderer on_cpu({.backend = Backend::kCpu});
  Scene scene = under(WeatherPreset::kClear);
  scene.camera = {.look = Bearing{0, 10}, .size = LiveView::kLiveSize};
  // A layer comes, and then goes.
  for (const double per_km : {3.0, 0.0}) {
    Image last = view.draw(scene);
    scene.weather.fog = {.density_per_km = per_km, .height_m = 200};
    const Image goal = on_cpu.render(scene);
    const double whole = relative_error(last, goal);
    EXPECT_GT(whole, 0.2);
    for (int frame = 0; frame < 200 && relative_error(last, goal) > 1e-3; ++frame) {
      const Image next = view.draw(scene);
      EXPECT_LT(relative_error(next, last), 0.3 * whole);
      last = next;
    }
    EXPECT_LT(relative_error(last, goal), 1e-3);
  }
}

TEST(GradualAir, NoFrameRunsMorePassesThanAllowed) {
  const auto output = device().make_texture(kSize, WGPUTextureFormat_RGBA32Float, kOutputUsage);
  Scene scene = under(WeatherPreset::kClear);
  gpu::PlanState state = {{.options = {.air_passes = 2}}};
  const auto passes_of_next = [&] {
    const gpu::Plan plan = gpu::plan_target(scene, {.output = output.get()}, state);
    state = plan.state;
    if (state.change.draft) state.change.draft->setup.wait();
    return std::ranges::count_if(plan.commands.dispatches, &gpu::Dispatch::draft);
  };
  EXPECT_EQ(passes_of_next(), 0);
  std::vector<long> counts;
  for (int frame = 0; frame < 60; ++frame) {
    scene.weather.visibility_km = 40 - 0.1 * frame;
    counts.push_back(passes_of_next());
  }
  EXPECT_EQ(std::ranges::max(counts), 2);
}

TEST(GradualAir, WithOnePassFramesTakeTurnsAndReachTheGoal) {
  const auto output = device().make_texture(kSize, WGPUTextureFormat_RGBA32Float, kOutputUsage);
  Scene scene = under(WeatherPreset::kClear);
  gpu::PlanState state = {{.options = {.air_passes = 1}}};
  int steps = 0;
  for (int frame = 0; frame < 1000; ++frame) {
    scene.weather.visibility_km = 40 - 0.05 * std::min(frame, 200);
    const gpu::Plan plan = gpu::plan_target(scene, {.output = output.get()}, state);
    state = plan.state;
    if (state.change.draft) state.change.draft->setup.wait();
    const auto& dispatches = plan.commands.dispatches;
    const auto stepped = std::ranges::count(dispatches, gpu::Shader::kAirStep, &gpu::Dispatch::shader);
    const auto traced = std::ranges::count(dispatches, gpu::Shader::kViewSteps, &gpu::Dispatch::shader);
    EXPECT_LE(stepped + traced + std::ranges::count_if(dispatches, &gpu::Dispatch::draft), 1) << frame;
    steps += static_cast<int>(stepped);
  }
  EXPECT_GT(steps, 50);
  EXPECT_FALSE(state.change.draft || state.change.goal);
  EXPECT_EQ(state.air->key, gpu::plan_target(scene, {.output = output.get()}, {}).state.air->key);
}

}  // namespace
}  // namespace welkin::test
