// The picture of passes/composite.wgsl for what games mostly have: a perspective camera, one sample, half floats
// and no clouds. Such a pass waits on its chain of branches and loads more than on its sums, so here that is short.
#import bindings/tabled_pixel

@bind var host_color: texture_2d<f32>;
@bind var host_depth: texture_2d<f32>;
@bind var output: texture_storage_2d<rgba16float, write>;

// A load outside the texture does no harm, so it need not wait for a test.
fn depth_at(texel: vec2u) -> f32 {
  return select(textureLoad(host_depth, texel, 0).x, view.composite.depth.sky, view.tile.surfaces == 0);
}

fn pixel_of(texel: vec2u) -> vec2f {
  return vec2f(texel) + vec2f(view.tile.first_x, view.tile.first_y);
}

fn tile_size() -> vec2u {
  return vec2u(vec2i(view.tile.width, view.tile.height));
}

const kNoSurface = vec4f(0, 0, 0, 1);

fn veiled(surface: vec4f, veil: Veil, largest: f32) -> vec4f {
  return vec4f(clamp(mix(veil.radiance, surface.rgb, veil.through), vec3f(0), vec3f(largest)), surface.a);
}

fn store_veiled(texel: vec2u, surface: vec4f, veil: Veil) {
  let color = veiled(surface, veil, view.composite.scale.w);
  if all(texel < tile_size()) { textureStore(output, texel, color); }
}
