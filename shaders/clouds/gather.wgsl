// Sums the clouds' light along a ray.
#import clouds/key_light
#import clouds/shadows
#import clouds/source
#import clouds/walk

// Distances are averaged as their share of themselves and this, which follows the haze.
const kHazeKm = 30.0;

// All but the first two are weighted by what the ray sees of each point.
struct Gathered {
  through: f32,  // With what the narrow lobe scatters.
  clear: f32,    // Without.
  key: vec3f,    // Radiance from the key light.
  above: f32,    // Factors of the clear sky's radiance from above and below.
  below: f32,
  remoteness: f32,
}

const kNothingGathered = Gathered(1, 1, vec3f(0), 0, 0, 0);

fn blend_gathered(a: Gathered, b: Gathered, t: f32) -> Gathered {
  return Gathered(mix(a.through, b.through, t), mix(a.clear, b.clear, t), mix(a.key, b.key, t), mix(a.above, b.above, t),
                  mix(a.below, b.below, t), mix(a.remoteness, b.remoteness, t));
}

// A ray under its light.
struct Viewing {
  ray: CloudRay,
  first_km: f32,  // Where it comes under the highest top.
  end_km: f32,
  key: KeyLight,
  probits: vec4f,
  passes: Passes,
  jitter: vec2f,
}

fn angles_at(viewing: Viewing, point: vec3f) -> Angles {
  let up = cloud_up(cloud_shape.means.radius_km, point);
  return Angles(dot(viewing.ray.direction, viewing.key.direction), dot(up, viewing.key.direction), dot(up, viewing.ray.direction));
}

// Thunderclouds are so wide that what counts is whether one stands over the point.
fn passes_near(point: vec3f, probits: vec4f, light_sine: f32) -> Passes {
  var near = probits;
  if probits.z > 0.5 * kNoCover {
    let tower = &cloud_shape.decks[kTowerDeck];
    let at = cloud_point(point);
    near.z = 1.6 * (probits.z + heap_field(octave_at((*tower).cells, at.in_noise - at.up * (at.height_km - (*tower).base_km - 1))) - 0.3);
  }
  return passes_of(cloud_shape.means, near, light_sine);
}

fn passes_along(viewing: Viewing, point: vec3f, light_sine: f32) -> Passes {
  if viewing.probits.z > 0.5 * kNoCover { return passes_near(point, viewing.probits, light_sine); }
  return viewing.passes;
}

// Lights a source with the beam, of which `lit` arrives, and with what the other decks make of beam and sky.
fn add_source(gathered: ptr<function, Gathered>, viewing: Viewing, index: i32, along_km: f32, source: Source,
              light_sine: f32, beyond: Beyond, peak: f32, weight: f32) {
  let means = cloud_shape.means;
  let point = point_on(viewing.ray, along_km);
  let own = vec4f(vec4i(0, 1, 2, 3) == vec4i(select(index, kTowerDeck, index == kCurtainDeck)));
  let shares = shares_above(means, cloud_height(means.radius_km, point));
  let passes = passes_along(viewing, point, light_sine);
  let over = shade_under(passes, shares * (1 - own));
  let under = shade_under(passes, (1 - shares) * (1 - own));
  let all = shade_under(passes, vec4f(1));
  let lit = beam_past_for(viewing.key, point, beyond, over.beam);

  let level = source.level * kPi * over.beam + source.above * over.diffused +
              source.below * (over.beam + over.diffused) * (1 - under.beam - under.diffused);
  let key = key_illuminance(viewing.key, point);
  (*gathered).key += key * (weight * (lit * source.beam + level * max(light_sine, 0) / kPi) + lit * peak);
  (*gathered).above += weight * (source.above * over.sky + source.below * over.sky * (1 - under.sky));
  (*gathered).below += weight * source.below * under.sky * (all.beam + all.diffused);
  (*gathered).remoteness += weight * (along_km - viewing.first_km) / (along_km - viewing.first_km + kHazeKm);
}

