// Haze and transmittance along one ray, step by step: the definition of the method, which the view's tables
// approximate. The twin of src/cpu/march-inl.hpp.
#import bindings/glow
#import bindings/glow_source
#import bindings/levels
#import bindings/shells
#import bindings/sunlight
#import lib/march

@bind var<uniform> march: MarchSetup;
@bind var<storage> phases: array<PhaseSample>;
@bind var<storage> shapes: array<Float8>;

// What the air between the eye and a point adds, per unit of solar irradiance, and what it takes.
struct Haze {
  rayleigh: Float8,  // Scattered once.
  mie: Float8,       // Likewise.
  multiple: Float8,
  glow: Float8,      // The night's.
  depth: SunDepth,   // Light that only the forward peak has scattered is counted as still on its way.
}

// A ray under the first light or the second.
struct LitRay {
  light: i32,
  ray: MarchRay,
  course: Course,
}

fn glow_term(shell: i32, degree: i32) -> Float8 {
  return air.glow.sources[shell][degree];
}

fn glows_under(light: i32) -> bool {
  return light == 0 && view.lighting.by_day == 0 && march.single_scattering == 0;
}

fn shade_along(lit: LitRay, km: f32) -> vec3f {
  return shade_at(lit.course.start_km + lit.course.direction * (lit.ray.entry_km + min(km, lit.ray.length_km)));
}

fn haze_along(lit: LitRay, way_km: f32) -> Haze {
  var haze = Haze();
  var from_km = 0.0;
  for (var step = 1; from_km < way_km; step++) {
    let to_km = step_end_km(lit.ray, way_km, step, from_km, band_sum(haze.depth.scaled) / 8);
    add_step(&haze, lit, from_km, to_km - from_km);
    from_km = to_km;
  }
  return haze;
}

// For a small surface, which loses what the forward peak scatters. The peak brings in light like the haze's own.
fn without_peak(haze: Haze) -> Haze {
  let whole = haze.depth.scaled + haze.depth.peak;
  let gain = Float8(peak_gain(haze.depth.scaled[0], whole[0]), peak_gain(haze.depth.scaled[1], whole[1]));
  let multiple = haze.multiple + product(haze.rayleigh + haze.mie + haze.multiple, gain);
  return Haze(haze.rayleigh, haze.mie, multiple, haze.glow + product(haze.glow, gain), SunDepth(whole, Float8()));
}

fn peak_gain(scaled: vec4f, whole: vec4f) -> vec4f {
  return whole * mean_transmittance(whole) / max(scaled * mean_transmittance(scaled), vec4f(kTiny)) - 1;
}

// Marched, with no table.
fn depth_to_space(rho2: f32, z: f32) -> SunDepth {
  var depth = SunDepth();
  for (var index = 0; index < kSpaceSteps; index++) {
    let step = space_step(air.globe, rho2, z, f32(index));
    for (var i = 0; i < air.layer_count; i++) {
      add_column(&depth, i, step.y * profile_density(air.layers[i].profile, step.x));
    }
  }
  return depth;
}

// The light where a ray meets the ground.
struct LitGround {
  sky: Float8,   // The radiance of the uniform ground under the sky alone.
  beam: Float8,  // That of a white surface that faces the sun, under the beam alone.
  sun_sine: f32,
}

fn lit_ground(under: LitRay) -> LitGround {
  let point = AirPoint(0, 0, point_on(under.ray, under.ray.length_km).sun_z);
  let shade = shade_along(under, under.ray.length_km);
  var lit = LitGround(Float8(), beam_of(under.light, point, sun_depth_of(point)) * (shade.x / kPi), sun_sine_of(point));
  if march.single_scattering == 0 { lit.sky = band_exp(level_at(air.shell_count, cells_under(lit.sun_sine))) * shade.z; }
  return lit;
}

