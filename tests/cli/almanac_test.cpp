#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>
#include <sstream>

#include "program.hpp"
#include "support/data.hpp"

namespace welkin::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr double kRadPerDeg = std::numbers::pi / 180;

/// By the haversine formula.
double separation_arcsec(const CsvRow& a, const CsvRow& b, const std::string& body) {
  const auto angle = [&](const CsvRow& row, const char* name) {
    return row.number(body + name) * kRadPerDeg;
  };
  const auto haversine = [](double x) { return std::pow(std::sin(x / 2), 2); };
  const double h = haversine(angle(a, "_el_deg") - angle(b, "_el_deg")) +
                   std::cos(angle(a, "_el_deg")) * std::cos(angle(b, "_el_deg")) *
                       haversine(angle(a, "_az_deg") - angle(b, "_az_deg"));
  return 2 * std::asin(std::sqrt(h)) / kRadPerDeg * 3600;
}

double unix_seconds(const std::string& iso) {
  std::chrono::sys_seconds time;
  std::istringstream text(iso);
  text >> std::chrono::parse(iso.ends_with('Z') ? "%FT%TZ" : "%FT%T%Ez", time);
  if (text.fail()) throw std::runtime_error(iso + " is not ISO 8601");
  return static_cast<double>(time.time_since_epoch().count());
}

TEST_F(Cli, AlmanacRefractsOnlyWhenAsked) {
  // Sunrise at Greenwich, from events.csv: the centre is at -50′, and by convention appears 34′ higher.
  const std::string sunrise = "almanac --at 51.4779,-0.0015 --time 2026-03-20T06:02:54Z --json";
  EXPECT_NEAR(json::parse(output(sunrise)).at("sun_el_deg").get<double>() * 60, -50, 0.3);
  EXPECT_NEAR(json::parse(output(sunrise + " --refraction")).at("sun_el_deg").get<double>() * 60, -16, 1.5);
}

TEST_F(Cli, AlmanacTableMeetsTheEphemeris) {
  const std::vector<CsvRow> expected = parse_csv(read_file(source_path("tests/data/ephemeris.csv")));
  std::string input = "utc,lat,lon,height_m\n";
  for (const CsvRow& row : expected) {
    input +=
        row.text("utc") + ',' + row.text("lat") + ',' + row.text("lon") + ',' + row.text("height_m") + '\n';
  }
  write("in.csv", input);
  const std::string table = output("almanac --input in.csv");
  EXPECT_THAT(table, testing::StartsWith(
                         "utc,lat,lon,height_m,sun_az_deg,sun_el_deg,sun_dist_au,moon_az_deg,"
                         "moon_el_deg,moon_dist_km,moon_illum_frac,sun_ecef_x,sun_ecef_y,sun_ecef_z\n"));
  const std::vector<CsvRow> rows = parse_csv(table);
  ASSERT_EQ(rows.size(), expected.size());
  const std::map<std::string, double> tolerances = {{"sun_dist_au", 1e-5},     {"moon_dist_km", 20},
                                                    {"moon_illum_frac", 1e-3}, {"sun_ecef_x", 1e-5},
                                                    {"sun_ecef_y", 1e-5},      {"sun_ecef_z", 1e-5}};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    EXPECT_LT(separation_arcsec(rows[i], expected[i], "sun"), 10) << i;
    EXPECT_LT(separation_arcsec(rows[i], expected[i], "moon"), 10) << i;
    for (const auto& [name, tolerance] : tolerances) {
      EXPECT_NEAR(rows[i].number(name), expected[i].number(name), tolerance) << name << ' ' << i;
    }
  }
}

