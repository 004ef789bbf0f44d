#include "gpu/table_window.hpp"

#include <algorithm>

#include "scene/realtime/lens.hpp"

namespace welkin::gpu {
namespace {

/// Grows to hold what it is shown.
struct Bounds {
  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }

  double low = HUGE_VAL;
  double high = -HUGE_VAL;
};

/// Unit directions in the air's frame, in order round the picture and a pixel outside it.
using Corners = std::array<glm::dvec3, 4>;

Corners corners_of(const realtime::Lens& lens) {
  const auto corner = [&](double x, double y) {
    const Triple<double> ray = to_air(lens, camera_ray(lens, plane_point(lens, x, y)));
    return glm::normalize(glm::dvec3(ray.x, ray.y, ray.z));
  };
  return {corner(-1, -1), corner(lens.width + 1, -1), corner(lens.width + 1, lens.height + 1),
          corner(-1, lens.height + 1)};
}

/// Of azimuth_measure, from a light towards `turn`. An edge is a great circle, along which the azimuth runs
/// one way, so the measure turns only where an edge crosses the light's vertical plane.
Bounds azimuths_of(const Corners& corners, const glm::dvec2& turn) {
  const auto heading = [&](const glm::dvec3& d) {
    return glm::dvec2(d.x * turn.x + d.z * turn.y, d.z * turn.x - d.x * turn.y);
  };
  Bounds bounds;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec2 from = heading(corners[i]);
    const glm::dvec2 to = heading(corners[(i + 1) % corners.size()]);
    bounds.add(realtime::azimuth_measure(from.x, from.y, glm::length(from)));
    if (from.y * to.y <= 0) bounds.add(from.x * abs(to.y) + to.x * abs(from.y) > 0 ? 0 : 1);
  }
  return bounds;
}

/// Of the sine of the elevation.
Bounds sines_of(const Corners& corners) {
  Bounds bounds;
  Bounds normals;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec3& from = corners[i];
    const glm::dvec3& to = corners[(i + 1) % corners.size()];
    const glm::dvec3 normal = glm::normalize(glm::cross(from, to));
    bounds.add(from.y);
    normals.add(normal.y);
    const double climb = glm::cross(normal, from).y;
    if (climb * glm::cross(normal, to).y < 0)
      bounds.add(std::copysign(std::hypot(normal.x, normal.z), climb));
  }
  // The vertical lies on one side of every edge, so the picture holds the zenith or the nadir.
  if (normals.low * normals.high >= 0) bounds.add((corners[0] + corners[2]).y > 0 ? 1 : -1);
  return bounds;
}

/// The entries round those of two taps, with one more at either end in case the GPU rounds another way.
struct Span {
  Span(double first_tap, double last_tap, int least, int end)
      : first(std::max(static_cast<int>(first_tap) - 1, least)),
        count(std::min(static_cast<int>(last_tap) + 3, end) - first) {}

  int first;
  int count;
};

}  // namespace

TableWindow whole_window(const realtime::ViewTable& table) {
  return {.sky_rows = row_count(table), .rows = row_count(table), .columns = table.columns};
}

std::optional<TableWindow> probes_window(const realtime::ViewSetup& setup, std::span<const Float4> in_air) {
  if (in_air.empty() || setup.sun.pictured != 0 || table_count(setup) > 1) return std::nullopt;
  const realtime::ViewTable& table = setup.rows.table;
  Bounds taps;
  for (const Float4& direction : in_air) {
    const float measure = central_sight(setup.composite.lens, setup.sun, xyz<float>(direction)).measure;
    taps.add(row_taps(table, measure).first);
    // A ray on the horizon may read either side of it.
    if (abs(measure) <= 1e-5F || taps.high - taps.low + 4 > row_count(table) / 4.0) return std::nullopt;
  }
  const Span rows(taps.low, taps.high, 0, row_count(table));
  return TableWindow{
      .first_sky_row = rows.first, .sky_rows = rows.count, .rows = rows.count, .columns = table.columns};
}

std::optional<TableWindow> camera_window(const realtime::ViewSetup& setup) {
  const realtime::Lens& lens = setup.composite.lens;
  if (lens.projection != realtime::kPerspective || setup.sun.pictured != 0) return std::nullopt;
  const realtime::ViewTable& table = setup.rows.table;
  const Corners corners = corners_of(lens);

  const Bounds sines = sines_of(corners);
  const auto measure_of = [&](double sine) {
    return realtime::horizon_measure(above_horizon(lens, sine, sqrt(max(1 - sine * sine, 0))));
  };
  constexpr double kRounding = 1e-5;
  const double lowest = measure_of(sines.low) - kRounding;
  const double highest = measure_of(sines.high) + kRounding;
  const auto row_of = [&](double measure) { return row_taps(table, measure).first; };
  const Span sky(row_of(max(lowest, 0)), row_of(max(highest, 0)), 0, table.sky_rows);
  const Span ground(row_of(min(highest, -1e-30)), row_of(min(lowest, -1e-30)), table.sky_rows,
                    row_count(table));
  TableWindow window = {
      .first_sky_row = sky.first, .sky_rows = highest < 0 ? 0 : sky.count, .first_ground_row = ground.first};
  window.rows = window.sky_rows + (lowest < 0 ? ground.count : 0);

  const auto columns_of = [&](const glm::dvec2& turn) {
    const Bounds azimuths = azimuths_of(corners, turn);
    return Span(column_taps(table, azimuths.low).first, column_taps(table, azimuths.high).first, 0,
                table.columns);
  };
  const Span first = columns_of({1, 0});
  const Span second = setup.second.role == realtime::kSecondLight
                          ? columns_of({setup.second.turn_cos, setup.second.turn_sin})
                          : first;
  window.columns = (std::max(first.count, second.count) + kGroupColumns - 1) / kGroupColumns * kGroupColumns;
  window.first_column = std::min(first.first, table.columns - window.columns);
  window.second_first_column = std::min(second.first, table.columns - window.columns);
  return window;
}

}  // namespace welkin::gpu