// The uniform ground at the end of a ray.
fn light_behind(under: LitRay) -> Float8 {
  if !under.ray.to_ground || view.sun.ground == 0 { return Float8(); }
  let lit = lit_ground(under);
  return (lit.sky + product(lit.beam, air.ground_albedo) * max(lit.sun_sine, 0)) * view.sun.ground;
}

// A white ground under the night's glow.
fn white_glow() -> Float8 {
  return air.glow.by_normal[0] * f32(glows_under(0));
}

// The night's glow behind all the air of a ray.
fn glow_at_end(ray: MarchRay) -> Float8 {
  if ray.to_ground { return product(white_glow(), air.ground_albedo) * view.sun.ground; }
  return glow_behind(ray.start.rho2 - ray.start.z * ray.start.z);
}

fn step_end_km(ray: MarchRay, way_km: f32, step: i32, from_km: f32, depth: f32) -> f32 {
  if step == march.steps || step == kMostMarchSteps { return way_km; }
  if march.steps > 0 { return set_step_end_km(ray, way_km, f32(step) / f32(march.steps)); }
  let point = point_on(ray, from_km);
  let height_km = height_of(air.globe, point.rho2);
  var scale_km = 1 / kTiny;
  var extinction_per_km = 0.0;
  for (var i = 0; i < air.layer_count; i++) {
    scale_km = min(scale_km, profile_scale_km(air.layers[i].profile, height_km));
    extinction_per_km += air.layers[i].grey_extinction_per_km * profile_density(air.layers[i].profile, height_km);
  }
  return min(from_km + adaptive_step_km(air.globe, point, scale_km, extinction_per_km, depth, march.fineness), way_km);
}

// Single scattering loses the peak's light like any other.
fn add_column(depth: ptr<function, SunDepth>, layer: i32, column_km: f32) {
  let peak = column_km * air.layers[layer].peak_per_km;
  (*depth).scaled += column_km * air.layers[layer].extinction_per_km;
  if march.single_scattering != 0 { (*depth).scaled += peak; } else { (*depth).peak += peak; }
}

// The step's air is all like its middle, and its light like that where the eye gets most of it from.
fn add_step(haze: ptr<function, Haze>, under: LitRay, from_km: f32, length_km: f32) {
  let ray = under.ray;
  let height_km = height_of(air.globe, point_on(ray, from_km + length_km / 2).rho2);
  var columns_km: array<f32, kLayerSlots>;
  var depth = SunDepth();
  for (var i = 0; i < air.layer_count; i++) {
    columns_km[i] = length_km * profile_density(air.layers[i].profile, height_km);
    add_column(&depth, i, columns_km[i]);
  }
  let before = (*haze).depth;
  let seen = product(band_transmittance(before.scaled),
                     Float8(mean_transmittance(depth.scaled[0]), mean_transmittance(depth.scaled[1])));
  let share = attenuated_centroid(band_sum(depth.scaled) / 8);
  let point = point_on(ray, from_km + share * length_km);

  let shade = shade_along(under, from_km + share * length_km);
  let sunward = sun_depth_of(point);
  let sunlight = product(seen, beam_of(under.light, point, sunward)) * shade.x;
  let aureole = band_aureole(sunward.peak + before.peak + share * depth.peak);
  var diffuse = Float8();
  if march.single_scattering == 0 { diffuse = product(seen, diffuse_source(ray, point)) * shade.y; }
  var glow = Float8();
  if glows_under(under.light) {
    glow = product(seen, glow_source(shell_at(sqrt(point.rho2)), clamp(point.z / radius_of(air.globe, point.rho2), -1, 1)));
  }
  for (var i = 0; i < air.scatterer_count; i++) {
    let layer = air.layers[i];
    let phase = phase_at(i, phase_taps(ray.chord2));
    let lit = product(sunlight, layer.scattering_per_km) * (columns_km[i] * mix(1, light_of(under.light).glow, layer.haze));
    // Of this light, the share 1 + aureole[0] has met no peak on its way in or out.
    let once = product(lit, phase.whole + product(phase.whole, aureole[0]));
    (*haze).rayleigh += once * (1 - layer.haze);
    (*haze).mie += once * layer.haze;
    (*haze).multiple += product(lit, product(aureole[0], phase.peaks[0] - phase.whole) +
                                     product(aureole[1], phase.peaks[1]) + product(aureole[2], phase.peaks[2])) +
                        product(diffuse, layer.scattering_per_km - layer.peak_per_km) * columns_km[i];
    (*haze).glow += product(glow, layer.scattering_per_km - layer.peak_per_km) * columns_km[i];
  }
  (*haze).depth = SunDepth(before.scaled + depth.scaled, before.peak + depth.peak);
}

