#include "welkin/scene_file.hpp"

#include <gmock/gmock.h>

#include "scene/keys.hpp"
#include "support/data.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace welkin {
namespace {

using test::refusal;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using namespace std::chrono_literals;

constexpr Time kDusk = std::chrono::sys_days{2026y / 6 / 21} + 19h + 10min;

Scene hazy() { return load_scene(test::source_path("tests/data/hazy.toml")); }

/// `body` starts on line 2.
Scene parsed(const std::string& body) { return parse_scene("version = 1\n" + body, "a.toml"); }

std::string fault_of(const std::string& body) {
  return refusal([&] { return parsed(body); });
}

TEST(SceneFile, ReadsLayers) {
  const Scene scene = hazy();
  EXPECT_EQ(scene.planet.radius_km, 6360);
  EXPECT_FALSE(scene.atmosphere.night_glow);
  EXPECT_THAT(scene.atmosphere.wavelengths_nm, ElementsAre(440, 550, 680));
  const Layer air = {.name = "air", .scattering_per_km = {0.0331, 0.013558, 0.005802}};
  const Layer aerosol = {.name = "aerosol",
                         .density = ExponentialDensity{.scale_height_km = 1.2},
                         .scattering_per_km = {0.09375, 0.075, 0.06066176},
                         .absorption_per_km = {0.01041667, 0.008333333, 0.006740196},
                         .phase = HenyeyGreensteinPhase{{0.7}}};
  const Layer ozone = {.name = "ozone",
                       .density = TentDensity{10, 25, 40},
                       .absorption_per_km = {0.000085, 0.001881, 0.00065}};
  EXPECT_THAT(scene.atmosphere.layers, ElementsAre(air, aerosol, ozone));
}

TEST(SceneFile, ReadsThePublishedAir) {
  const auto path = test::outside_data("data/measured-sky/paper.toml");
  if (!path) GTEST_SKIP() << "WELKIN_TEST_DATA does not hold the measured sky";
  const Scene scene = load_scene(*path);
  EXPECT_EQ(scene.atmosphere.wavelengths_nm.size(), 40);
  EXPECT_EQ(scene.atmosphere.layers.at(1).phase, Phase(CornetteShanksPhase{{0.7}}));
  EXPECT_EQ(parse_scene(format_scene(scene)), scene);
}

TEST(SceneFile, ReadsEveryFormOfATime) {
  for (const char* body :
       {"time = 2026-06-21T21:10:00+02:00", "time = 2026-06-21T19:10Z", "time = '2026-06-21T21:10+02:00'",
        "time = 2026-06-21 21:10:00\nzone = 'Europe/Zurich'"}) {
    EXPECT_EQ(parsed(body).time, kDusk) << body;
  }
}

TEST(SceneFile, ReadsAFileFromWindows) {
  EXPECT_EQ(
      parse_scene("\xEF\xBB\xBFversion = 1\r\n[weather]\r\nhumidity = 0.9\r\n[style]\r\n").weather.humidity,
      0.9);
}

TEST(SceneFile, ReadsWhatPeopleTypeOrNamesTheSlip) {
  EXPECT_EQ(parse_scene("Version = 1\n[WEATHER]\nHumidity = 0.9").weather.humidity, 0.9);
  EXPECT_THAT(fault_of("seed = 1\nSeed = 2"), HasSubstr("seed is there twice"));
  EXPECT_THAT(fault_of("weather.humidity = 0,5"), HasSubstr("decimal point"));
  for (const char* pasted : {"seed =\u00A01", "sky = “gradient”", "place.latitude_deg = 35°"})
    EXPECT_THAT(fault_of(pasted), HasSubstr("line 2: a curly quote, no-break space, °"));
}

TEST(SceneFile, ReadsCoordinatesAsText) {
  const Place place = parsed("place = {latitude_deg = '33.5 S', longitude_deg = \"70°45'W\"}").place;
  EXPECT_EQ(place, (Place{-33.5, -70.75}));
  EXPECT_THAT(fault_of("place.latitude_deg = '70W'"),
              HasSubstr("line 2: place.latitude_deg is the text '70W'; a latitude is N or S"));
}

TEST(SceneFile, ReadsAModelOnceHoweverOftenItIsNamed) {
  const std::string entry = "[[model]]\nfile = 'good-binary'\n";
  const Scene scene =
      parse_scene("version = 1\n" + entry + entry, "", test::source_path("tests/fuzz/corpus/gltf"));
  EXPECT_EQ(&std::get<Model>(scene.models[0].source).data(), &std::get<Model>(scene.models[1].source).data());
}

TEST(SceneFile, PutsTheObserverOnRaisedGround) {
  EXPECT_EQ(parsed("planet.ground_m = 1500").place.height_m, 1502);
  EXPECT_EQ(parsed("planet.ground_m = -400").place.height_m, 2);
}

TEST(SceneFile, NamesTheLineAndTheKeyOfAFault) {
  const std::string layer = "[[atmosphere.layer]]\ndensity.scale_height_km = 1\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"[weather]\nvisiblity_km = 3",
       "line 3: weather.visiblity_km is not a key; did you mean weather.visibility_km?"},
      {"visibility = 3", "line 2: visibility is not a key; did you mean weather.visibility_km?"},
      {"[place]\nseed = 3", "line 3: place.seed is not a key; did you mean seed, outside that table?"},
      {"[wether]", "line 2: wether is not a key; did you mean weather."},
      {"place = [46, 7]", "line 2: place is a table"},
      {"[atmosphere.layer]\nname = 'air'", "line 3: atmosphere.layer is a list of tables; head each with [["},
      {"weather.humidity = '0.5'",
       "line 2: weather.humidity is the text '0.5'; it must be a number from 0 to 1"},
      {"weather.humidity = nan", "line 2: weather.humidity is nan"},
      {"weather.humidity = 0,5", "line 2: this is not valid TOML"},
      {"quality = 'best'", "line 2: quality is 'best'; it must be low, medium or high"},
      {"time = 2026-06-21T21:10:00", "line 2: time '2026-06-21T21:10:00' has no zone"},
      {"\nzone = 'Zurich'", "line 3: zone is an unknown time zone 'Zurich'; did you mean Europe/Zurich?"},
      {"[place]\nlatitude_deg = 46", "line 3: place.longitude_deg is missing"},
      {"[sun]\nday = 0.3\nelevation_deg = 4", "line 4: sun.elevation_deg cannot be given with sun.day"},
      {layer + "[[atmosphere.layer]]\nname = 'x'",
       "line 5: atmosphere.layer[1].density.scale_height_km is missing"},
      {layer + "scattering_per_km = -0.1", "line 4: atmosphere.layer[0].scattering_per_km holds -0.1"},
      {layer + "absorption_per_km = [1, 2]", "line 4: atmosphere.layer[0].absorption_per_km has 2 values"},
      {layer + "phase = { henyey_greenstein = 1 }",
       "line 4: atmosphere.layer[0].phase.henyey_greenstein holds 1"},
      {layer + "phase = { cornette_shanks = -1 }",
       "line 4: atmosphere.layer[0].phase.cornette_shanks holds -1"},
      {layer + "phase.henyey_greenstein = []",
       "line 4: atmosphere.layer[0].phase.henyey_greenstein is a list of 0"},
      {layer + "phase.two_lobe.g1 = 0.5", "line 4: atmosphere.layer[0].phase.two_lobe.g2 is missing"},
      {"[[curve]]\nkey = 'style.sun_size'\nat = [0, 1]\nvalues = [1]",
       "line 5: curve[0].values has 1 entries"},
  };
  for (const auto& [body, message] : cases) EXPECT_THAT(fault_of(body), StartsWith("a.toml, " + message));
}

