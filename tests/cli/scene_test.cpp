#include <regex>

#include "program.hpp"
#include "support/data.hpp"
#include "support/images.hpp"

namespace welkin::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(Cli, NegativeNumbersWorkAsTyped) {
  EXPECT_THAT(
      output("scene --at -33.87,151.21 --look -30,-10 --exposure -3"),
      testing::AllOf(HasSubstr("latitude_deg = -33.87\nlongitude_deg = 151.21\nheight_m = 2\n"),
                     HasSubstr("azimuth_deg = -30\nelevation_deg = -10\n"), HasSubstr("ev100 = -3\n")));
}

TEST_F(Cli, OptionsOverrideTheFileAndSetOverridesThem) {
  write("a.toml",
        "version = 1\nsun.day = 0.3\ndisplay.ev100 = 9\n[weather]\nvisibility_km = 5\nhumidity = 0.9\n");
  const std::string scene = output(
      "scene --set weather.humidity=0.2 --humidity 0.7 --visibility 8 --exposure auto --time "
      "2026-01-01T00:00Z "
      "--set weather.ozone_du=350 --scene a.toml");
  EXPECT_EQ(scene,
            "version = 1\ntime = 2026-01-01T00:00:00Z\n\n[weather]\nvisibility_km = 8\nhumidity = "
            "0.2\nozone_du = 350\n");
}

TEST_F(Cli, AMetarGivesTheWeatherAndOptionsOverrideIt) {
  EXPECT_THAT(output("scene --visibility 7 --metar 'LSZH 211550Z 3000 BR OVC010 10/10 Q1002'"),
              testing::AllOf(HasSubstr("visibility_km = 7\nhumidity = 1\n"),
                             HasSubstr("[weather.stratus]\ncover = 1\nbase_m = 304.8\n")));
  expect_refusal("scene --metar 'LSZH 211550Z 3000 OCV010'", {"--metar", "group 4", "OCV010"});
  expect_refusal("scene --metar CAVOK --weather fog", {"--metar", "--weather"});
}

TEST_F(Cli, AWeatherFileGivesThePlaceTheZoneAndTheHour) {
  const std::string row = "1999,6,21,12,0,?,15,5,50,89875,0,0,300,500,700,100,0,0,0,0,200,4,0,0,33,77777\n";
  write("a.epw", "LOCATION,Town,-,IND,Test,0,18.5,73.9,5.5,560\n" + row);
  write("b.epw", "LOCATION,Town,-,USA,Test,0,39.7,-105,-7,1600\n" + row);
  EXPECT_THAT(output("scene --epw a.epw --time 2026-06-21T11:30"),
              testing::AllOf(HasSubstr("time = 2026-06-21T06:00:00Z"), HasSubstr("visibility_km = 33\n"),
                             HasSubstr("latitude_deg = 18.5\nlongitude_deg = 73.9\nheight_m = 562\n")));
  EXPECT_THAT(output("scene --epw b.epw --time 2026-06-21T11:30"), HasSubstr("T11:30:00-07:00"));
  EXPECT_THAT(output("scene --epw b.epw --time 2026-06-21T12:30 --zone America/Denver --at 40,-105"),
              testing::AllOf(HasSubstr("latitude_deg = 40\n"), HasSubstr("visibility_km = 33\n")));
  expect_refusal("scene --epw b.epw --time 2026-06-21T12:30", {"--epw", "b.epw", "06-21 12:00-13:00"});
}

TEST_F(Cli, AGradeChangesPicturesButNotLight) {
  write("white.cube", "LUT_1D_SIZE 2\n1 1 1\n1 1 1\n");
  write("short.cube", "LUT_3D_SIZE 2\n0 0 0\n");
  const auto rendered = [&](const std::string& name, const std::string& options) {
    output("render --sky gradient --backend cpu --size 8x8 -o " + name + options);
    return read_file(path(name));
  };
  EXPECT_NE(rendered("a.png", ""), rendered("b.png", " --grade white.cube"));
  EXPECT_EQ(rendered("a.pfm", ""), rendered("b.pfm", " --grade white.cube"));
  expect_refusal("render --grade short.cube -o c.png", {"--grade", "short.cube, line 2", "calls for 8"});
}

