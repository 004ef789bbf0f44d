// The usual picture, from one ray for each two by two pixels where that does not show. Edges, disks, stars, the
// horizon and the ground keep a ray for each pixel.
#import bindings/usual_pixel

// The sky changes quickly within so many pixels of the horizon, and twice as many of the sun or moon.
const kQuickPixels = 64.0;
const kMostDistanceRatio = 1.03;
// Haze thins by about a percent in this height.
const kWidestPixelKm = 0.015;

fn is_far_from(disk: Disk, direction: vec3f, margin_rad: f32) -> bool {
  return disk.bounds.w <= 0 || distance(direction, disk.bounds.xyz) > sqrt(disk.bounds.w) + margin_rad;
}

fn is_even(pixel: vec2f, depths: vec4f) -> bool {
  let lens = view.composite.lens;
  let direction = normalize(to_air(lens, vec3f(plane_point(lens, pixel), -1)));
  let margin_rad = kQuickPixels * abs(lens.plane_from_pixel.y);
  if distance(direction, vec3f(view.sun.x, view.sun.y, 0)) < 2 * margin_rad { return false; }
  let empty = depths == vec4f(view.composite.depth.sky);
  if !any(empty) {
    let ends = vec2f(decode_depth_km(view.composite.depth, min(min(depths.x, depths.y), min(depths.z, depths.w))),
                     decode_depth_km(view.composite.depth, max(max(depths.x, depths.y), max(depths.z, depths.w))));
    return all(ends < kMostDistanceRatio * ends.yx) && ends.x * abs(lens.plane_from_pixel.y) < kWidestPixelKm;
  }
  return all(empty) && above_horizon(lens, direction.y, length(direction.xz)).x > margin_rad && first_speck(pixel) == 0 &&
         is_far_from(view.heavens.sun.disk, direction, margin_rad) &&
         (!with_night || is_far_from(view.heavens.moon.disk, direction, 2 * margin_rad));
}

fn veil_of(pixel: vec2f, depth: f32) -> Veil {
  let aim = aim_at(pixel);
  if depth == view.composite.depth.sky { return Veil(sky_color(aim, kNoClouds), vec3f(0)); }
  return veil_at(aim, distance_at_km(aim, depth));
}

fn store_pixel(texel: vec2u, depth: f32, veil: Veil) {
  var surface = kNoSurface;
  if depth != view.composite.depth.sky { surface = textureLoad(host_color, texel, 0); }
  store_veiled(texel, surface, veil);
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  is_usual = true;
  let first = 2 * id.xy;
  var depths = vec4f(depth_at(first), depth_at(first + vec2u(1, 0)), depth_at(first + vec2u(0, 1)), depth_at(first + 1));
  let middle = pixel_of(first) + 0.5;
  let even = is_even(middle, depths);
  if even { depths.x = 0.5 * (depths.x + depths.w); }
  for (var i = 0u; i < 4; i++) {
    let texel = first + vec2u(i & 1, i >> 1);
    let veil = veil_of(select(pixel_of(texel), middle, even), depths.x);
    store_pixel(texel, depths.x, veil);
    if even {
      store_pixel(first + vec2u(1, 0), depths.x, veil);
      store_pixel(first + vec2u(0, 1), depths.x, veil);
      store_pixel(first + 1, depths.x, veil);
      break;
    }
    depths = depths.yzwx;
  }
}
