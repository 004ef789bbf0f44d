#include "scene_options.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include "astronomy/place_text.hpp"
#include "astronomy/time_text.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "geometry/stage.hpp"
#include "real_weather.hpp"
#include "scene/frame.hpp"
#include "scene/key_error.hpp"
#include "welkin/scene_file.hpp"

namespace welkin::cli {
namespace {

/// A key and its value, with the option that they came from.
struct Setting {
  std::string key;
  std::string value;
  std::string origin;
  std::string_view other_forms;  ///< Ends a refusal.
};

using Settings = std::vector<Setting>;

/// The options whose value is that of one key.
constexpr auto kKeyOptions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"--zone", "zone"},
    {"--time", "time"},
    {"--ground", "planet.ground_m"},
    {"--sun-ecef", "sun.ecef"},
    {"--day", "sun.day"},
    {"--sky", "sky"},
    {"--visibility", "weather.visibility_km"},
    {"--humidity", "weather.humidity"},
    {"--weather", "weather.preset"},
    {"--clouds", "weather.cover"},
    {"--quality", "quality"},
    {"--seed", "seed"},
    {"--fov", "camera.fov_deg"},
    {"--size", "camera.size"},
    {"--projection", "camera.projection"},
    {"--exposure", "display.ev100"},
    {"--tonemap", "display.tonemap"},
    {"--grade", "display.grade"},
});

std::string origin_of(std::string_view option, std::string_view typed) {
  return formatted("{} {}", option, quote(typed));
}

bool is_word(const Arguments& arguments, std::string_view option, std::string_view word) {
  return to_lower(trim(arguments.text(option))) == word;
}

Time whole_seconds_now() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

/// The forms that an option takes, beyond those of its key.
std::string_view other_forms(std::string_view option) {
  if (option == "--size") return ", written like 1920x1080";
  return option == "--exposure" ? ", or auto" : "";
}

void add_key_options(Settings& settings, const Arguments& arguments) {
  for (const auto& [option, key] : kKeyOptions) {
    if (!arguments.has(option) || (option == "--exposure" && is_word(arguments, option, "auto"))) continue;
    const std::string typed = arguments.text(option);
    Setting& setting =
        settings.emplace_back(std::string(key), typed, origin_of(option, typed), other_forms(option));
    if (option == "--time" && is_word(arguments, option, "now")) {
      setting.value = format_time(whole_seconds_now());
    }
  }
}

/// Spreads an option's two or more numbers over the `keys` of a table.
void add_parts(Settings& settings, const Arguments& arguments, std::string_view option,
               const std::string& table, const std::vector<std::string>& keys, std::string_view form) {
  if (!arguments.has(option)) return;
  const std::vector<std::string> parts = arguments.parts(option);
  if (parts.size() < 2 || parts.size() > keys.size())
    arguments.refuse(option, formatted("it must be {}", form));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    settings.push_back({table + '.' + keys[i], parts[i], origin_of(option, arguments.text(option))});
  }
}

void add_place(Settings& settings, const Arguments& arguments, std::string_view option,
               const std::string& table) {
  if (!arguments.has(option)) return;
  const std::string origin = origin_of(option, arguments.text(option));
  try {
    const PlaceText place = read_place_text(arguments.text(option));
    settings.push_back({table + ".latitude_deg", formatted("{}", place.latitude_deg), origin});
    settings.push_back({table + ".longitude_deg", formatted("{}", place.longitude_deg), origin});
    if (!place.height_m.empty()) settings.push_back({table + ".height_m", place.height_m, origin});
  } catch (const InputError& error) {
    arguments.refuse(option, error.what());
  }
}

void add_assignments(Settings& settings, const Arguments& arguments) {
  for (const std::string& typed : arguments.all("--set")) {
    const std::size_t equals = typed.find('=');
    const std::string key(trim(std::string_view(typed).substr(0, equals)));
    if (equals == std::string::npos || key.empty()) {
      throw InputError(origin_of("--set", typed) + ": it must be KEY=VALUE, such as weather.ozone_du=350");
    }
    // A layer's name keeps its letter case.
    settings.push_back(
        {key.starts_with("atmosphere.layer.") ? key : to_lower(key), typed.substr(equals + 1), "--set"});
  }
}

