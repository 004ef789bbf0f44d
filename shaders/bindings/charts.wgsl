// The pictures of the moon and the backdrop. The pass that imports this declares `view`.
#import bindings/bilinear
#import lib/disk

// Each repeats a column at either side.
@bind var moon_texture: texture_2d<f32>;
@bind var backdrop_texture: texture_2d<f32>;

fn chart_color(chart: texture_2d<f32>, direction: vec3f) -> vec3f {
  let point = chart_point(direction);
  let width = f32(textureDimensions(chart).x);
  return textureSampleLevel(chart, bilinear, vec2f((point.x * (width - 2) + 1) / width, point.y), 0).rgb;
}

// For a direction in the air's frame, with 1 for its white.
fn backdrop_color(direction: vec3f) -> vec3f {
  return chart_color(backdrop_texture, transform(view.heavens.backdrop_from_air, direction));
}