fn sun_depth_of(point: AirPoint) -> SunDepth {
  if march.single_scattering != 0 { return depth_to_space(point.rho2, point.sun_z); }
  let rho_km = sqrt(point.rho2);
  return tabled_depth(shell_at(rho_km), rho_km, point.sun_z);
}

fn beam_of(light: i32, point: AirPoint, sunward: SunDepth) -> Float8 {
  return band_transmittance(sunward.scaled) *
         sun_visibility(air.globe, light_of(light).radius_rad, sqrt(point.rho2), point.sun_z);
}

fn sun_sine_of(point: AirPoint) -> f32 {
  return clamp(point.sun_z / radius_of(air.globe, point.rho2), -1, 1);
}

// What a unit of scattering depth sends along the ray, of light that has been scattered before.
fn diffuse_source(ray: MarchRay, point: AirPoint) -> Float8 {
  let mu = clamp(point.z / radius_of(air.globe, point.rho2), -1, 1);
  let sine = sun_sine_of(point);
  let shells = linear_taps(shell_at(sqrt(point.rho2)), air.shell_count);
  let cells = cells_under(sine);
  let sunward = sunward_part(mu, sine, 1 - 0.5 * ray.chord2);

  let count = air.moment_count;
  var azimuthal = vec2f(1, sunward);
  var legendre = vec2f(0);
  var shape = Float8();
  for (var i = 0; i < count - 1; i++) {
    let moment = air.moments[i];
    if i > 0 && moment.degree == moment.order { azimuthal = next_azimuthal(sunward, 1 - mu * mu, azimuthal); }
    legendre = next_legendre(moment.recurrence, mu, legendre);
    let low = (shells.first * air.sun_axis.count + cells.first) * count + i;
    let high = low + air.sun_axis.count * count;
    shape += azimuthal.x * legendre.x * band_mix(band_mix(shapes[low], shapes[low + count], cells.fraction),
                                                 band_mix(shapes[high], shapes[high + count], cells.fraction), shells.fraction);
  }
  let level = band_mix(level_at(shells.first, cells), level_at(shells.first + 1, cells), shells.fraction);
  return product(shape, band_exp(level));
}

fn phase_at(scatterer: i32, angle: LinearTaps) -> PhaseSample {
  let low = phases[scatterer * kPhaseAngles + angle.first];
  let high = phases[scatterer * kPhaseAngles + angle.first + 1];
  return PhaseSample(band_mix(low.whole, high.whole, angle.fraction),
                     array(band_mix(low.peaks[0], high.peaks[0], angle.fraction),
                           band_mix(low.peaks[1], high.peaks[1], angle.fraction),
                           band_mix(low.peaks[2], high.peaks[2], angle.fraction)));
}

fn band_transmittance(depth: Float8) -> Float8 {
  return Float8(transmittance(depth[0]), transmittance(depth[1]));
}

fn band_aureole(peak_depth: Float8) -> array<Float8, 3> {
  let low = aureole_weights(peak_depth[0]);
  let high = aureole_weights(peak_depth[1]);
  return array(Float8(low[0], high[0]), Float8(low[1], high[1]), Float8(low[2], high[2]));
}
