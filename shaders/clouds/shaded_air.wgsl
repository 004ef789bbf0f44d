// The haze along a ray, in the shadows of the clouds and in the light that they scatter.
#import clouds/gather

struct ShadedAir {
  factor: vec3f,  // Of the clear sky's haze, up to the ray's end. It includes what clouds hide.
  light: vec3f,   // What the clouds' diffuse light adds.
  shafts: f32,    // The share of the haze's light that shadows take.
  to_cloud: vec3f,  // Transmittances.
  to_end: vec3f,
}

// The beam's mean share over a stretch of the ray.
fn lit_share(viewing: Viewing, from_km: f32, to_km: f32, mean: f32) -> f32 {
  if cloud_view.shaft_samples == 0 { return mean; }
  var sum = 0.0;
  for (var i = 0; i < cloud_view.shaft_samples; i++) {
    let point = point_on(viewing.ray, mix(from_km, to_km, (f32(i) + viewing.jitter.y) / f32(cloud_view.shaft_samples)));
    sum += beam_past_for(viewing.key, point, beyond_level(level_of(point)), mean);
  }
  return sum / f32(cloud_view.shaft_samples);
}

// Ground and clouds throw light back and forth.
fn bounce_gain(passes: Passes) -> vec3f {
  return 1 / (1 - cloud_view.ground_albedo.rgb * (1 - shade_under(passes, vec4f(1)).sky));
}

// The clouds count as lying at `cloud_km`, and the ray leaves their heights at `last_km`.
fn shaded_air(viewing: Viewing, cloud_km: f32, through: f32, last_km: f32, skylight: Skylight) -> ShadedAir {
  let ray = viewing.ray;
  let means = cloud_shape.means;
  let gain = bounce_gain(viewing.passes);
  let whole = haze_before(point_on(ray, viewing.end_km));
  let slight = whole.transmittance.g > 0.98;
  let near_parts = select(4, 1, slight);
  let far_parts = select(2, 1, slight);
  var air = ShadedAir(vec3f(0), vec3f(0), 0, whole.transmittance, whole.transmittance);
  var last = WelkinHaze(vec3f(0), vec3f(1));
  if viewing.first_km > 0 { last = haze_before(point_on(ray, viewing.first_km)); }
  var kept = last.radiance;
  var seen_in_all = last.radiance.g;
  var from_km = viewing.first_km;
  for (var part = 1; part <= near_parts + far_parts; part++) {
    let near = part <= near_parts;
    if !near && through == 0 { break; }
    let share = select(f32(part - near_parts) / f32(far_parts), f32(part) / f32(near_parts), near);
    let to_km = select(mix(cloud_km, last_km, share * mix(1, share, 0.5)), mix(viewing.first_km, cloud_km, share * mix(1, share, 0.7)), near);
    let haze = haze_before(point_on(ray, to_km));
    if part == near_parts { air.to_cloud = haze.transmittance; }
    let radiance = max(haze.radiance - last.radiance, vec3f(0));
    let opacity = max(last.transmittance - haze.transmittance, vec3f(0));

    // Thick haze is seen only a little way into.
    let depth = log((last.transmittance.g + 1e-6) / (haze.transmittance.g + 1e-6));
    let seen_km = mix(from_km, to_km, 1 / (1 + max(depth, 0) * max(depth, 0) / 4 / (1 + 0.5 * max(depth, 0))));
    let point = point_on(ray, 0.5 * (from_km + seen_km));
    let angles = angles_at(viewing, point);
    let shares = shares_above(means, cloud_height(means.radius_km, point));
    let passes = passes_along(viewing, point, angles.light_sine);
    let over = shade_under(passes, shares);
    let all = shade_under(passes, vec4f(1));
    let beam = key_illuminance(viewing.key, point);
    let ambient = 0.5 * (skylight.above + skylight.below);
    let direct = max(radiance - opacity * ambient, vec3f(0)) * saturate(beam / (ambient + 1e-20));
    let ambient_share = mix(over.sky, all.beam + all.diffused, skylight.below.g / (2 * ambient.g + 1e-20)) * gain;
    let lit = lit_share(viewing, from_km, seen_km, over.beam);
    let seen = select(through, 1, near);
    kept += seen * (direct * lit + (radiance - direct) * min(ambient_share, vec3f(1)));
    air.shafts += seen * direct.g * (1 - lit);
    seen_in_all += seen * radiance.g;
    // Haze scatters mostly forwards, and so is brighter towards the clouds.
    let shape = kHazeUnderCloud + 0.45 * angles.ray_sine * select(0.5, 1, angles.ray_sine > 0);
    air.light += seen * opacity * beam * gain * shape * (over.diffused * max(angles.light_sine, 0) / kPi);
    last = haze;
    from_km = to_km;
  }
  kept += through * max(whole.radiance - last.radiance, vec3f(0));
  air.factor = select(vec3f(through), min(kept / whole.radiance, vec3f(1)), whole.radiance > vec3f(1e-20));
  air.shafts /= seen_in_all + through * max(whole.radiance.g - last.radiance.g, 0) + 1e-20;
  return air;
}

const kHazeUnderCloud = 0.4;
