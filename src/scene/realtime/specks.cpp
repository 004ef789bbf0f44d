#include "scene/realtime/specks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <glm/gtc/type_precision.hpp>
#include <utility>

#include "scene/realtime/lens.hpp"
#include "scene/realtime/refraction.hpp"
#include "scene/realtime/refraction_setup.hpp"

namespace welkin::realtime {
namespace {

Triple<double> triple_of(const glm::dvec3& v) { return {v.x, v.y, v.z}; }

/// The inverse of camera_ray. There is none behind a perspective camera.
std::optional<Pair<double>> plane_point_of(const Lens& lens, const glm::dvec3& d) {
  if (lens.projection == kEquirect) return Pair<double>{atan2(d.x, -d.z), atan2(d.y, std::hypot(d.x, d.z))};
  if (lens.projection == kFisheye) {
    const double sine = max(std::hypot(d.x, d.y), 1e-12);
    const double spread = atan2(sine, -d.z) / sine;
    return Pair<double>{d.x * spread, d.y * spread};
  }
  if (d.z > -1e-6) return std::nullopt;
  return Pair<double>{d.x / -d.z, d.y / -d.z};
}

double corner_rad(const View& view) {
  if (view.projection == Projection::kOrthographic) return 0;
  if (view.projection == Projection::kEquirect) return kPi;
  if (view.projection == Projection::kFisheye) return view.half_extent.y;
  return std::atan(glm::length(glm::abs(view.centre) + glm::abs(view.half_extent)));
}

/// Calls `visit(speck, first, last)` with the pixels that each touches, where there are any.
template <class Visit>
void for_each_placed(const Lens& lens, std::span<const Speck> specks, const Visit& visit) {
  const glm::dvec2 size = {lens.width, lens.height};
  const auto place = [&](Speck speck, double shift) {
    speck.pixel.x += shift;
    // A sample may lie half a pixel from its pixel's centre.
    const glm::dvec2 low = glm::max(speck.pixel - speck.half_width - 0.5, 0.0);
    const glm::dvec2 high = glm::min(speck.pixel + speck.half_width + 0.5, size - 0.5);
    if (low.x <= high.x && low.y <= high.y) visit(speck, glm::ivec2(low), glm::ivec2(high));
  };
  for (Speck speck : specks) {
    if (lens.projection == kEquirect) {
      // There is no row beyond a pole to take a share.
      speck.half_width = min(speck.half_width, min(size.x, size.y) / 2);
      speck.pixel.y = clamp(speck.pixel.y, speck.half_width, size.y - speck.half_width);
      place(speck, speck.pixel.x < size.x / 2 ? size.x : -size.x);
    }
    place(speck, 0);
  }
}

/// Sizes are powers of two, and no run of SIMD lanes lies in two tiles.
struct TileGrid {
  glm::ivec2 shift;
  glm::ivec2 first, last;  ///< Pixels.
};

std::optional<TileGrid> grid_for(const Lens& lens, std::span<const Speck> specks, std::optional<int> side) {
  const glm::ivec2 size(lens.width, lens.height);
  if (side) return TileGrid{glm::ivec2(std::countr_zero(static_cast<unsigned>(*side))), {0, 0}, size - 1};
  glm::ivec2 first = size;
  glm::ivec2 last(0);
  double count = 0;
  for_each_placed(lens, specks, [&](const Speck&, const glm::ivec2& low, const glm::ivec2& high) {
    first = glm::min(first, low);
    last = glm::max(last, high);
    ++count;
  });
  if (count == 0) return std::nullopt;
  const bool crowded = 200 * count > (last.x - first.x + 1.0) * (last.y - first.y + 1);
  return TileGrid{crowded ? glm::ivec2(4, 2) : glm::ivec2(5, 5), first, last};
}

}  // namespace

Projector::Projector(const Frame& frame, const ViewSetup& view)
    : lens_(view.composite.lens),
      air_from_camera_(view.air_from_local * frame.view.local_from_camera),
      refraction_(lens_.projection == kOrthographic ? Refraction{} : refraction_of(frame)),
      reach_rad_(corner_rad(frame.view) + 2 * refraction_.level_rad) {
  refraction_.up = to_float4(glm::normalize(glm::inverse(air_from_camera_)[1]));
}

double Projector::pixel_rad(const std::optional<glm::dvec3>& direction) const {
  if (lens_.projection == kOrthographic) return 0;
  const auto plane =
      direction && lens_.projection == kPerspective ? plane_point_of(lens_, *direction) : std::nullopt;
  if (plane) return max(sqrt(pixel_solid_angle(lens_, *plane)), 1e-9);
  return max(abs(lens_.plane_from_pixel.x), abs(lens_.plane_from_pixel.y));
}

double Projector::lowest_rad() const {
  // The air's frame stretches angles by the planet's flattening.
  constexpr double kStretchRad = 0.005;
  if (lens_.projection == kOrthographic) return -kPi / 2;
  return max(asin(clamp(lens_.horizon_sin, -1, 0)) - 2 * refraction_.level_rad - kStretchRad, -kPi / 2);
}

bool Projector::may_show(const glm::dvec3& centre, double radius_rad) const {
  const double reach = radius_rad + 3 * pixel_rad();
  return std::acos(clamp(-centre.z, -1, 1)) <= reach_rad_ + reach &&
         asin(clamp(dot(triple_of(centre), xyz<double>(refraction_.up)), -1, 1)) + reach >= lowest_rad();
}

Projector::Lifted Projector::lifted(const glm::dvec3& direction) const {
  const glm::dvec3 in_air = glm::normalize(air_from_camera_ * direction);
  const Lift lift = lift_of(refraction_, in_air.y, sqrt(square(in_air.x) + square(in_air.z)));
  const Triple<double> seen = raised(triple_of(direction), xyz<double>(refraction_.up), lift.angle_rad);
  return {{seen.x, seen.y, seen.z}, lift.flattening};
}

glm::dvec3 Projector::apparent(const glm::dvec3& direction) const {
  return glm::normalize(air_from_camera_ * lifted(direction).direction);
}

std::optional<Speck> Projector::speck(const glm::dvec3& direction, const glm::dvec3& flux) const {
  const Lifted seen = lifted(direction);
  const auto plane = plane_point_of(lens_, seen.direction);
  const double measure =
      central_sight(lens_, {}, triple_of(glm::normalize(air_from_camera_ * seen.direction))).measure;
  if (!plane || measure < 0) return std::nullopt;
  const Float4& map = lens_.plane_from_pixel;
  return Speck{.pixel = {(plane->x - map.z) / map.x, (plane->y - map.w) / map.y},
               .measure = measure,
               .flux = flux * seen.flattening};
}

std::vector<Speck> merged(std::vector<Speck> specks) {
  // There are hundreds in a few dozen cells, whose sums take the places of the first specks. A small grid
  // that wraps round remembers the last cell seen at each of its places.
  constexpr int kSide = 16;
  std::array<std::array<std::ptrdiff_t, kSide>, kSide> last_seen{};
  std::vector<glm::i64vec2> cells;
  cells.reserve(specks.size());
  for (Speck& each : specks) {
    const Speck speck = std::exchange(each, {});
    const glm::i64vec2 cell = glm::floor(speck.pixel - 0.5);
    std::ptrdiff_t& number = last_seen[cell.y & (kSide - 1)][cell.x & (kSide - 1)];  // From 1.
    if (number == 0 || cells[number - 1] != cell) {
      number = (number == 0 ? cells.end() : std::ranges::find(cells, cell)) - cells.begin() + 1;
      if (number > std::ssize(cells)) cells.push_back(cell);
    }
    Speck& sum = specks[number - 1];
    const double weight = luminance(to_rgb(speck.flux));
    sum.pixel += speck.pixel * weight;
    sum.measure += speck.measure * weight;
    sum.flux += speck.flux;
  }
  specks.resize(cells.size());
  std::erase_if(specks, [](const Speck& sum) { return luminance(to_rgb(sum.flux)) <= 0; });
  for (Speck& sum : specks) {
    const double weight = luminance(to_rgb(sum.flux));
    sum = {sum.pixel / weight, kLeastSpotHalfWidth, sum.measure / weight, sum.flux};
  }
  return specks;
}

TiledSpecks tiled(const Lens& lens, std::span<const Speck> specks, std::optional<int> side) {
  const std::optional<TileGrid> grid = grid_for(lens, specks, side);
  if (!grid) return {};
  const glm::ivec2 shift = grid->shift;
  const glm::ivec2 origin = grid->first >> shift;
  const glm::ivec2 count = (grid->last >> shift) - origin + 1;
  const std::size_t first_speck = static_cast<std::size_t>(count.x) * count.y / kSpeckFloats + 1;
  std::vector<float> floats;
  floats.reserve(kSpeckFloats * (first_speck + 4 * specks.size()));
  floats.resize(kSpeckFloats * first_speck);
  for_each_placed(lens, specks, [&](const Speck& speck, const glm::ivec2& low, const glm::ivec2& high) {
    const glm::ivec2 from = (low >> shift) - origin;
    const glm::ivec2 to = (high >> shift) - origin;
    const glm::vec4 place(speck.pixel, speck.half_width, speck.measure);
    const glm::vec3 flux = speck.flux;
    for (int y = from.y; y <= to.y; ++y) {
      for (int x = from.x; x <= to.x; ++x) {
        const std::size_t number = floats.size() / kSpeckFloats;
        const float next = std::exchange(floats[1 + y * count.x + x], static_cast<float>(number));
        floats.insert(floats.end(), {place.x, place.y, place.z, next, flux.r, flux.g, flux.b, place.w});
      }
    }
  });
  return {{to_float4(Vec3{1.0 / (1 << shift.x), 1.0 / (1 << shift.y), -1.0 * origin.x}, -origin.y), count.x,
           count.y},
          std::move(floats)};
}

}  // namespace welkin::realtime