TEST(SceneFile, NeedsVersionOne) {
  EXPECT_THAT(refusal([] { return parse_scene(""); }), HasSubstr("version is missing"));
  EXPECT_THAT(refusal([] { return parse_scene("clouds = 1\nversion = 2"); }),
              HasSubstr("line 2: version must be 1"));
}

TEST(SceneFile, RefusesWhatIsPastItsLimits) {
  std::string deep_key = "a";
  for (int i = 0; i < 100'000; ++i) deep_key += ".a";
  EXPECT_THAT(fault_of(deep_key + " = 1"), HasSubstr("at most 16 dotted parts"));
  EXPECT_THAT(fault_of("x = {a = '''\n''', " + deep_key + " = 1}"),
              HasSubstr("line 3: a key may have at most 16"));
  std::string keys;
  for (int i = 0; i < 50'000; ++i) keys += "[[a.b]]\nc.d = [1.5]\n";
  EXPECT_THAT(fault_of(keys), HasSubstr("line 100001: all keys together may have at most 200000"));
  EXPECT_THAT(fault_of("a = " + std::string(100'000, '[')), HasSubstr("nested value depth"));
  std::string layers;
  for (int i = 0; i < 9; ++i) layers += "[[atmosphere.layer]]\n";
  EXPECT_THAT(fault_of(layers), HasSubstr("atmosphere.layer has 9 entries; at most 8"));
}

TEST(SceneFile, WritesNoDefaults) { EXPECT_EQ(format_scene({}), "version = 1\n"); }

TEST(SceneFile, SurvivesARoundTrip) {
  Scene scene = hazy();
  scene.place.latitude_deg = 1.0 / 3;
  scene.time = kDusk + 250ms;
  scene.zone = "Asia/Kathmandu";
  scene.sun = Bearing{};
  scene.seed = (std::uint64_t{1} << 53U) - 1;
  scene.camera = {.projection = Projection::kFisheye, .look = Place{}, .size = {3, 4}};
  scene.weather.aerosol = {.preset = AerosolPreset::kSmoke,
                           .phase = TwoLobePhase{{0.8}, {-0.1, 0, 0.1}, {1}}};
  scene.atmosphere.layers[0].name = "a \"quoted\"\nname \\ é";
  scene.atmosphere.layers[0].absorption_per_km = {1e-300};
  TabulatedPhase table;
  for (int angle = 0; angle <= 180; ++angle) {
    table.angles_deg.push_back(angle);
    table.values.push_back(1e12 / (angle + 1));
  }
  scene.atmosphere.layers[2].phase = table;
  scene.curves = {{.key = "style.sun_tint", .at = {0, 9}, .values = {{1, 0, 0}, {1, 1, 1}}},
                  {.key = "style.sun_size", .over = CurveAxis::kTimeOfDay, .at = {0.5}, .values = {{2}}}};
  const test::ScratchFolder folder;
  save_scene(folder / "a.toml", scene);
  EXPECT_EQ(load_scene(folder / "a.toml"), scene) << format_scene(scene);
}

TEST(SceneFile, KeepsEveryNumberColourAndFlag) {
  for (const KeyRef& ref : keys_of(hazy())) {
    Scene scene = hazy();
    const double high = std::min(ref.key->range.high, 0.625);
    const double value = std::max(ref.key->range.low, high);
    if (ref.key->type == KeyType::kNumber) ref.set(scene, value);
    if (ref.key->type == KeyType::kColor) ref.set(scene, Numbers{value, 0, value});
    if (ref.key->type == KeyType::kFlag) ref.set(scene, ref.get(scene) != KeyValue(true));
    EXPECT_EQ(parse_scene(format_scene(scene)), scene) << ref.name();
  }
}

TEST(SetKey, TakesValuesWithOrWithoutMarkup) {
  Scene scene;
  set_key(scene, "zone", "Europe/Zurich");
  set_key(scene, "time", "2026-06-21 21:10");
  set_key(scene, "quality", "\"low\"");
  set_key(scene, " weather.humidity ", " .25");
  set_key(scene, "style.sun_tint", "1, 0.5,0");
  set_key(scene, "style.sky_tint", "[0, 1, 2]");
  set_key(scene, "camera.size", "640x480");
  set_key(scene, "show.ground", "false");
  set_key(scene, "weather.aerosol.phase", "{ cornette_shanks = 0.6 }");
  const Scene expected = {.time = kDusk,
                          .zone = "Europe/Zurich",
                          .weather = {.humidity = 0.25, .aerosol = {.phase = CornetteShanksPhase{{0.6}}}},
                          .camera = {.size = {640, 480}},
                          .style = {.sun_tint = {1, 0.5, 0}, .sky_tint = {0, 1, 2}},
                          .show = {.ground = false},
                          .quality = Quality::kLow};
  EXPECT_EQ(scene, expected);
}

TEST(SetKey, ReachesLayersByNumberAndName) {
  Scene scene = hazy();
  set_key(scene, "atmosphere.layer.aerosol.scattering_per_km", "0.5");
  set_key(scene, "atmosphere.layer[3].name", "ash");
  EXPECT_THAT(scene.atmosphere.layers.at(1).scattering_per_km, ElementsAre(0.5));
  EXPECT_EQ(scene.atmosphere.layers.at(3).name, "ash");
  EXPECT_THAT(refusal([&] { set_key(scene, "atmosphere.layer.dust.name", "x"); }),
              AllOf(HasSubstr("names no layer"), HasSubstr("'ozone'")));
  set_key(scene, "atmosphere.layer", "[]");
  EXPECT_TRUE(scene.atmosphere.layers.empty());
}

TEST(SetKey, OverridesACurve) {
  Scene scene;
  set_key(scene, "curve[0]", "{ key = 'style.sun_size', at = [0, 10], values = [3, 1] }");
  EXPECT_THAT(scene.curves, ElementsAre(Curve{.key = "style.sun_size", .at = {0, 10}, .values = {{3}, {1}}}));
  set_key(scene, "style.sun_size", "2");
  EXPECT_EQ(scene, Scene{.style = {.sun_size = 2}});
}

TEST(SetKey, LeavesTheSceneWholeAfterARefusal) {
  Scene scene;
  EXPECT_THAT(refusal([&] { set_key(scene, "atmosphere.layer[0].scattering_per_km", "-1"); }),
              HasSubstr("holds -1"));
  EXPECT_THAT(refusal([&] { set_key(scene, "weather.humidity", "wet"); }), HasSubstr("from 0 to 1"));
  EXPECT_THAT(refusal([&] { set_key(scene, "weather.humidity", "0.1\nseed = 2"); }),
              HasSubstr("from 0 to 1"));
  EXPECT_EQ(scene, Scene{});
}

}  // namespace
}  // namespace welkin