void add_objects(Settings& settings, const Arguments& arguments, const Scene& base) {
  if (arguments.has("--model"))
    settings.push_back(
        {formatted("model[{}].file", base.models.size()), arguments.text("--model"), "--model"});
  if (arguments.has("--terrain")) {
    settings.push_back({"terrain.heights",
                        is_word(arguments, "--terrain", "noise") ? "" : arguments.text("--terrain"),
                        "--terrain"});
  }
}

Settings settings_of(const Arguments& arguments, const Scene& base) {
  arguments.allow_one_of({"--sun", "--sun-ecef", "--day"});
  arguments.allow_one_of({"--look", "--look-at"});
  const std::vector<std::string> bearing = {"azimuth_deg", "elevation_deg"};
  constexpr std::string_view kBearingForm = "AZ,EL in degrees, such as 270,10";
  Settings settings;
  add_key_options(settings, arguments);
  add_place(settings, arguments, "--at", "place");
  add_place(settings, arguments, "--look-at", "camera.look_at");
  add_parts(settings, arguments, "--sun", "sun", bearing, kBearingForm);
  add_parts(settings, arguments, "--moon", "moon", {"azimuth_deg", "elevation_deg", "phase"},
            "AZ,EL or AZ,EL,PHASE with a phase from 0 (new) to 1 (full), such as 120,35,0.5");
  add_parts(settings, arguments, "--look", "camera", bearing, kBearingForm);
  add_objects(settings, arguments, base);
  add_assignments(settings, arguments);
  std::ranges::stable_partition(settings, [](const Setting& setting) { return setting.key == "zone"; });
  return settings;
}

bool sets(const Settings& settings, std::string_view prefix) {
  return std::ranges::any_of(settings,
                             [&](const Setting& setting) { return setting.key.starts_with(prefix); });
}

/// Without what the options replace as a whole.
Scene base_scene(Scene scene, const Arguments& arguments) {
  if (arguments.has("--time")) scene.sun = SunFromTime{};
  if (arguments.has("--weather")) {
    for (Keyframe& keyframe : scene.keyframes) keyframe.weather.reset();
  }
  if (arguments.has("--moon")) scene.moon.phase.reset();
  if (arguments.has("--look-at")) scene.camera.look = {};
  if (is_word(arguments, "--exposure", "auto")) scene.display.ev100.reset();
  return scene;
}

/// Here the message can name --zone, of which the library knows nothing.
std::string zoned_time(const Scene& scene, const std::string& time, const RealWeather& real) {
  const TimeText text = read_time_text(time, "2026-06-21T21:10+02:00");
  if (!text.time_of_day || text.offset || !scene.zone.empty()) return time;
  if (const auto offset = real.station_offset())
    return format_time(std::chrono::sys_days(text.date) + *text.time_of_day - *offset);
  throw InputError(
      "the time has no zone; end it with Z for UTC or an offset such as +02:00, or add an IANA zone such as "
      "--zone Europe/Zurich");
}

void apply_setting(Scene& scene, const Setting& setting, const RealWeather& real) {
  try {
    const bool is_time = setting.origin.starts_with("--time");
    set_key(scene, setting.key, is_time ? zoned_time(scene, setting.value, real) : setting.value);
  } catch (const InputError& error) {
    throw InputError(formatted("{}: {}{}", setting.origin, error.what(), setting.other_forms));
  }
}