TEST_F(Cli, AlmanacEventsMeetTheEphemeris) {
  for (const CsvRow& row : parse_csv(read_file(source_path("tests/data/events.csv")))) {
    const std::string arguments = "almanac --json --at " + row.text("lat") + ',' + row.text("lon") +
                                  " --date " + row.text("local_mean_solar_date");
    SCOPED_TRACE(arguments);
    const json day = json::parse(output(arguments));
    EXPECT_EQ(day.at("state"), row.text("state"));
    for (const char* event : {"sunrise", "sunset", "civil_dawn", "civil_dusk", "nautical_dawn",
                              "nautical_dusk", "astro_dawn", "astro_dusk"}) {
      ASSERT_EQ(day.at(event).is_null(), row.text(event).empty()) << event;
      if (row.text(event).empty()) continue;
      EXPECT_NEAR(unix_seconds(day.at(event)), unix_seconds(row.text(event)), 15) << event;
    }
  }
}

TEST_F(Cli, AlmanacGivesOneInstantAsJsonOrText) {
  // The second row of the ephemeris.
  const std::string arguments = "almanac --at -56.0321,54.50304,200 --time 1977-01-05T09:15:58+04:00";
  const json now = json::parse(output(arguments + " --json"));
  EXPECT_EQ(now.at("utc"), "1977-01-05T05:15:58Z");
  EXPECT_NEAR(now.at("sun_az_deg"), 66.40089, 1e-3);
  EXPECT_NEAR(now.at("moon_el_deg"), -40.65647, 3e-3);
  EXPECT_THAT(output(arguments), testing::ContainsRegex("Sun +azimuth +66\\.40.*elevation +41\\.69"));
}

TEST_F(Cli, AlmanacGivesEventsInTheZone) {
  const std::string greenwich = "almanac --at 51.4779,-0.0015 --date 2026-03-20 --zone Europe/Paris";
  const std::string sunrise = json::parse(output(greenwich + " --json")).at("sunrise");
  EXPECT_THAT(sunrise, testing::EndsWith("+01:00"));
  EXPECT_NEAR(unix_seconds(sunrise), unix_seconds("2026-03-20T06:02:54Z"), 15);
  EXPECT_THAT(output(greenwich), HasSubstr(sunrise));
}

TEST_F(Cli, AlmanacGivesMoonriseAndMoonset) {
  // From astronomy-engine 2.1.19.
  const json day = json::parse(output("almanac --at 51.4779,0 --date 2026-03-20 --json"));
  EXPECT_NEAR(unix_seconds(day.at("moonrise")), unix_seconds("2026-03-20T06:16:08Z"), 10);
  EXPECT_NEAR(unix_seconds(day.at("moonset")), unix_seconds("2026-03-20T20:34:45Z"), 10);
  EXPECT_TRUE(json::parse(output("almanac --at -33.87,0 --date 2026-06-21 --json")).at("moonset").is_null());
}

TEST_F(Cli, AlmanacReadsASpreadsheetsFile) {
  write("plain.csv", "utc,lat,lon,height_m\n2026-03-20T12:00Z,51.4779,-0.5,46\n");
  write("sheet.csv",
        "\xEF\xBB\xBFSites\r\nLongitude;Latitude;UTC;Height (m)\r\n-0,5;51,4779;2026-03-20 "
        "12:00;46\r\n;;;\r\n");
  EXPECT_EQ(parse_csv(output("almanac --input sheet.csv")).at(0).text("sun_az_deg"),
            parse_csv(output("almanac --input plain.csv")).at(0).text("sun_az_deg"));
}

TEST_F(Cli, PlacesWorkAsTheyAreTyped) {
  EXPECT_EQ(output("scene --at '35.5N, 139.75E' --look-at '33°30′S 70°45′W, 500 m'"),
            output("scene --at 35.5,139.75 --look-at -33.5,-70.75,500"));
  write("a.csv", "utc;lat;lon;height_m\n2026-01-01T00:00;33,5 S;70°45'00\"W;0\n");
  write("b.csv", "utc,lat,lon,height_m\n2026-01-01T00:00,-33.5,-70.75,0\n");
  EXPECT_EQ(parse_csv(output("almanac --input b.csv")).at(0).text("sun_el_deg"),
            parse_csv(output("almanac --input a.csv | sed 's/\"33,5 S\"/S/'")).at(0).text("sun_el_deg"));
  write("a.csv", "utc,lat,lon,height_m\n2026-01-01T00:00,95N,0,0\n");
  expect_refusal("almanac --input a.csv", {"line 2, column lat", "-90 to 90"});
}

