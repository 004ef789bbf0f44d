// The clouds of a picture. A texel stands for a square of its pixels.
#import clouds/trace

#single @bind var host_depth: texture_2d<f32>;
#multisampled @bind var host_depth: texture_multisampled_2d<f32>;

fn ray_through(pixel: vec2f) -> CloudRay {
  let lens = cloud_view.lens;
  let point = plane_point(lens, pixel + cloud_view.origin.xy);
  var eye = cloud_view.eye.xyz;
  if lens.projection == kOrthographic { eye += to_air(lens, vec3f(point * 1e-3, 0)); }
  return cloud_ray(eye, normalize(to_air(lens, camera_ray(lens, point))));
}

// Texels take the nearest and the farthest surface of their square by turns, so that thin things find their like.
fn surface_km(texel: vec2u, pixel: vec2f) -> f32 {
  if cloud_view.surfaces == 0 { return 2 * kSpaceKm; }
  let lens = cloud_view.lens;
  let per_depth = length(to_air(lens, camera_ray(lens, plane_point(lens, pixel + cloud_view.origin.xy))));
  let side = u32(cloud_view.side);
  var range_km = vec2f(2 * kSpaceKm, 0);
  for (var i = 0u; i < side * side; i++) {
    let depth = textureLoad(host_depth, min(texel * side + vec2u(i % side, i / side), textureDimensions(host_depth) - 1), 0).x;
    let distance_km = select(decode_depth_km(cloud_view.depth, depth) * per_depth, 2 * kSpaceKm, depth == cloud_view.depth.sky);
    range_km = vec2f(min(range_km.x, distance_km), max(range_km.y, distance_km));
  }
  return range_km[(texel.x + texel.y) % 2];
}

// From the bottom up, so that the longest rays, near the horizon, do not start last.
@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let size = textureDimensions(cloud_light_out);
  if any(thread.xy >= size) { return; }
  let id = vec2u(thread.x, size.y - 1 - thread.y);
  let pixel = (vec2f(id) + 0.5) * f32(cloud_view.side);
  let end_km = surface_km(id, pixel);
  let viewing = viewing_of(ray_through(pixel), end_km, jitter_at(id, cloud_view.round));
  var mean = kNothingGathered;
  for (var i = 0; i < cloud_view.rays; i++) {
    let round = cloud_view.round + i;
    let offset = (fract(f32(round) * vec2f(0.7548777, 0.5698403) + 0.5) - 0.5) * cloud_view.spread;
    let ray = ray_through(pixel + offset);
    var aside = viewing;
    if meets_ground(ray) == meets_ground(viewing.ray) { aside = turned_to(viewing, ray, end_km); }
    aside.jitter = fract(viewing.jitter + vec2f(1, 3) * f32(i) / f32(cloud_view.rays));
    mean = blend_gathered(mean, gather(aside), 1 / f32(i + 1));
  }
  store_clouds(id, viewing, mean, end_km < kSpaceKm);
}