/// A station's weather waits for the time, and is overridden by the options that speak of weather. It
/// returns those.
Settings apply_settings(Scene& scene, const Settings& settings, const RealWeather& real) {
  Settings overrides;
  for (const Setting& setting : settings) {
    const std::string_view table = std::string_view(setting.key).substr(0, setting.key.find_first_of(".["));
    if (real.gives_weather() &&
        (table == "weather" || table == "clouds" || table == "curve" || table == "keyframe")) {
      overrides.push_back(setting);
    } else {
      apply_setting(scene, setting, real);
    }
  }
  return overrides;
}

/// The defaults that follow other keys.
void update_defaults(Scene& scene, const Scene& base, const Arguments& arguments, const Settings& settings) {
  const bool had_default_height = base.place.height_m == default_height_m(base.planet);
  if (scene.place.height_m == base.place.height_m && !sets(settings, "place.height_m") &&
      (had_default_height || arguments.has("--at"))) {
    scene.place.height_m = default_height_m(scene.planet);
  }
  if (scene.camera.size == default_size(base.camera.projection) && !sets(settings, "camera.size")) {
    scene.camera.size = default_size(scene.camera.projection);
  }
}

/// An observer with no place of their own goes to the middle of a map, and one with no height stands on it.
/// The middle of noise is often a cliff, so there they hover above its summit.
void stand_on_terrain(Scene& scene, const Arguments& arguments, const Settings& settings) {
  if (!scene.terrain || (arguments.has("--scene") && !arguments.has("--terrain") && !arguments.has("--at")))
    return;
  const std::optional<Site>& site = scene.terrain->heights.data().site;
  if (site && !arguments.has("--scene") && !sets(settings, "place.l"))
    scene.place = {site->latitude_deg, site->longitude_deg, scene.place.height_m};
  if (scene.place.height_m != default_height_m(scene.planet) || sets(settings, "place.height_m")) return;
  const bool hovers = scene.terrain->heights.empty() && scene.terrain->placement == Placement{};
  scene.place.height_m = kEyeHeightM + (hovers ? ground_height_m(scene) + 1.1 * relief_of(*scene.terrain)
                                               : standing_height_m(scene));
}

void report_notes(const Scene& scene) {
  for (const PlacedModel& placed : scene.models) {
    const auto* model = std::get_if<Model>(&placed.source);
    if (model == nullptr) continue;
    for (const std::string& note : model->data().notes)
      std::cerr << formatted("{}: {}\n", model->data().path, note);
  }
}

void validate_by_origin(const Scene& scene, const Settings& settings) {
  try {
    validate(scene);
  } catch (const KeyError& error) {
    const auto cause = std::ranges::find(settings.rbegin(), settings.rend(), error.key(), &Setting::key);
    if (cause == settings.rend()) throw;
    throw InputError(formatted("{}: {}", cause->origin, error.what()));
  }
}

}  // namespace

OptionGroup place_options() {
  return {"Scene",
          {
              {"--scene", "FILE", "A TOML scene; other options override it"},
              {"--set", "KEY=VALUE", "Any key of a scene file; may be repeated"},
              {"--at", "LAT,LON[,HEIGHT_M]",
               "The observer, as -33.87,151.21 or 33.87S,151.21E (default: Kansas, 2 m)"},
              {"--ground", "M", "Height of the level ground, on a plateau (default 0)"},
              {"--time", "T",
               "ISO 8601 with Z or an offset, a local time with --zone, or now (default 2026-06-21T15:00Z)"},
              {"--zone", "NAME", "An IANA time zone, such as Europe/Zurich"},
              {"--epw", "FILE", "An EnergyPlus weather file: its place, its zone and the weather at --time"},
              {"--model", "FILE", "A glTF or GLB model, to stand in front of the camera"},
              {"--terrain", "FILE|noise", "A PNG or GeoTIFF height map, or mountains from the seed"},
          }};
}

