#pragma once

// From pixels to rays. The twin of shaders/lib/lens.wgsl.

#include "scene/realtime/slicing.hpp"
#include "scene/realtime/view_mappings.hpp"

namespace welkin::realtime {

/// A halo or a rainbow could fall between two rays that are further apart, so no pixels are blended there.
inline constexpr float kWidestBlendRad = 0.025F;

/// Pixel (0, 0) has its centre at (0.5, 0.5).
template <class R>
WELKIN_FORMULA Pair<R> plane_point(const Lens& lens, const R& x, const R& y) {
  return {x * lens.plane_from_pixel.x + lens.plane_from_pixel.z,
          y * lens.plane_from_pixel.y + lens.plane_from_pixel.w};
}

/// In the camera's frame. Its length is the way along the ray for a unit of depth.
template <class R>
WELKIN_FORMULA Triple<R> camera_ray(const Lens& lens, const Pair<R>& point) {
  if (lens.projection == kPerspective) return {point.x, point.y, -1};
  if (lens.projection == kOrthographic) return {0, 0, -1};
  if (lens.projection == kEquirect) {
    const R level = cos(point.y);
    return {level * sin(point.x), sin(point.y), -level * cos(point.x)};
  }
  const R angle = max(sqrt(point.x * point.x + point.y * point.y), 1e-6F);
  const R spread = sin(angle) / angle;
  return {point.x * spread, point.y * spread, -cos(angle)};
}

/// The solid angle of a pixel. An orthographic one has none, and counts as 1.
template <class R>
WELKIN_FORMULA R pixel_solid_angle(const Lens& lens, const Pair<R>& point) {
  const float area = abs(lens.plane_from_pixel.x * lens.plane_from_pixel.y);
  const R radius2 = point.x * point.x + point.y * point.y;
  if (lens.projection == kPerspective) return area / ((1 + radius2) * sqrt(1 + radius2));
  if (lens.projection == kOrthographic) return 1;
  if (lens.projection == kEquirect) return area * cos(point.y);
  const R angle = max(sqrt(radius2), 1e-6F);
  return area * max(sin(angle) / angle, 1e-3F);
}

template <class R>
WELKIN_FORMULA Triple<R> to_air(const Lens& lens, const Triple<R>& v) {
  return xyz<R>(lens.air_from_camera[0]) * v.x + xyz<R>(lens.air_from_camera[1]) * v.y +
         xyz<R>(lens.air_from_camera[2]) * v.z;
}

/// A ray as the view table knows it.
template <class R>
struct Sight {
  R measure;  ///< horizon_measure
  R azimuth;  ///< azimuth_measure
  R chord2;   ///< To the sun.
  R z;        ///< At the eye.
  R clearance;
};

/// For a unit direction in the air's frame, from the eye.
template <class R>
WELKIN_FORMULA Sight<R> central_sight(const Lens& lens, const Sunlight& sun, const Triple<R>& direction) {
  const R level = sqrt(direction.x * direction.x + direction.z * direction.z);
  const Pair<R> above = above_horizon(lens, direction.y, level);
  const R mirrored = direction.y * lens.horizon_cos + level * lens.horizon_sin;
  const Triple<R> off_sun = direction - Triple<R>{sun.x, sun.y, 0};
  return {horizon_measure(above), azimuth_measure(direction.x, direction.z, level), dot(off_sun, off_sun),
          direction.y * lens.eye_y_km, above.x * mirrored * (-lens.eye_y_km * lens.eye_y_km)};
}

/// For the ray of an orthographic camera that starts `offset_km` from its middle, in the air's frame.
template <class R>
WELKIN_FORMULA Sight<R> parallel_sight(const Lens& lens, const Sunlight& sun, const Triple<R>& offset_km) {
  const R x = offset_km.x + lens.axis_offset.x;
  const R z = offset_km.z + lens.axis_offset.y;
  const R level = sqrt(x * x + z * z);
  const R excess =
      lens.axis_offset.z + offset_km.x * (x + lens.axis_offset.x) + offset_km.z * (z + lens.axis_offset.y);
  return {excess / max(level + lens.horizon_km, 1e-6F), azimuth_measure(x, z, level),
          sun_chord2(sun, 0, -1, 1.0F), -(offset_km.y + lens.eye_y_km), excess + lens.axis_offset.w};
}

template <class R>
WELKIN_FORMULA R decode_depth_km(const DepthDecode& decode, const R& depth) {
  const Float4& t = decode.terms;
  if (decode.logarithmic != 0) return t.x * exp(t.y * depth) + t.z;
  return (t.x * depth + t.y) / (t.z * depth + t.w);
}

/// Where a surface lies in the aerial volume.
template <class R>
struct Reach {
  R slice;   ///< From 0 at the first slice's end to kSlices - 1 at the last's.
  R way_km;  ///< Through the air.
};

/// How far the air is carried on past our ground, for a surface that lies under it. From within the air that
/// is down to the lowest land, which keeps the haze on the foot of a distant wall smooth. From far above it
/// is nothing, or a coarse globe would show its facets. `ground_z` is the ray's z where it meets the ground.
template <class R>
WELKIN_FORMULA R buried_km(const Globe& globe, const R& entry_km, const R& ground_z) {
  constexpr float kLowestLandKm = 0.5F;
  return kLowestLandKm * globe.radius_km / (max(-ground_z, 1e-3F) * (1 + 4e-4F * entry_km * entry_km));
}

template <class R, class Mask>
WELKIN_FORMULA Reach<R> reach_on(const Globe& globe, const Path<R>& path, const Slicing<R>& slicing,
                                 const Mask& to_ground, const R& distance_km) {
  const R end_km = select(path.end_km, buried_km(globe, path.entry_km, path.low_z), to_ground);
  const R way_km = clamp(distance_km - path.entry_km, 0, end_km - path.start_km);
  const R slice = slice_at(slicing, min(path.start_km + way_km, path.end_km));
  return {slice_blend(slice), way_km};
}

template <class R>
WELKIN_FORMULA Reach<R> reach_of(const Globe& globe, const Sight<R>& sight, const R& distance_km) {
  const auto to_ground = sight.measure < 0;
  const Path<R> path = path_through(globe, sight.z, sight.clearance, to_ground);
  return reach_on(globe, path, slicing_of(globe, path, to_ground), to_ground, distance_km);
}

}  // namespace welkin::realtime