// The optical depth of one deck towards the light, over steps that double.
fn depth_to_light(index: i32, point: vec3f, direction: vec3f, probits: vec4f, first_km: f32, steps: i32, jitter: f32,
                  detailed: bool) -> f32 {
  let deck = &cloud_shape.decks[index];
  var depth = 0.0;
  var step_km = first_km;
  for (var i = 0; i < steps && depth < 150; i++) {
    let at = cloud_point(point + direction * (step_km * (1.2 + 0.6 * jitter) - first_km));
    let risen_km = at.height_km - (*deck).base_km;
    if risen_km < 0 || risen_km > (*deck).thickness_km { break; }
    depth += puff_at(index, at, probits, detailed && i == 0).per_km * step_km;
    step_km *= 2;
  }
  return depth;
}

fn add_puff(gathered: ptr<function, Gathered>, viewing: Viewing, index: i32, puff: Puff, along_km: f32, step_km: f32,
            probits: vec4f, detailed: bool) {
  let deck = &cloud_shape.decks[index];
  let depth = puff.per_km * step_km;
  let weight = (*gathered).through * (1 - exp(-kCloudKept * depth));
  let peak_weight = (*gathered).clear * (1 - exp(-depth)) * kDropletPeakShare;

  // A long step may end deeper in the cloud than the eye sees.
  let sunk_km = clamp(puff.inside_km - 2 / (kCloudKept * puff.per_km), 0, step_km);
  let point = point_on(viewing.ray, along_km - sunk_km);
  let angles = angles_at(viewing, point);
  let heap = index == kCumulusDeck || index == kTowerDeck;
  let cover = covers_of(probits)[select(index, kTowerDeck, index == kCurtainDeck)];
  let sine = entry_sine(angles.light_sine, (*deck).unevenness, cover);
  var to_light = mix(puff.below, puff.above, smoothstep(-0.01, 0.01, angles.light_sine)) / sine;
  // What is mostly hidden gets a rougher light.
  let steps = max(select(select(0, 3, index == kStratusDeck), cloud_view.light_steps, heap) - 2 * i32((*gathered).through < 10 * cloud_view.least_through), 0);
  let reach_km = select(min((*deck).thickness_km / sine, 1.5), 1.3 * (*deck).size, heap);
  if steps > 0 && (*deck).unevenness > 0 {
    let marched = depth_to_light(index, point, viewing.key.direction, probits, reach_km / f32((1 << u32(steps)) - 1), steps,
                                 viewing.jitter.y, detailed);
    to_light = mix(to_light, marched, (*deck).unevenness * select(0.5 * (1 - sine), 1, heap));
  }
  var source = sheet_source(puff.above, puff.below, to_light, sine, angles);
  // The map holds what lies beyond the march, or beyond a sheet. That is under it once the light has set.
  var beyond = Beyond(vec2f(0.3 - (*deck).base_km, (*deck).base_km + (*deck).thickness_km + 0.1), saturate(1 + 60 * angles.light_sine));
  if heap {
    let own = heap_source(puff.above, puff.below, (puff.inside_km - sunk_km) * (*deck).per_km, to_light, cover, angles);
    let uneven = (*deck).unevenness;
    source = blend_sources(source, own, uneven);
    beyond.levels_km = mix(beyond.levels_km, vec2f(level_of(point + viewing.key.direction * reach_km)), uneven);
  }
  add_source(gathered, viewing, index, along_km - sunk_km, source, angles.light_sine, beyond,
             peak_weight * peak_source(angles.to_light, to_light), weight);
  (*gathered).through -= weight;
  (*gathered).clear *= exp(-depth);
}

