// Turns each star into one or two spots, and links them into the lists of their tiles, in no fixed order. For a
// perspective camera, the twin of StarPainter in src/scene/realtime/heavens_setup.cpp.
#import lib/lens
#import lib/noise
#import lib/refraction

@bind var<uniform> view: ViewPass;
@bind var<storage> stars: array<PackedStar>;
@bind var<storage, read_write> specks: array<atomic<i32>>;  // The counter, and the bits of floats.

// The angle by which refraction raises a direction, and how much it flattens what is seen there.
fn lift_of(bent_by: Refraction, sine: f32, cosine: f32) -> vec2f {
  const kStepRad = 2e-5;
  var lift = vec2f(0, 1);
  var bracket = vec2f(0, 2 * bent_by.level_rad);
  for (var i = 0; i < 30 && bent_by.level_rad > 0; i++) {
    let angles = lift.x + vec2f(0, kStepRad);
    let along = 1 - angles * angles / 2;
    let across = angles * (1 - angles * angles / 6);
    let sines = sine * along + cosine * across;
    let cosines = max(cosine * along - sine * across, vec2f(0));
    let bending = bending_rad(bent_by, sines.x, cosines.x);
    lift.y = 1 / (1 + max(bending - bending_rad(bent_by, sines.y, cosines.y), 0) / kStepRad);
    let change = (bending - lift.x) * lift.y;
    bracket = select(vec2f(bracket.x, lift.x), vec2f(lift.x, bracket.y), change > 0);
    lift.x += change;
    if change * change * (1 - lift.y) < 1e-10 { break; }
    if lift.x <= bracket.x || lift.x >= bracket.y { lift.x = (bracket.x + bracket.y) / 2; }
  }
  return lift;
}

fn link_speck(number: i32, tile: i32, spot: vec3f, light: vec4f) {
  let next = atomicExchange(&specks[1 + tile], bitcast<i32>(f32(number)));
  let first = kSpeckFloats * number;
  for (var i = 0; i < 3; i++) { atomicStore(&specks[first + i], bitcast<i32>(spot[i])); }
  for (var i = 0; i < 4; i++) { atomicStore(&specks[first + 4 + i], bitcast<i32>(light[i])); }
  atomicStore(&specks[first + 3], next);
}

// `place` is the pixel and the horizon_measure.
fn add_spot(place: vec3f, growth: f32, flux: vec3f) {
  let lens = view.composite.lens;
  let tiles = view.heavens.tiles;
  let half_width = kNarrowestSpot * max(min(growth, kMostStarGrowth) * view.stars.size, 1);
  // A sample may lie half a pixel from its pixel's centre.
  let low = max(place.xy - half_width - 0.5, vec2f(0));
  let high = min(place.xy + half_width + 0.5, vec2f(lens.width, lens.height) - 0.5);
  if any(low > high) { return; }
  let first = vec2i(low * tiles.tile_from_pixel.xy);
  let last = vec2i(high * tiles.tile_from_pixel.xy);
  // No speck is ever linked twice, so a list has an end however often this pass runs.
  let count = (last.x - first.x + 1) * (last.y - first.y + 1);
  var number = view.stars.first_speck + atomicAdd(&specks[0], count);
  if u32(number + count) > arrayLength(&specks) / u32(kSpeckFloats) { return; }
  for (var y = first.y; y <= last.y; y++) {
    for (var x = first.x; x <= last.x; x++) {
      link_speck(number, y * tiles.columns + x, vec3f(place.xy, half_width), vec4f(flux, place.z));
      number++;
    }
  }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if i32(id.x) >= view.stars.count { return; }
  let star = stars[id.x];
  let lens = view.composite.lens;
  let bent_by = view.heavens.refraction;
  let direction = normalize(transform(view.stars.camera_from_stars, star.direction.xyz + view.stars.aberration.xyz));
  if dot(direction, bent_by.up.xyz) < view.stars.least_up { return; }
  if distance(direction, view.stars.moon.xyz) < view.stars.moon.w { return; }

  let in_air = normalize(to_air(lens, direction));
  let lift = lift_of(bent_by, in_air.y, length(in_air.xz));
  let seen = raised(direction, bent_by.up.xyz, lift.x);
  let measure = central_sight(lens, view.sun, normalize(to_air(lens, seen))).measure;
  if seen.z > -1e-6 || measure < 0 { return; }

  let place = vec3f((seen.xy / -seen.z - lens.plane_from_pixel.zw) / lens.plane_from_pixel.xy, measure);
  let flux = star.color.rgb * (star.direction.w * view.stars.per_lux * lift.y);
  let growth = max(sqrt(sqrt(star.direction.w * view.stars.per_white)), 1);
  let excess = growth / kPlainStarGrowth;
  if excess <= 1 {
    add_spot(place, growth, flux);
    return;
  }
  let halo = 1 / (excess * excess * excess);
  add_spot(place, kPlainStarGrowth * excess * excess, flux * halo);
  add_spot(place, min(kPlainStarGrowth * sqrt(excess), kStarCoreGrowth), flux * (1 - halo));
}
