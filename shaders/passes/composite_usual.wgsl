// The usual picture, under one light.
#import bindings/usual_pixel

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  is_usual = true;
  has_one_table = true;
  let depth = depth_at(id.xy);
  let aim = aim_at(pixel_of(id.xy));
  var surface = kNoSurface;
  var veil: Veil;
  if depth == view.composite.depth.sky {
    veil.radiance = sky_color(aim, kNoClouds);
  } else {
    surface = textureLoad(host_color, id.xy, 0);
    veil = veil_at(aim, distance_at_km(aim, depth));
  }
  store_veiled(id.xy, surface, veil);
}
