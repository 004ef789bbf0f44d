// Reads half-float copies of the view's tables through a sampler, which is faster than blending their entries
// and as exact as a half-float output. view_sky writes them.
#import bindings/bilinear
#import bindings/sky

@bind var sky_texture: texture_2d<f32>;     // [row][column]
@bind var aerial_texture: texture_3d<f32>;  // [row][slice][column]
@bind var root_texture: texture_2d<f32>;  // [row][slice]

fn filtered_radiance(texel: vec4f, place: Place) -> vec3f {
  let per_scale = select(view.filtered.scales.z, view.filtered.scales.w, place.first_row != 0);
  return texel.rgb * place.scale * (lobe_factor(texel.a, place.haze_phase) * per_scale);
}

fn filtered_sky(place: Place) -> vec3f {
  let texel = textureSampleLevel(sky_texture, bilinear, place.point, 0);
  return max(filtered_radiance(texel, place), vec3f(0));
}

fn filtered_haze(place: Place, slice: f32) -> Haze {
  let point = vec3f(place.point.x, (slice + 0.5) / f32(kSlices), place.point.y);
  return Haze(filtered_radiance(textureSampleLevel(aerial_texture, bilinear, point, 0), place),
              textureSampleLevel(root_texture, bilinear, point.yz, 0));
}
