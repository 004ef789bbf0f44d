// What a real-time frame leaves out, against a still, which leaves out nothing.

#include <random>

#include "textures.hpp"

namespace welkin::test {
namespace {

class Shortcuts : public testing::Test {
 protected:
  Pixels draw(GpuView& view, GpuTarget target, const Texture& output) {
    target.output = output.get();
    device().submit([&](WGPUCommandEncoder encoder) { view.record(encoder, scene, target); });
    return read_pixels(output);
  }

  Scene scene = small_scene();
  GpuSky live_sky{device().handle()};
  GpuSky still_sky{device().handle(), {.real_time = false}};
  GpuView live{live_sky};
  GpuView still{still_sky};
};

/// For each pixel, in rising order: the largest difference of a channel, over the brightest that is expected.
std::vector<double> sorted_differences(const Pixels& found, const Pixels& expected, float least = 1e-30F) {
  std::vector<double> sorted;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const glm::vec3 off = glm::abs(found.at(i) - expected[i]);
    const double most =
        std::max({off.r, off.g, off.b}) / std::max({expected[i].r, expected[i].g, expected[i].b, least});
    sorted.push_back(std::isnan(most) ? HUGE_VAL : most);
  }
  std::ranges::sort(sorted);
  return sorted;
}

TEST_F(Shortcuts, TablesAreFilledWhereverACameraLooks) {
  const Texture output = device().make_texture(kSize, WGPUTextureFormat_RGBA32Float, kOutputUsage);
  const Texture wall = filled(WGPUTextureFormat_RGBA32Float, Pixels(kPixels, {0.1, 0.2, 0.05, 1}));
  std::vector<float> depths(kPixels, 1);
  for (std::size_t i = 0; i < kPixels; i += 2) depths[i] = 0.99996F;
  const Texture depth = filled(WGPUTextureFormat_R32Float, depths);
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  scene.show.stars = false;
  for (int i = 0; i < 40; ++i) {
    // The sun jumps, so a texel left from the last frame is far off. At dusk the moon has a table too.
    scene.sun = Bearing{between(0, 360), i % 2 == 0 ? between(0, 80) : between(-12, -6)};
    scene.moon.bearing = Bearing{between(0, 360), between(5, 60)};
    const glm::dmat4 level =
        pose({0, std::array{2.0, 9e3, 9e5}.at(i % 3), 0}, between(0, 360), between(-90, 90));
    const HostCamera camera = {.world_from_view = columns_of(glm::rotate(level, between(-3, 3), {0, 0, 1})),
                               .clip_from_view = columns_of(perspective(1, 1e5, std::exp(between(0, 5))))};
    const GpuTarget target = {.camera = camera, .color = wall.get(), .depth = depth.get()};
    EXPECT_LT(sorted_differences(draw(live, target, output), draw(still, target, output)).back(), 1e-5) << i;
  }
  // Once the sun rests, the camera may look elsewhere.
  scene.camera.look = Bearing{123, 40};
  for (int i = 0; i < 2; ++i) {
    EXPECT_LT(sorted_differences(draw(live, {}, output), draw(still, {}, output)).back(), 1e-5);
    scene.camera.look = Bearing{300, -20};
  }
}

TEST_F(Shortcuts, LowSharesRaysOnlyWhereItDoesNotShow) {
  constexpr Size kOdd = {853, 481};
  const Texture output = device().make_texture(kOdd, WGPUTextureFormat_RGBA16Float, kOutputUsage);
  const HostCamera camera = {.world_from_view = columns_of(pose({0, 2, 0}, 0, 10)),
                             .clip_from_view = columns_of(perspective(1, 1e5))};
  // Posts one pixel wide before a far wall, and before the sky.
  Pixels colors;
  std::vector<float> depths;
  for (int y = 0; y < kOdd.height; ++y) {
    for (int x = 0; x < kOdd.width; ++x) {
      colors.emplace_back(0.1 + 0.2 * (x % 2), 0.2, 0.05 + 0.1 * (y % 2), 1);
      const double behind_m = x + y > 900 ? 5000 : HUGE_VAL;
      depths.push_back(stored_depth(camera, x % 37 == 0 ? 30 : behind_m));
    }
  }
  const Texture color = filled(WGPUTextureFormat_RGBA32Float, colors, kOdd);
  const Texture depth = filled(WGPUTextureFormat_R32Float, depths, kOdd);
  const GpuTarget target = {
      .pre_exposure = kExposure, .camera = camera, .color = color.get(), .depth = depth.get()};
  const std::vector<double> errors =
      sorted_differences(draw(live, target, output), draw(still, target, output));
  EXPECT_GT(errors[errors.size() * 3 / 4], 0) << "many pixels share a ray";
  EXPECT_LT(errors.back(), 0.015) << "under one code of eight bits";
}

constexpr Size kLandscapeSize = {643, 361};
/// Exposed, this is the first code of eight bits. The top of the air fades to nothing.
constexpr float kBlack = 3e-4F;

/// Posts one pixel wide stand before the sky, a slanting wall, a near hedge and a rough mountain.
struct Landscape {
  explicit Landscape(const HostCamera& seen_by, double scale = 1) : camera(seen_by) {
    for (int y = 0; y < kLandscapeSize.height; ++y) {
      for (int x = 0; x < kLandscapeSize.width; ++x) {
        colors.emplace_back(0.02 * (x % 2), 0.2 * (y % 2), 0.01, 1);
        const double bump = (x * 7 + y * 3) % 5 / 5.0;
        double depth_m = x + y < 600 ? HUGE_VAL : 4e6 / (x + 2 * y - 300);
        if (x < 100 && y > 250) depth_m = 20 + bump;
        if (x > 560 && y < 100) depth_m = 9000 + 400 * bump;
        depths.push_back(stored_depth(camera, scale * (x % 137 == 5 ? 30 : depth_m)));
      }
    }
  }