TEST_F(Cli, TheObserverStandsOnRaisedGround) {
  EXPECT_THAT(output("scene --at 46,7 --ground 2000"), HasSubstr("height_m = 2002\n"));
  expect_refusal("scene --at 46,7,100 --ground 2000", {"--at", "under the ground"});
}

TEST_F(Cli, ChoicesAreReadInAnyCase) {
  EXPECT_EQ(output("scene --quality LOW --size 64X48 --set 'weather.aerosol.preset=Desert dust'"),
            output("scene --quality low --size 64x48 --set weather.aerosol.preset=desert_dust"));
}

TEST_F(Cli, EveryExampleSceneLoadsAndSurvivesBeingPrinted) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(path("examples"))) {
    if (entry.path().extension() != ".toml") continue;
    const std::string printed = output("scene --scene examples/" + entry.path().filename().string());
    write("printed.toml", printed);
    EXPECT_EQ(output("scene --scene printed.toml"), printed) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST_F(Cli, ImpossibleAirIsRefusedByName) {
  const std::string hazy = read_file(source_path("tests/data/hazy.toml"));
  const auto expect_fault = [&](const char* good, const char* bad, const std::vector<std::string>& words) {
    write("air.toml", std::regex_replace(hazy, std::regex(good), bad));
    expect_refusal("scene --scene air.toml", words);
  };
  expect_fault("0.09375", "-0.09375", {"air.toml, line 23", "scattering_per_km", "'aerosol'", "from 0"});
  expect_fault("0.000085", "-0.000085", {"air.toml, line 30", "absorption_per_km", "'ozone'"});
  expect_fault("0.0331, ", "", {"air.toml, line 17", "scattering_per_km", "2 values", "wavelengths_nm"});
  expect_fault("1, 1, 1", "1, 1, 1, 1", {"air.toml, line 11", "solar_irradiance", "4 values"});
  for (const char* g : {"stein = 1", "stein = -1", "stein = 1.2", "stein = nan"}) {
    expect_fault("stein = 0.7", g, {"air.toml, line 25", "henyey_greenstein", "above -1 and below 1"});
  }
  expect_refusal("scene --set weather.aerosol.optical_depth=-0.1", {"--set", "optical_depth"});
  expect_refusal("scene --set 'weather.aerosol.phase.two_lobe={g1=1,g2=0,weight=1}'", {"two_lobe.g1"});
}

TEST_F(Cli, WeatherSaysWhenLayersOverruleIt) {
  fetch("hazy.toml");
  EXPECT_THAT(run("scene --scene hazy.toml --visibility 5").err, HasSubstr("no effect"));
  EXPECT_THAT(run("scene --visibility 5").err, Not(HasSubstr("no effect")));
}

TEST_F(Cli, TheManualListsTodaysKeys) {
  EXPECT_TRUE(output("scene --keys") == read_file(source_path("docs/scene-keys.md")))
      << "Run: build/bin/welkin scene --keys > docs/scene-keys.md";
}

TEST_F(Cli, PathsMayHaveSpacesAndAnyScript) {
  std::filesystem::create_directory(path("空の 写真"));
  write("空の 写真/тёплый вид.cube", "LUT_1D_SIZE 2\n1 0 0\n1 0 0\n");
  write("空の 写真/مشهد 1.toml", "version = 1\nsky = 'gradient'\ndisplay.grade = 'тёплый вид.cube'\n");
  output("render --scene '空の 写真/مشهد 1.toml' --backend cpu --size 2x2 -o '空の 写真/été 1.png'");
  EXPECT_THAT(read_png(path("空の 写真/été 1.png")).rgb,
              testing::ElementsAre(255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0));
}

}  // namespace
}  // namespace welkin::test
