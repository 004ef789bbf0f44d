// The picture: the sky behind the host's surfaces, and haze before them.
#import bindings/every_pixel
#import bindings/tabled_pixel
#clouded #import bindings/clouded

fn color_at(spot: Spot) -> vec4f {
  let depth = depth_at(spot);
  let aim = aim_at(pixel_of(spot));
  var color: vec4f;
  var clouds = kNoClouds;
  if depth == view.composite.depth.sky {
#clouded     let path = path_through(air.globe, aim.sight.z, aim.sight.clearance, true);
#clouded     clouds = clouded_at(spot.texel, select(-1, path.entry_km - path.start_km, aim.sight.measure < 0));
    color = vec4f(sky_color(aim, clouds), 1);
  } else {
    let surface = surface_at(spot);
    let distance_km = distance_at_km(aim, depth);
#clouded     clouds = clouded_at(spot.texel, distance_km);
    let veil = veil_at(aim, distance_km);
    color = vec4f(mix(veil.radiance * clouds.haze, surface.rgb * clouds.through, veil.through), surface.a);
  }
#clouded   color += vec4f(clouds.light, 0);
  return in_range(plane_point(view.composite.lens, aim.pixel), color);
}
