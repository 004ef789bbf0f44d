// The sky for a host's own shaders. docs/embedding.md describes the names that begin with "welkin"; all others
// get a prefix when this is composed. The beams have the clouds' own shadows, and all else is the clouds' mean.
#import bindings/clear_light
#import clouds/shadows

fn round_point(position: vec3f) -> vec3f {
  let columns = cloud_shadows.round_from_world;
  return mat3x3f(columns[0].xyz, columns[1].xyz, columns[2].xyz) * (position * 1e-3) + vec3f(0, columns[1].w, 0);
}

fn world_up(position: vec3f) -> vec3f {
  let columns = cloud_shadows.round_from_world;
  return normalize(cloud_up(cloud_shadows.means.radius_km, round_point(position)) * mat3x3f(columns[0].xyz, columns[1].xyz, columns[2].xyz));
}

fn mean_sky_at(position: vec3f, light_sine: f32) -> MeanSky {
  let means = cloud_shadows.means;
  return mean_sky(means, means.probits, cloud_height(means.radius_km, round_point(position)), light_sine, cloud_shadows.ground_albedo.g);
}

fn past_clouds(position: vec3f, direction: vec3f, is_moon: bool) -> f32 {
  if cloud_shadows.any == 0 { return 1; }
  let mean = mean_sky_at(position, dot(world_up(position), direction)).beam;
  if is_moon != (cloud_shadows.of_moon != 0) { return mean; }
  let point = round_point(position);
  return beam_past(point, beyond_level(level_of(point)), mean);
}

// Shares of the clear sky's light that keep their direction, and what the clouds send to level surfaces.
struct CloudLight {
  up: vec3f,
  kept_above: f32,
  kept_below: f32,
  above_lx: vec3f,
  below_lx: vec3f,
}

fn cloud_light_at(position: vec3f) -> CloudLight {
  let up = world_up(position);
  let sines = vec2f(dot(up, welkin_sun_direction()), dot(up, welkin_moon_direction()));
  let level_lx = clear_sun_illuminance(position) * max(sines.x, 0) + clear_moon_illuminance(position) * max(sines.y, 0);
  let sky = mean_sky_at(position, sines[cloud_shadows.of_moon]);
  let above_lx = clear_level_light(position).above_lx * max(sky.above.kept - sky.gaps, 0) + level_lx * sky.above.added;
  return CloudLight(up, sky.gaps, sky.below.kept, above_lx, level_lx * sky.below.added);
}

fn welkin_sky_radiance(direction: vec3f) -> vec3f {
  let clear = clear_sky_radiance(direction);
  if cloud_shadows.any == 0 { return clear; }
  let light = cloud_light_at(vec3f(0));
  let sine = dot(normalize(direction), light.up);
  if sine < 0 { return clear * light.kept_below + light.below_lx / kPi; }
  return clear * light.kept_above + light.above_lx * overcast_radiance(sine);
}

fn welkin_haze(position: vec3f) -> WelkinHaze {
  let clear = clear_haze(position);
  if cloud_shadows.any == 0 { return clear; }
  let light = cloud_light_at(0.5 * position);
  return WelkinHaze(clear.radiance * light.kept_above + (1 - clear.transmittance) * light.above_lx * overcast_radiance(0), clear.transmittance);
}

fn welkin_sun_direction() -> vec3f {
  return materials_view.sun.direction.xyz;
}

fn welkin_sun_illuminance(position: vec3f) -> vec3f {
  return clear_sun_illuminance(position) * past_clouds(position, welkin_sun_direction(), false);
}

fn welkin_moon_direction() -> vec3f {
  return materials_view.moon.direction.xyz;
}

fn welkin_moon_illuminance(position: vec3f) -> vec3f {
  if materials_view.moon.in_sight == 0 { return vec3f(0); }
  return clear_moon_illuminance(position) * past_clouds(position, welkin_moon_direction(), true);
}

fn welkin_sky_illuminance(position: vec3f, normal: vec3f) -> vec3f {
  let clear = clear_sky_illuminance(position, normal);
  if cloud_shadows.any == 0 { return clear; }
  let light = cloud_light_at(position);
  let sine = dot(normalize(normal), light.up);
  let below = 0.5 - 0.5 * sine;
  // The overcast sky gives a wall 0.4 of what it gives the ground.
  return clear * mix(light.kept_above, light.kept_below, below) + light.above_lx * (0.4 + sine * (0.5 + 0.1 * sine)) + light.below_lx * below;
}