TEST_F(Cli, AlmanacWritesNoRowIfOneIsBad) {
  const std::string good = "utc,lat,lon,height_m\n2026-03-20T12:00,51,0,2\n";
  write("date.csv", good + "2026-02-30T12:00,51,0,2\n");
  expect_refusal("almanac --input date.csv", {"date.csv, line 3, column utc", "February"});
  write("swapped.csv", good + "2026-02-20T12:00,151.21,-33.87,2\n");
  expect_refusal("almanac --input swapped.csv", {"swapped.csv, line 3, column lat", "-90 to 90"});
  expect_refusal("almanac --input missing.csv", {"missing.csv"});
  expect_refusal("almanac --input date.csv --at 1,2", {"--input", "--at"});
  expect_refusal("almanac --date 2026-02-30", {"--date", "February"});
}

TEST_F(Cli, OutputIgnoresTheHostsZone) {
  for (const char* arguments :
       {"almanac --json", "almanac --date 2026-03-29", "almanac --input examples/sites.csv",
        "almanac --time 2026-07-01T12:00 --zone Europe/Zurich"}) {
    const std::string expected = output(arguments);
    for (const char* host : {"TZ=Asia/Kathmandu", "TZ=America/Los_Angeles LC_ALL=de_DE.UTF-8"}) {
      EXPECT_EQ(run(arguments, host).out, expected) << host << ' ' << arguments;
    }
  }
}

TEST_F(Cli, ALocalTimeFollowsItsZonesClocks) {
  const auto utc = [&](const std::string& local) {
    return json::parse(output("almanac --json --zone Europe/Zurich --time " + local)).at("utc");
  };
  EXPECT_EQ(utc("2026-01-15T12:00"), "2026-01-15T11:00:00Z");
  EXPECT_EQ(utc("2026-07-15T12:00"), "2026-07-15T10:00:00Z");
  EXPECT_EQ(utc("2026-10-25T02:30+01:00"), "2026-10-25T01:30:00Z");
}

TEST_F(Cli, AnUnclearTimeSaysHowToSettleIt) {
  expect_refusal("almanac --time 2026-06-21T12:00", {"--time", "no zone", "+02:00", "--zone"});
  expect_refusal("almanac --time 2026-03-29T02:30 --zone Europe/Zurich",
                 {"--time", "skip", "+01:00", "+02:00"});
  expect_refusal("almanac --time 2026-10-25T02:30 --zone Europe/Zurich",
                 {"--time", "twice", "+01:00", "+02:00"});
  expect_refusal("almanac --zone Europe/Zurih", {"--zone", "Europe/Zurih", "IANA"});
}

TEST_F(Cli, NowIsTheClock) {
  const auto clock = [] {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
  };
  const double before = std::floor(clock());
  const double reported = unix_seconds(json::parse(output("almanac --time now --json")).at("utc"));
  EXPECT_GE(reported, before);
  EXPECT_LE(reported, clock());
}

TEST_F(Cli, EveryLatitudeGivesTimesOrAPolarState) {
  for (const int latitude : {-90, -80, -68, -65, 0, 65, 68, 80, 90}) {
    for (const bool june : {true, false}) {
      const json day = json::parse(output("almanac --json --at " + std::to_string(latitude) + ",20 --date " +
                                          (june ? "2026-06-21" : "2026-12-21")));
      const bool crosses = std::abs(latitude) <= 65;
      const char* polar = (latitude > 0) == june ? "polar_day" : "polar_night";
      EXPECT_EQ(day.at("state"), crosses ? "crosses" : polar) << latitude;
      EXPECT_EQ(day.at("sunrise").is_string(), crosses) << latitude;
      EXPECT_EQ(day.at("sunset").is_string(), crosses) << latitude;
    }
  }
}

}  // namespace
}  // namespace welkin::test
