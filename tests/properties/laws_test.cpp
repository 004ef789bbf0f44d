#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "random_scene.hpp"
#include "welkin/renderer.hpp"
#include "welkin/scene_file.hpp"

namespace welkin::test {
namespace {

bool is_light(double x) { return std::isfinite(x) && x >= 0; }

TEST(AnyScene, IsDrawnWithEveryKey) {
  for (std::size_t i = 0; const Key& key : scene_keys()) {
    const Scene scene = scene_that_gives(i++);
    const std::vector<KeyRef> refs = keys_of(scene);
    EXPECT_TRUE(std::ranges::any_of(refs, [&](const KeyRef& ref) {
      return ref.key == &key && ref.get(scene);
    })) << key.name;
  }
}

TEST(AnyScene, LoadsAsItWasSaved) {
  for_random_scenes(scene_keys().size(), [](const Scene& scene) {
    const Scene loaded = parse_scene(format_scene(scene));
    return loaded == scene ? "" : "it loads as\n" + format_scene(loaded);
  });
}

std::string fault_in(const Light& light) {
  for (const Beam& beam : {light.sun, light.moon}) {
    if (!std::ranges::all_of(std::array{beam.illuminance_lx, beam.color.r, beam.color.g, beam.color.b},
                             is_light))
      return formatted("a beam has {} lx of {}, {}, {}", beam.illuminance_lx, beam.color.r, beam.color.g,
                       beam.color.b);
  }
  if (!is_light(light.sky_illuminance_lx) || !is_light(light.horizontal_illuminance_lx))
    return formatted("the ground has {} lx, {} from the sky", light.horizontal_illuminance_lx,
                     light.sky_illuminance_lx);
  const auto is_finite = [](const Rgb& c) { return std::isfinite(c.r + c.g + c.b); };
  return std::ranges::all_of(light.harmonics, is_finite) ? "" : "the harmonics are not finite";
}

TEST(AnyScene, GivesFiniteLightThatIsNotNegative) {
  Renderer renderer({.backend = Backend::kCpu, .threads = 1});
  for_random_scenes(40, [&](Scene scene) {
    if (std::string fault = fault_in(renderer.light(scene)); !fault.empty()) return fault;
    // The CPU draws none of these.
    scene.show.clouds = false;
    scene.models.clear();
    scene.lamps.clear();
    scene.terrain.reset();
    const Image image = renderer.render(scene, {8, 4});
    const auto bad = std::ranges::find_if_not(image.rgb, is_light);
    return bad == image.rgb.end() ? "" : formatted("a pixel holds {}", *bad);
  });
}

TEST(AnyScene, HasNoBrighterBeamWithMoreAerosol) {
  Renderer renderer({.backend = Backend::kCpu, .threads = 1});
  for_random_scenes(15, [&](Scene scene) -> std::string {
    scene = apply_keyframes(scene);
    const double depth = scene.weather.aerosol.optical_depth.value_or(0.2);
    set_key(scene, "weather.aerosol.optical_depth", formatted("{}", depth / 2));
    const Light clearer = renderer.light(scene);
    scene.weather.aerosol.optical_depth = depth;
    for (Layer& layer : scene.atmosphere.layers) {
      for (double& per_km : layer.scattering_per_km) per_km = std::min(2 * per_km, 1e4);
    }
    const Light hazier = renderer.light(scene);
    for (const auto beam : {&Light::sun, &Light::moon}) {
      constexpr double kRounding = 1e-5;  // Of 32-bit floats.
      const double before = (clearer.*beam).illuminance_lx;
      const double after = (hazier.*beam).illuminance_lx;
      if (!(after <= before * (1 + kRounding))) return formatted("{} lx became {}", before, after);
    }
    return "";
  });
}

}  // namespace
}  // namespace welkin::test
