// The backdrop as the air dims it, at knots some pixels apart, with 1 for its white. The twin of
// src/cpu/backdrop-inl.hpp.
#import bindings/charts
#import bindings/seen

@bind var backdrop_knots_out: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(backdrop_knots_out)) { return; }
  let lens = view.composite.lens;
  let pixel = vec2f(id.xy) * f32(view.knots.spacing) + 0.5;
  let direction = normalize(to_air(lens, camera_ray(lens, plane_point(lens, pixel))));
  let measure = central_sight(lens, view.sun, direction).measure;
  // No pixel of the sky reads a knot that is far under the horizon.
  if measure < -2 * f32(view.knots.spacing) * abs(lens.plane_from_pixel.y) { return; }
  textureStore(backdrop_knots_out, id.xy, vec4f(backdrop_color(direction) * seen_at(pixel, max(measure, 0)), 0));
}
