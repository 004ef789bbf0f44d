// All that is behind the air, in a pixel. The twin of src/scene/realtime/heavens_light.hpp. The pass that
// imports this defines `seen_at(pixel: vec2f, measure: f32) -> vec3f`, the transmittance to space.
#import bindings/charts
#import lib/lens
#import lib/refraction

@bind var<storage> specks: array<vec4f>;

fn is_near(bounds: vec4f, direction: vec3f) -> bool {
  return dot(direction - bounds.xyz, direction - bounds.xyz) < bounds.w;
}

// Where the light at a point of the picture comes from, in the camera's frame.
fn source_of(pixel: vec2f) -> vec3f {
  let lens = view_lens();
  let direction = normalize(camera_ray(lens, plane_point(lens, pixel)));
  if view.heavens.refraction.level_rad == 0 { return direction; }
  let in_air = normalize(to_air(lens, direction));
  return raised(direction, view.heavens.refraction.up.xyz,
                -bending_rad(view.heavens.refraction, in_air.y, length(in_air.xz)));
}

// The mean radiance of the disks that are near. w: the share of the pixel that the moon covers.
fn disk_light(pixel: vec2f, sun: bool, moon: bool) -> vec4f {
  let samples = max(select(0, view.heavens.sun.disk.samples, sun), select(0, view.heavens.moon.disk.samples, moon));
  var face = view.heavens.sun;
  if !with_night || has_one_table { face.corona.w = 0; }
  var sum = vec4f(0);
  for (var i = 0; i < samples * samples; i++) {
    let source = source_of(pixel + (vec2f(vec2i(i % samples, i / samples)) + 0.5) / f32(samples) - 0.5);
    if sun { sum += vec4f(sun_radiance(face, source), 0); }
    if !moon { continue; }
    let cover = disk_cover(view.heavens.moon.disk.centre, view.heavens.moon.disk.ramp_rad, source);
    if cover == 0 { continue; }
    let normal = moon_normal(view.heavens.moon.disk, source, cover);
    let albedo = chart_color(moon_texture, transform(view.heavens.moon.chart_from_camera, normal));
    sum += vec4f(albedo * moon_radiance(view.heavens.moon, normal), 1) * cover;
  }
  return sum / f32(samples * samples);
}

// The number of the first speck that may touch a pixel, or 0.
fn first_speck(pixel: vec2f) -> u32 {
  let tiles = view.heavens.tiles;
  let tile = vec2u(vec2i(floor(pixel * tiles.tile_from_pixel.xy + tiles.tile_from_pixel.zw)));
  if !with_night || any(tile >= vec2u(vec2i(tiles.columns, tiles.rows))) { return 0; }
  let head = 1 + tile.y * u32(tiles.columns) + tile.x;
  return u32(specks[head / 4][head % 4]);
}

fn speck_light(pixel: vec2f, first: u32) -> vec3f {
  var sum = vec3f(0);
  var number = first;
  while number != 0 {
    let spot = specks[2 * number];
    let off = pixel - spot.xy;
    if max(abs(off.x), abs(off.y)) < spot.z + 0.5 {
      let light = specks[2 * number + 1];
      let share = spot_share(off.x, spot.z) * spot_share(off.y, spot.z) /
                  pixel_solid_angle(view_lens(), plane_point(view_lens(), pixel));
      sum += light.rgb * seen_at(spot.xy, light.w) * share;
    }
    number = u32(spot.w);
  }
  return sum;
}

// Disks, stars and backdrop, after the air has dimmed them. `direction` is a unit vector in the air's frame. Where
// there are knots of the backdrop, `knotted` is their light.
fn behind_the_air(pixel: vec2f, direction: vec3f, measure: f32, knotted: vec3f) -> vec3f {
  let sun = is_near(view.heavens.sun.disk.bounds, direction);
  let moon = with_night && is_near(view.heavens.moon.disk.bounds, direction);
  let backdrop = with_night && !is_usual && view.heavens.backdrop > 0 && view.knots.spacing == 0;
  let speck = first_speck(pixel);
  var light = knotted;
  if (sun || moon || backdrop) && measure >= 0 {
    var disks = vec4f(0);
    if sun || moon { disks = disk_light(pixel, sun, moon); }
    var undimmed = disks.rgb;
    if backdrop { undimmed += backdrop_color(direction) * (view.heavens.backdrop * (1 - disks.w)); }
    light = light * (1 - disks.w) + undimmed * seen_at(pixel, measure);
  }
  return light + speck_light(pixel, speck);
}