  HostCamera camera;
  Pixels colors;
  std::vector<float> depths;
};

struct Outlook {
  const char* name;
  Bearing sun;
  double exposure;
  Landscape landscape;
};

std::vector<Outlook> outlooks() {
  const auto camera = [](double height_m, double pitch_deg, double roll_rad, DepthEncoding depth) {
    return HostCamera{
        .world_from_view = columns_of(glm::rotate(pose({0, height_m, 0}, 0, pitch_deg), roll_rad, {0, 0, 1})),
        .clip_from_view = columns_of(perspective(1, 1e7, 40)),
        .depth = depth,
        .far_m = 1e7};
  };
  return {{"level", {10, 15}, kExposure, Landscape(camera(2, 10, 0, DepthEncoding::kProjected))},
          {"rolled", {-10, 1}, kExposure, Landscape(camera(3000, -3, 1, DepthEncoding::kLogarithmic))},
          {"orbit", {60, 5}, kExposure, Landscape(camera(4e5, -25, 0.1, DepthEncoding::kLinear), 200)},
          {"dusk", {0, -4}, 0.01, Landscape(camera(2, 10, -0.3, DepthEncoding::kLinear))},
          {"night", {0, -40}, 10, Landscape(camera(2, 10, 0, DepthEncoding::kProjected))}};
}

class Blends : public Shortcuts {
 protected:
  Blends() {
    scene.moon.bearing = Bearing{-15, 20};
    scene.show.milky_way = false;
  }

  Pixels draw_on(GpuView& view, const Landscape& landscape, WGPUTextureFormat format, double exposure) {
    const Texture color = filled(WGPUTextureFormat_RGBA32Float, landscape.colors, kLandscapeSize);
    const Texture depth = filled(WGPUTextureFormat_R32Float, landscape.depths, kLandscapeSize);
    return draw(
        view,
        {.pre_exposure = exposure, .camera = landscape.camera, .color = color.get(), .depth = depth.get()},
        device().make_texture(kLandscapeSize, format, kOutputUsage));
  }
};

TEST_F(Blends, LowKeepsItsBoundFromEveryOutlook) {
  for (const auto& [name, sun, exposure, landscape] : outlooks()) {
    scene.sun = sun;
    const std::vector<double> errors =
        sorted_differences(draw_on(live, landscape, WGPUTextureFormat_RGBA16Float, exposure),
                           draw_on(still, landscape, WGPUTextureFormat_RGBA16Float, exposure), kBlack);
    EXPECT_GT(errors[errors.size() * 49 / 50], 0) << name << ": some pixels share rays";
    EXPECT_LT(errors.back(), 0.015) << name << ": under one code of eight bits";
  }
}

TEST_F(Blends, TheCpuBlendsRaysOnlyWithinAThousandth) {
  for (const auto& [name, sun, exposure, landscape] : outlooks()) {
    scene.sun = sun;
    const Pixels expected = draw_on(still, landscape, WGPUTextureFormat_RGBA32Float, exposure);
    std::vector<float> rgb;
    for (const glm::vec4& color : landscape.colors) {
      for (int c = 0; c < 3; ++c) rgb.push_back(static_cast<float>(color[c] / exposure));
    }
    for (const std::string& level : simd_levels()) {
      Renderer on_cpu({.backend = Backend::kCpu, .simd = level});
      const Pixels found = from_image(
          on_cpu.composite(scene, {landscape.camera, kLandscapeSize, rgb, landscape.depths}), exposure);
      EXPECT_LT(sorted_differences(found, expected, kBlack).back(), 1e-3) << name << ", " << level;
    }
  }
}

TEST_F(Shortcuts, TheMilkyWayKeepsItsGrainBetweenKnots) {
  const Texture output = device().make_texture(kSize, WGPUTextureFormat_RGBA32Float, kOutputUsage);
  Renderer on_cpu({.backend = Backend::kCpu});
  // Sagittarius.
  scene.place = {.latitude_deg = -30, .longitude_deg = 20};
  scene.time = parse_time("2026-06-15T22:00Z");
  scene.sun = SunFromTime{};
  scene.style.star_intensity = 0;
  for (const double fov_deg : {3.0, 1.5}) {
    scene.camera = {.look = Bearing{90, 76}, .fov_deg = fov_deg, .size = kSize};
    const Image knotted = on_cpu.render(scene);
    EXPECT_LT(worst_difference(draw(live, {}, output), from_image(knotted)), 0.005);
    // So narrow a fisheye has the same rays, and no knots.
    scene.camera.projection = Projection::kFisheye;
    const Image exact = on_cpu.render(scene);
    double sum = 0;
    double most = 0;
    for (int i = 0; i < 30 * 30; ++i) {
      const auto green = [&](const Image& image) { return image.at(33 + i % 30, 12 + i / 30).g; };
      sum += green(knotted) / green(exact) - 1;
      most = std::max(most, std::abs(green(knotted) / green(exact) - 1.0));
    }
    EXPECT_THAT(most, testing::AllOf(testing::Gt(0.002), testing::Lt(0.05)));
    EXPECT_NEAR(sum / (30 * 30), 0, 0.002);
  }
}

}  // namespace
}  // namespace welkin::test
