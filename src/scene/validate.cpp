#include <algorithm>

#include "core/format.hpp"
#include "core/image.hpp"
#include "scene/curves.hpp"
#include "scene/frame.hpp"
#include "scene/key_error.hpp"
#include "scene/keyframes.hpp"
#include "scene/keys.hpp"
#include "welkin/almanac.hpp"
#include "welkin/scene.hpp"

namespace welkin {
namespace {

void check_key(const Scene& scene, const KeyRef& ref, Numbers& spare) {
  std::optional<KeyValue> value = ref.get(scene, spare);
  if (!value) return;
  ref.check(*value);
  check_spectrum_length(scene, ref, *value);
  if (auto* numbers = std::get_if<Numbers>(&*value)) spare = std::move(*numbers);
}

/// Every frame of a host comes through here, so all keys share one allocation.
void check_keys(const Scene& scene) {
  for (const KeyList& list : key_lists()) check_list_size(list, list.size(scene));
  Numbers spare(3);
  for (const KeyGroup& group : key_groups()) {
    for (std::size_t item = 0; item < group.items(scene); ++item) {
      for (const Key& key : group.keys) check_key(scene, {&key, item}, spare);
    }
  }
}

void check_time(Time time) {
  using std::chrono::year, std::chrono::sys_days;
  if (time >= sys_days{year{kFirstAlmanacYear} / 1 / 1} &&
      time < sys_days{year{kLastAlmanacYear + 1} / 1 / 1})
    return;
  throw KeyError("time", formatted("must be in the years {} to {}", kFirstAlmanacYear, kLastAlmanacYear));
}

void check_ground(const Scene& scene) {
  const double ground_m = ground_height_m(scene);
  if (scene.place.height_m < ground_m) {
    throw KeyError(
        "place.height_m",
        formatted("is {} m, under the ground at {} m (planet.ground_m); the observer must be on or above it",
                  scene.place.height_m, ground_m));
  }
  if (scene.atmosphere.height_km <= ground_m / 1000) {
    throw KeyError("atmosphere.height_km",
                   formatted("is {}; it must be above the ground at {} m (planet.ground_m)",
                             scene.atmosphere.height_km, ground_m));
  }
}

void check_sun(const SunPlacement& sun) {
  const auto* fixed = std::get_if<SunFromEcef>(&sun);
  if (fixed != nullptr && glm::length(to_glm(fixed->direction)) < 1e-100) {
    throw KeyError("sun.ecef", "has no length; it must point at the sun");
  }
}

void check_field_of_view(Projection projection, double fov_deg, std::string_view key) {
  const bool flat = projection == Projection::kPerspective || projection == Projection::kOrthographic;
  if (!flat || fov_deg < 180) return;
  throw KeyError(std::string(key),
                 formatted("is {}; it must be below 180 degrees, unless the projection is fisheye", fov_deg));
}

void check_camera(const Camera& camera) {
  if (pixel_count(camera.size) > kMaxImagePixels) {
    throw KeyError("camera.size", formatted("is {}x{}; it must have at most {} pixels", camera.size.width,
                                            camera.size.height, kMaxImagePixels));
  }
  if (camera.fov_deg) check_field_of_view(camera.projection, *camera.fov_deg, "camera.fov_deg");
}

void check_moving_camera(const Scene& scene) {
  for (std::size_t i = 0; i < scene.keyframes.size(); ++i) {
    const auto& values = scene.keyframes[i].values;
    if (const auto fov_deg = values.find("camera.fov_deg"); fov_deg != values.end())
      check_field_of_view(scene.camera.projection, fov_deg->second.front(),
                          formatted("keyframe[{}].camera.fov_deg", i));
    const auto height_m = values.find("place.height_m");
    if (height_m != values.end() && scene.planet.ground_m > height_m->second.front()) {
      throw KeyError(formatted("keyframe[{}].place.height_m", i),
                     formatted("is {} m, under the ground (planet.ground_m)", height_m->second.front()));
    }
  }
}

void check_table(const TabulatedPhase& table, const std::string& owner) {
  if (table.angles_deg.empty() || table.angles_deg.front() != 0 || table.angles_deg.back() != 180) {
    throw KeyError(owner + ".phase.table.angles_deg", "must start at 0 and end at 180");
  }
  if (table.values.size() != table.angles_deg.size()) {
    throw KeyError(owner + ".phase.table.values",
                   formatted("has {} values; it must have one for each of the {} angles", table.values.size(),
                             table.angles_deg.size()));
  }
  if (std::ranges::max(table.values) <= 0) throw KeyError(owner + ".phase.table.values", "must not all be 0");
}

void check_phase(const Phase& phase, const std::string& owner) {
  if (const auto* table = std::get_if<TabulatedPhase>(&phase)) check_table(*table, owner);
}

void check_density(const Density& density, double ground_km, const std::string& owner) {
  if (const auto* tent = std::get_if<TentDensity>(&density)) {
    if (tent->start_km <= tent->peak_km && tent->peak_km <= tent->end_km && tent->start_km < tent->end_km)
      return;
    throw KeyError(owner + ".density.tent_km", "must be start, peak and end in rising order");
  }
  // Beyond this the density at the ground nears the end of a 32-bit float's range.
  constexpr double kMaxScaleHeights = 40;
  const auto& [scale_height_km, base_km] = std::get<ExponentialDensity>(density);
  if (base_km && *base_km - ground_km > kMaxScaleHeights * scale_height_km) {
    throw KeyError(
        owner + ".density.base_km",
        formatted("is {}; it must be at most {} scale heights above the ground", *base_km, kMaxScaleHeights));
  }
}

void check_air(const Scene& scene) {
  if (scene.weather.aerosol.phase) check_phase(*scene.weather.aerosol.phase, "weather.aerosol");
  for (std::size_t i = 0; const Layer& layer : scene.atmosphere.layers) {
    const std::string owner = formatted("atmosphere.layer[{}]", i++);
    check_density(layer.density, ground_height_m(scene) / 1000, owner);
    check_phase(layer.phase, owner);
  }
}

}  // namespace

void validate(const Scene& scene) {
  check_keys(scene);
  check_time(scene.time);
  check_ground(scene);
  check_sun(scene.sun);
  check_camera(scene.camera);
  check_moving_camera(scene);
  check_air(scene);
  check_curves(scene);
  check_keyframes(scene);
}

}  // namespace welkin