OptionGroup sky_options() {
  return {"Sky",
          {
              {"--sun", "AZ,EL", "Place the sun by hand; azimuth is clockwise from north"},
              {"--sun-ecef", "X,Y,Z", "An Earth-centred direction to a sun that stays put"},
              {"--day", "T", "A stylised day: 0 midnight, 0.25 sunrise, 0.5 noon"},
              {"--moon", "AZ,EL[,PHASE]", "Place the moon by hand; its phase is 0 when new, 1 when full"},
              {"--sky", "MODEL", "physical (default) or gradient"},
              {"--visibility", "KM", "How far one can see on the ground (default: a clear day)"},
              {"--humidity", "0..1", "Relative humidity (default 0.5)"},
              {"--weather", "NAME", "clear (default), fair, broken, overcast, fog, rain or storm"},
              {"--clouds", "0..1", "The share of the ground under cloud"},
              {"--metar", "TEXT", "The weather of an airport's report"},
              {"--quality", "LEVEL", "low, medium or high (default)"},
              {"--seed", "N", "For everything random (default 0)"},
          }};
}

OptionGroup camera_options() {
  return {"Camera",
          {
              {"--look", "AZ,EL", "Where the camera points (default: north, level)"},
              {"--look-at", "LAT,LON[,HEIGHT_M]", "Aim the camera at a place"},
              {"--fov", "DEG", "Vertical field of view (default 60; fisheye 180)"},
              {"--size", "WxH", "In pixels (default 1920x1080; equirect 2048x1024)"},
              {"--projection", "NAME", "perspective (default), orthographic, equirect or fisheye"},
              {"--exposure", "auto|EV100", "For PNG and JPEG; higher is darker (default auto)"},
              {"--tonemap", "NAME", "For PNG and JPEG: agx (default), aces, neutral or raw"},
              {"--grade", "FILE.cube", "For PNG and JPEG: a look, applied after the tone map"},
          }};
}

OptionGroup unlisted_camera_options() { return {"", camera_options().options}; }

SceneOptions::SceneOptions(const Arguments& arguments, bool over_time)
    : SceneOptions(arguments, arguments.has("--scene") ? load_scene(arguments.text("--scene")) : Scene{},
                   over_time) {}

SceneOptions::SceneOptions(const Arguments& arguments, Scene start, bool over_time)
    : arguments_(&arguments), real_(arguments) {
  Scene base = base_scene(std::move(start), arguments);
  if (over_time) base.sun = SunFromTime{};
  real_.stand_at_station(base);
  const Settings settings = settings_of(arguments, base);
  Scene scene = base;
  const Settings overrides = apply_settings(scene, settings, real_);
  update_defaults(scene, base, arguments, settings);
  validate_by_origin(scene, settings);
  stand_on_terrain(scene, arguments, settings);
  report_notes(scene);
  if ((real_.gives_weather() || sets(settings, "weather.")) && !scene.atmosphere.layers.empty()) {
    std::cerr << "The weather has no effect but its clouds, since the scene gives its air layer by layer.\n";
  }
  if (scene.surface != Surface{} && !scene.atmosphere.ground_albedo.empty()) {
    std::cerr << "The surface has no effect, since atmosphere.ground_albedo makes the ground uniform.\n";
  }
  unobserved_ = std::move(scene);
  observe_ = [this, overrides](Scene& observed) {
    real_.observe(observed);
    for (const Setting& setting : overrides) apply_setting(observed, setting, real_);
    validate_by_origin(observed, overrides);
  };
}

Time SceneOptions::time_of(std::string_view option) const {
  if (is_word(*arguments_, option, "now")) return whole_seconds_now();
  try {
    return parse_time(zoned_time(unobserved_, arguments_->text(option), real_), unobserved_.zone);
  } catch (const InputError& error) {
    throw InputError(formatted("{}: {}", origin_of(option, arguments_->text(option)), error.what()));
  }
}

Scene SceneOptions::scene(std::optional<Time> time) const {
  Scene scene = unobserved_;
  scene.time = time.value_or(scene.time);
  if (real_.gives_weather()) observe_(scene);
  return scene;
}

Scene scene_of(const Arguments& arguments) { return apply_keyframes(SceneOptions(arguments).scene()); }

}  // namespace welkin::cli
