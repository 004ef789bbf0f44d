// From pixels to rays. The twin of src/scene/realtime/lens.hpp.
#import lib/slicing
#import lib/view_mappings

// Pixel (0, 0) has its centre at (0.5, 0.5).
fn plane_point(lens: Lens, pixel: vec2f) -> vec2f {
  return pixel * lens.plane_from_pixel.xy + lens.plane_from_pixel.zw;
}

// In the camera's frame. Its length is the way along the ray for a unit of depth.
fn camera_ray(lens: Lens, point: vec2f) -> vec3f {
  if lens.projection == kPerspective { return vec3f(point, -1); }
  if lens.projection == kOrthographic { return vec3f(0, 0, -1); }
  if lens.projection == kEquirect {
    let level = cos(point.y);
    return vec3f(level * sin(point.x), sin(point.y), -level * cos(point.x));
  }
  let angle = max(length(point), 1e-6);
  return vec3f(point * (sin(angle) / angle), -cos(angle));
}

// False outside a fisheye's circle.
fn in_picture(lens: Lens, point: vec2f) -> bool {
  return lens.projection != kFisheye || dot(point, point) <= lens.fisheye_rad * lens.fisheye_rad;
}

// The solid angle of a pixel. An orthographic one has none, and counts as 1.
fn pixel_solid_angle(lens: Lens, point: vec2f) -> f32 {
  let area = abs(lens.plane_from_pixel.x * lens.plane_from_pixel.y);
  let radius2 = dot(point, point);
  if lens.projection == kPerspective { return area / ((1 + radius2) * sqrt(1 + radius2)); }
  if lens.projection == kOrthographic { return 1; }
  if lens.projection == kEquirect { return area * cos(point.y); }
  let angle = max(sqrt(radius2), 1e-6);
  return area * max(sin(angle) / angle, 1e-3);
}

fn to_air(lens: Lens, v: vec3f) -> vec3f {
  return mat3x3f(lens.air_from_camera[0].xyz, lens.air_from_camera[1].xyz, lens.air_from_camera[2].xyz) * v;
}

// A ray as the view table knows it.
struct Sight {
  measure: f32,  // horizon_measure
  azimuth: f32,  // azimuth_measure
  chord2: f32,   // To the sun.
  z: f32,        // At the eye.
  clearance: f32,
}

// For a unit direction in the air's frame, from the eye.
fn central_sight(lens: Lens, sun: Sunlight, direction: vec3f) -> Sight {
  let level = length(direction.xz);
  let above = above_horizon(lens, direction.y, level);
  let mirrored = direction.y * lens.horizon_cos + level * lens.horizon_sin;
  let off_sun = direction - vec3f(sun.x, sun.y, 0);
  return Sight(horizon_measure(above), azimuth_measure(direction.x, direction.z, level), dot(off_sun, off_sun),
               direction.y * lens.eye_y_km, above.x * mirrored * (-lens.eye_y_km * lens.eye_y_km));
}

// For the ray of an orthographic camera that starts `offset_km` from its middle, in the air's frame.
fn parallel_sight(lens: Lens, sun: Sunlight, offset_km: vec3f) -> Sight {
  let off_axis = offset_km.xz + lens.axis_offset.xy;
  let level = length(off_axis);
  let excess = lens.axis_offset.z + dot(offset_km.xz, off_axis + lens.axis_offset.xy);
  return Sight(excess / max(level + lens.horizon_km, 1e-6), azimuth_measure(off_axis.x, off_axis.y, level),
               sun_chord2(sun, 0, -1, 1), -(offset_km.y + lens.eye_y_km), excess + lens.axis_offset.w);
}

fn decode_depth_km(decode: DepthDecode, depth: f32) -> f32 {
  let t = decode.terms;
  if decode.logarithmic != 0 { return t.x * exp(t.y * depth) + t.z; }
  return (t.x * depth + t.y) / (t.z * depth + t.w);
}

// Where a surface lies in the aerial volume.
struct Reach {
  slice: f32,   // From 0 at the first slice's end to kSlices - 1 at the last's.
  way_km: f32,  // Through the air.
}

// How far the air is carried on past our ground, for a surface that lies under it.
fn buried_km(globe: Globe, entry_km: f32, ground_z: f32) -> f32 {
  const kLowestLandKm = 0.5;
  return kLowestLandKm * globe.radius_km / (max(-ground_z, 1e-3) * (1 + 4e-4 * entry_km * entry_km));
}

fn reach_on(globe: Globe, path: Path, to_ground: bool, distance_km: f32) -> Reach {
  let end_km = select(path.end_km, buried_km(globe, path.entry_km, path.low_z), to_ground);
  let way_km = clamp(distance_km - path.entry_km, 0, end_km - path.start_km);
  let slice = slice_at(slicing_of(globe, path, to_ground), min(path.start_km + way_km, path.end_km));
  return Reach(slice_blend(slice), way_km);
}

fn reach_of(globe: Globe, sight: Sight, distance_km: f32) -> Reach {
  let to_ground = sight.measure < 0;
  // Most surfaces lie below the horizon of an eye within the air, where a third of the terms vanish.
  if to_ground && sight.clearance + sight.z * sight.z < globe.top_rho2 {
    let low_z = max(sight.z, -sqrt(max(-sight.clearance, 0)));
    return reach_on(globe, Path(0, sight.z - low_z, 0, low_z), true, distance_km);
  }
  return reach_on(globe, path_through(globe, sight.z, sight.clearance, to_ground), to_ground, distance_km);
}
