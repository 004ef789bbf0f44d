#include "almanac_positions.hpp"

#include <nlohmann/json.hpp>

#include "astronomy/place_text.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/table.hpp"
#include "scene/keys.hpp"
#include "scene/realtime/refraction_setup.hpp"
#include "welkin/almanac.hpp"
#include "welkin/error.hpp"

namespace welkin::cli {
namespace {

std::pair<SunPosition, MoonPosition> positions_of(const Place& place, Time time, bool refract) {
  std::pair both = {sun_position(place, time), moon_position(place, time)};
  if (!refract) return both;
  const Frame frame = resolve({.place = place, .sun = Bearing{}});
  for (Bearing* bearing : {&both.first.bearing, &both.second.bearing})
    bearing->elevation_deg = realtime::refracted_elevation_deg(frame, bearing->elevation_deg);
  return both;
}

/// Reads the cells of a column within the range of a scene's key.
auto cell_reader(const Table& table, std::string_view column, std::string_view key,
                 std::optional<Coordinate> coordinate = {}) {
  return [&table, coordinate, index = table.column(column),
          range = find_key({}, key).key->range](std::size_t row) {
    const std::string_view cell = table.text(row, index);
    if (!coordinate || cell.empty() || read_csv_number(cell))
      return table.number(row, index, range.low, range.high);
    try {
      const double degrees = read_coordinate(cell, *coordinate);
      if (degrees >= range.low && degrees <= range.high) return degrees;
      throw InputError(formatted("it must be from {} to {}", range.low, range.high));
    } catch (const InputError& error) {
      throw InputError(formatted("{}: {}: {}", table.where(row, index), quote(cell), error.what()));
    }
  };
}

}  // namespace

PositionValues position_values(const Place& place, Time time, bool refract) {
  const auto [sun, moon] = positions_of(place, time, refract);
  return {sun.bearing.azimuth_deg,    sun.bearing.elevation_deg, sun.distance_au,   moon.bearing.azimuth_deg,
          moon.bearing.elevation_deg, moon.distance_km,          moon.lit_fraction, sun.direction_ecef.x,
          sun.direction_ecef.y,       sun.direction_ecef.z};
}

std::string positions_text(const Scene& scene, bool refract) {
  const auto [sun, moon] = positions_of(scene.place, scene.time, refract);
  return formatted(
      "{} at latitude {}°, longitude {}°, height {} m\n"
      "Sun   azimuth {:8.4f}°  elevation {:8.4f}°  {:.6f} AU\n"
      "Moon  azimuth {:8.4f}°  elevation {:8.4f}°  {:.0f} km  {:.1f}% lit\n",
      format_time(scene.time, scene.zone), scene.place.latitude_deg, scene.place.longitude_deg,
      scene.place.height_m, sun.bearing.azimuth_deg, sun.bearing.elevation_deg, sun.distance_au,
      moon.bearing.azimuth_deg, moon.bearing.elevation_deg, moon.distance_km, 100 * moon.lit_fraction);
}

std::string positions_json(const Scene& scene, bool refract) {
  nlohmann::ordered_json json = {{"utc", format_time(scene.time)},
                                 {"lat", scene.place.latitude_deg},
                                 {"lon", scene.place.longitude_deg},
                                 {"height_m", scene.place.height_m}};
  const PositionValues values = position_values(scene.place, scene.time, refract);
  for (std::size_t i = 0; i < values.size(); ++i) json[kPositionNames.at(i)] = values.at(i);
  return json.dump(2) + '\n';
}

void write_position_table(std::ostream& out, const std::string& path, bool refract) {
  const Table table = Table::read(path, {{.name = "utc"},
                                         {.name = "lat", .alias = "latitude"},
                                         {.name = "lon", .alias = "longitude"},
                                         {.name = "height_m"}});
  const std::size_t utc = table.column("utc");
  const auto latitude_deg = cell_reader(table, "lat", "place.latitude_deg", Coordinate::kLatitude);
  const auto longitude_deg = cell_reader(table, "lon", "place.longitude_deg", Coordinate::kLongitude);
  const auto height_m = cell_reader(table, "height_m", "place.height_m");
  const auto values_in = [&](std::size_t row) {
    const Place place = {latitude_deg(row), longitude_deg(row), height_m(row)};
    try {
      return position_values(place, parse_time(table.text(row, utc), "UTC"), refract);
    } catch (const InputError& error) {
      throw InputError(formatted("{}: {}", table.where(row, utc), error.what()));
    }
  };

  std::vector<NumberColumn> columns(kPositionNames.size());
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i].name = kPositionNames.at(i);
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    const PositionValues values = values_in(row);
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i].values.push_back(values.at(i));
  }
  table.write(out, columns);
}

}  // namespace welkin::cli