fn gather_marched(viewing: Viewing) -> Gathered {
  var gathered = kNothingGathered;
  var walk = begin_walk(0);
  let ray = viewing.ray;
  let longest_km = 0.1 / max(abs(angles_at(viewing, point_on(ray, viewing.first_km)).ray_sine), 0.1);
  for (var i = 0.0; gathered.through > cloud_view.least_through && walk_on(&walk, ray, viewing.end_km); i += cloud_view.haste) {
    let pixel_km = footprint_km(ray.before_km + walk.along_km);
    let wanted_km = max(step_of(walk.decks) * cloud_view.coarseness, min(pixel_km, longest_km)) * (1 + i * i) * inverseSqrt(gathered.through);
    let step_km = min(wanted_km, walk.leg_end_km - walk.along_km + 1e-3);
    let along_km = walk.along_km + viewing.jitter.x * step_km;
    let at = cloud_point(point_on(ray, along_km));
    let probits = probits_on(walk);
    var clear_km = 1e9;
    for (var left = walk.decks; left != 0; left &= left - 1) {
      let index = firstTrailingBit(left);
      let detailed = pixel_km < 0.06 * cloud_shape.decks[index].size;
      let puff = puff_at(index, at, probits, detailed);
      clear_km = min(clear_km, -puff.inside_km);
      if puff.per_km > 0 { add_puff(&gathered, viewing, index, puff, along_km, step_km, probits, detailed); }
    }
    walk.along_km = max(walk.along_km + step_km, along_km + 0.7 * clear_km);
  }
  if gathered.through > cloud_view.least_through { return gathered; }
  let rest = 1 / (1 - gathered.through);
  return Gathered(0, 0, gathered.key * rest, gathered.above * rest, gathered.below * rest, gathered.remoteness * rest);
}

// For pixels that are larger than the clouds: each deck is a slab over a share of the pixel.
fn gather_means(viewing: Viewing) -> Gathered {
  var gathered = kNothingGathered;
  let ray = viewing.ray;
  let means = cloud_shape.means;
  let middles_km = mix(means.bases_km, means.tops_km, vec4f(0.4, 0.5, 0.8, 0.5));
  var last_km = 0.0;
  loop {
    var along_km = viewing.end_km;
    var index = -1;
    for (var i = 0; i < 8; i++) {
      let half_km = half_chord_km(ray, rho2_at_height(middles_km[i / 2] + 1e-3 * f32(i / 2)));
      let crossing_km = select(half_km, -half_km, i % 2 == 0) - ray.z;
      if half_km > 0 && means.probits[i / 2] > kNoCover && crossing_km > last_km + 1e-3 && crossing_km < along_km {
        along_km = crossing_km;
        index = i / 2;
      }
    }
    if index < 0 { break; }
    last_km = along_km;
    let point = point_on(ray, along_km);
    let angles = angles_at(viewing, point);
    // The largest cells may still be wider than the pixel.
    let deck = &cloud_shape.decks[index];
    let cells_km = 1 / (*deck).cells.w;
    let shown = 0.8 - 0.8 * smoothstep(0.03 * cells_km, 0.25 * cells_km, footprint_km(ray.before_km + along_km));
    let at = cloud_point(point);
    let cells = octave_at((*deck).cells, at.in_noise - at.up * (0.85 * (at.height_km - (*deck).base_km)));
    let covers = covers_of((probits_at(point) + shown * heap_field(cells)) * inverseSqrt(1 - shown * shown));
    let cover = slant_covers(means, covers, angles.ray_sine)[index];
    let depth = mean_depths(means, covers)[index];
    let steep = max(abs(angles.ray_sine), 0.03);
    let opacity = 1 - exp(-kCloudKept * depth / steep);
    let sine = entry_sine(angles.light_sine, (*deck).unevenness, 1 - 0.3 * means.aspects[index]);
    for (var i = 0; i < 3; i++) {
      let seen = -log(1 - opacity * (f32(i) + 0.55) / 3) * steep / kCloudKept;
      let above = select(depth - seen, seen, angles.ray_sine < 0);
      let to_light = mix(depth - above, above, smoothstep(-0.01, 0.01, angles.light_sine)) / sine;
      let source = sheet_source(above, depth - above, to_light, sine, angles);
      let peak = exp(-kDropletPeakShare * seen / steep) * (kDropletPeakShare / kCloudKept) * peak_source(angles.to_light, to_light);
      let weight = gathered.through * cover * opacity / 3;
      add_source(&gathered, viewing, index, along_km, source, angles.light_sine, beyond_level(means.tops_km[index] + 0.1), weight * peak, weight);
    }
    gathered.through *= 1 - cover * opacity;
    gathered.clear *= 1 - cover * (1 - exp(-depth / steep));
  }
  return gathered;
}
