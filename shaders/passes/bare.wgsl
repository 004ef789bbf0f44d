// The reads and writes of the last pass with none of its work, which benchmarks time as its floor.
@bind var<uniform> view: ViewPass;
@bind var host_color: texture_2d<f32>;
@bind var host_depth: texture_2d<f32>;
@bind var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(output)) { return; }
  var color = vec4f(1);
  if view.tile.surfaces != 0 && textureLoad(host_depth, id.xy, 0).x != view.composite.depth.sky {
    color = textureLoad(host_color, id.xy, 0);
  }
  textureStore(output, id.xy, color);
}
