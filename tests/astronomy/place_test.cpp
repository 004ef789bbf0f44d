#include "welkin/place.hpp"

#include <gmock/gmock.h>

#include "astronomy/place_text.hpp"
#include "core/math.hpp"
#include "support/errors.hpp"

namespace welkin {
namespace {

TEST(Place, LiesOnTheAxesOfWgs84) {
  EXPECT_NEAR(ecef_of({0, 0, 0}).x, 6378137, 1e-6);
  EXPECT_NEAR(ecef_of({0, 90, 100}).y, 6378237, 1e-6);
  EXPECT_NEAR(ecef_of({-90, 0, 0}).z, -6356752.3142, 1e-4);
}

TEST(Place, SurvivesTheRoundTripThroughEcef) {
  for (const Ellipsoid shape : {Ellipsoid{}, Ellipsoid{3389500, 3389500}, Ellipsoid{60268e3, 54364e3}}) {
    for (const double latitude_deg : {-90.0, -45.0, 0.0, 12.3, 89.999, 90.0}) {
      for (const double height_m : {-11e3, 0.0, 400e3, 400e6}) {
        const Place back = place_of(ecef_of({latitude_deg, -123, height_m}, shape), shape);
        EXPECT_NEAR(back.latitude_deg, latitude_deg, 1e-11);
        EXPECT_NEAR(back.longitude_deg, -123, 1e-11);
        EXPECT_NEAR(back.height_m, height_m, 1e-6);
      }
    }
  }
}

TEST(Place, AxesPointTheWayThatCoordinatesGrow) {
  const Place place{46.56, 7.96, 2000};
  const LocalAxes axes = local_axes(place);
  const auto miss = [&](const Vec3& axis, const Place& moved) {
    return glm::distance(to_glm(axis), glm::normalize(to_glm(ecef_of(moved)) - to_glm(ecef_of(place))));
  };
  EXPECT_LT(miss(axes.east, {46.56, 7.96001, 2000}), 1e-6);
  EXPECT_LT(miss(axes.up, {46.56, 7.96, 2001}), 1e-6);
  EXPECT_LT(miss(axes.south, {46.55999, 7.96, 2000}), 1e-6);
}

TEST(Place, LocalPointsAndDirectionsGoToEcefAndBack) {
  // On the equator at 90° east, up is +Y, east -X and north +Z.
  const Place origin{0, 90, 100};
  const auto miss = [](const Vec3& a, const Vec3& b) { return glm::distance(to_glm(a), to_glm(b)); };
  EXPECT_LT(miss(ecef_point_of({1, 2, 3}, origin), {-1, 6378137 + 102, -3}), 1e-8);
  EXPECT_LT(miss(local_point_of({-1, 6378137 + 102, -3}, origin), {1, 2, 3}), 1e-8);
  EXPECT_LT(miss(ecef_direction_of({1, 2, 3}, origin), {-1, 2, -3}), 1e-14);
  EXPECT_LT(miss(local_direction_of({0, 0, 2}, {30, 17}), {0, 1, -std::sqrt(3)}), 1e-14);
}

TEST(PlaceText, IsReadAsMapsAndPeopleWriteIt) {
  // 35.68 is 35° 40′ 48″, and 139.69 is 139° 41′ 24″.
  for (const char* text :
       {"35.68,139.69", " +35.68 139.69 ", "3.568e1,139.69", "35.68N, 139.69E", "35.68n139.69e",
        "35.68° N 139.69° E", "N35.68,E139.69", "139.69E 35.68N", "35.68 North / 139.69 East",
        "35,68; 139,69", "35,68N, 139,69E", "35°40′48″N 139°41′24″E", "35°40'48\", 139°41'24\"",
        "35º 40’ 48’’ N, 139º 41’ 24” E", "35:40:48,139:41:24", "35 40 48 N 139 41 24 E",
        "N 35 40.8 E 139 41.4", "35 deg 40' 48.00\" N, 139 deg 41' 24.00\" E", "35d40'48N\u00A0139d41'24E"}) {
    const PlaceText place = read_place_text(text);
    EXPECT_NEAR(place.latitude_deg, 35.68, 1e-12) << text;
    EXPECT_NEAR(place.longitude_deg, 139.69, 1e-12) << text;
    EXPECT_EQ(place.height_m, "") << text;
  }
  for (const char* text :
       {"0.5S,78.25W,2850", "\u22120.5, -78.25, 2850 m", "-0:30; -78°15'; 2850", "0 30 S 78 15 W, 2850m"}) {
    const PlaceText place = read_place_text(text);
    EXPECT_EQ(place.latitude_deg, -0.5) << text;
    EXPECT_EQ(place.longitude_deg, -78.25) << text;
    EXPECT_EQ(place.height_m, "2850") << text;
  }
}

TEST(PlaceText, IsNotGuessedAt) {
  const auto fault = [](const char* text) { return test::refusal([&] { return read_place_text(text); }); };
  for (const char* text : {"", "46", "46,56,7,96", "46,56 7,96", "46,56 7", "46 7,96", "35 40 48",
                           "35N,139E,2,000", "1,2,", "nan,0", "35:,139"})
    EXPECT_THAT(fault(text), testing::HasSubstr("LAT,LON")) << text;
  EXPECT_THAT(fault("-33.87S,151E"), testing::HasSubstr("both a minus sign"));
  EXPECT_THAT(fault("35N,39S"), testing::HasSubstr("one latitude"));
  EXPECT_THAT(fault("35°68'N,139E"), testing::HasSubstr("below 60"));
  EXPECT_THAT(fault("35.5°30'N,139E"), testing::HasSubstr("whole number"));
}

}  // namespace
}  // namespace welkin
