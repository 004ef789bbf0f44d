// The almanac, the Earth's frames and exposure: all that needs no GPU.

#include "welkin/almanac.hpp"

#include <cmath>
#include <memory>

#include "bridge.hpp"
#include "welkin/display.hpp"
#include "welkin/error.hpp"
#include "welkin/exposure.hpp"

namespace welkin::web {
namespace {

Place place_from(const val& given) {
  if (!is_given(given)) throw InputError("the place must have a latitude_deg and a longitude_deg");
  Place place = {number_of(given["latitude_deg"]), number_of(given["longitude_deg"])};
  if (is_given(given["height_m"])) place.height_m = number_of(given["height_m"]);
  validate(place);
  return place;
}

Time time_from(const val& given) {
  if (given.isString()) return parse_time(given.as<std::string>());
  const double ms = given.instanceof(val::global("Date")) ? given.call<double>("getTime") : std::nan("");
  if (std::isnan(ms))
    throw InputError("the time must be a valid Date, or text such as 2026-06-21T20:45+02:00");
  return Time(std::chrono::milliseconds(std::llround(ms)));
}

template <class Position>
val position_of(const Position& body) {
  return object({{"bearing", to_js(body.bearing)},
                 {"direction", to_js(body.direction)},
                 {"direction_ecef", to_js(body.direction_ecef)}});
}

val sun_at(const val& place, const val& time) {
  const SunPosition sun = sun_position(place_from(place), time_from(time));
  val result = position_of(sun);
  result.set("distance_au", sun.distance_au);
  return result;
}

val moon_at(const val& place, const val& time) {
  const MoonPosition moon = moon_position(place_from(place), time_from(time));
  val result = position_of(moon);
  result.set("distance_km", moon.distance_km);
  result.set("lit_fraction", moon.lit_fraction);
  return result;
}

double sundial_at(const val& place, const val& time) {
  return apparent_solar_time(place_from(place), time_from(time));
}

val crossings_of(const Crossings& crossings) {
  val result = val::object();
  if (crossings.up) result.set("up", to_js(*crossings.up));
  if (crossings.down) result.set("down", to_js(*crossings.down));
  return result;
}

val events_on(const val& where, const val& day, const val& zone) {
  constexpr std::array<std::string_view, 3> kDaylights = {"crosses", "polar_day", "polar_night"};
  const Place place = place_from(where);
  const Date date = parse_date(text_of(day));
  const DayEvents events =
      day_events(place, is_given(zone) ? zone_day(date, text_of(zone)) : mean_solar_day(place, date));
  return object({{"daylight", to_js(kDaylights.at(static_cast<std::size_t>(events.daylight)))},
                 {"sun", crossings_of(events.sun)},
                 {"civil", crossings_of(events.civil)},
                 {"nautical", crossings_of(events.nautical)},
                 {"astronomical", crossings_of(events.astronomical)},
                 {"moon", crossings_of(events.moon)}});
}

val read_time(const val& text, const val& zone) {
  return to_js(parse_time(text_of(text), is_given(zone) ? text_of(zone) : ""));
}

val ecef_at(const val& place) { return to_js(ecef_of(place_from(place))); }

val place_at(const val& ecef_m) {
  const Place place = place_of(vector_of(ecef_m, "ecef_m"));
  return object({{"latitude_deg", place.latitude_deg},
                 {"longitude_deg", place.longitude_deg},
                 {"height_m", place.height_m}});
}

val axes_at(const val& place) {
  const LocalAxes axes = local_axes(place_from(place));
  return object({{"east", to_js(axes.east)}, {"up", to_js(axes.up)}, {"south", to_js(axes.south)}});
}

template <Vec3 (*convert)(const Vec3&, const Place&, const Ellipsoid&)>
val moved_point(const val& point, const val& origin) {
  return to_js(convert(vector_of(point, "the point"), place_from(origin), {}));
}

template <Vec3 (*convert)(const Vec3&, const Place&)>
val turned_direction(const val& direction, const val& origin) {
  return to_js(convert(vector_of(direction, "the direction"), place_from(origin)));
}

double ev100_under(double sun_elevation_deg, double moon_elevation_deg, double moon_lit_fraction) {
  return estimate_ev100(sun_elevation_deg, moon_elevation_deg, moon_lit_fraction);
}

std::shared_ptr<ExposureAdaptation> make_adaptation(const val& given) {
  AdaptationOptions options;
  const auto take = [&](const char* name, double& option) {
    if (is_given(given[name])) option = number_of(given[name]);
  };
  take("to_light_s", options.to_light_s);
  take("to_dark_s", options.to_dark_s);
  take("top_speed_ev_per_s", options.top_speed_ev_per_s);
  return std::make_shared<ExposureAdaptation>(options);
}

double adapt(ExposureAdaptation& adaptation, double target_ev100, double elapsed_s) {
  return adaptation.update(target_ev100, elapsed_s);
}

EMSCRIPTEN_BINDINGS(almanac) {
  offer<sun_at>("sunPosition");
  offer<moon_at>("moonPosition");
  offer<sundial_at>("apparentSolarTime");
  offer<events_on>("dayEvents");
  offer<read_time>("parseTime");
  offer<ecef_at>("ecefOf");
  offer<place_at>("placeOf");
  offer<axes_at>("localAxes");
  offer<moved_point<local_point_of>>("localPointOf");
  offer<moved_point<ecef_point_of>>("ecefPointOf");
  offer<turned_direction<local_direction_of>>("localDirectionOf");
  offer<turned_direction<ecef_direction_of>>("ecefDirectionOf");
  offer<exposure_of>("exposureOf");
  offer<ev100_under>("estimateEv100");
  emscripten::class_<ExposureAdaptation>("Adaptation")
      .smart_ptr<std::shared_ptr<ExposureAdaptation>>("SharedAdaptation")
      .function("reset", &ExposureAdaptation::reset);
  offer<make_adaptation>("makeAdaptation");
  offer<adapt>("adapt");
}

}  // namespace
}  // namespace welkin::web
