// The cloudless sky's light at any point, from a view's tables. Positions are in metres from the camera, along the
// axes of the host's world.
#import lib/lights
#import lib/scattering

@bind var<uniform> materials_view: MaterialsView;
@bind var bilinear: sampler;
@bind var sky_texture: texture_2d<f32>;
@bind var aerial_texture: texture_3d<f32>;
@bind var root_texture: texture_2d<f32>;
@bind var phase_texture: texture_2d<f32>;
@bind var light_texture: texture_3d<f32>;

struct WelkinHaze {
  radiance: vec3f,
  transmittance: vec3f,
}

// Column, slice and row. The bias keeps rounding from mixing the ground's first row into the sky's last.
fn table_point(tables: WorldTables, table: i32, sight: Sight, slice: f32) -> vec3f {
  let row = row_position(tables.table, sight.measure) + f32(table * (tables.table.sky_rows + tables.table.ground_rows));
  return (vec3f(column_position(tables.table, sight.azimuth), slice, row) + vec3f(0.5, 0.5, 0.4999)) * tables.filtered.per_size.xyz;
}

// The table of the first light for the ray's side of it.
fn first_table(tables: WorldTables, course: Course) -> i32 {
  return i32(tables.second.role == kSecondSide && heading_of(course).y < 0);
}

fn table_radiance(scale: vec3f, sight: Sight, texel: vec4f) -> vec3f {
  let angle = (phase_coordinate(sight.chord2) * f32(kPhaseAngles - 1) + 0.5) / f32(kPhaseAngles);
  let phase = textureSampleLevel(phase_texture, bilinear, vec2f(angle, 0.5), 0).x;
  return max(texel.rgb, vec3f(0)) * scale * lobe_factor(texel.a, phase);
}

fn table_sky(table: i32, scale: vec3f, sight: Sight) -> vec3f {
  let point = table_point(materials_view.sky, table, sight, 0);
  return table_radiance(scale, sight, textureSampleLevel(sky_texture, bilinear, point.xz, 0));
}

fn clear_sky_radiance(direction: vec3f) -> vec3f {
  let tables = materials_view.sky;
  let course = course_of(tables.lens, vec3f(0), normalize(to_air(tables.lens, direction)));
  let sight = central_sight(tables.lens, tables.sun, course.direction);
  var light = table_sky(first_table(tables, course), tables.scale.rgb * tables.filtered.scales.z, sight);
  if tables.second.role == kSecondLight {
    light += table_sky(1, tables.second.scale.rgb * tables.filtered.scales.w, second_sight(tables.second, sight, course, 0));
  }
  return light;
}

// If it were opaque.
fn table_haze(table: i32, scale: vec3f, sight: Sight, slice: f32) -> vec3f {
  let point = table_point(materials_view.haze, table, sight, slice);
  return table_radiance(scale, sight, textureSampleLevel(aerial_texture, bilinear, point, 0));
}

fn clear_haze(position: vec3f) -> WelkinHaze {
  let tables = materials_view.haze;
  let way_km = to_air(tables.lens, position * 1e-3);
  var distance_km = length(way_km);
  var course: Course;
  var sight: Sight;
  if tables.lens.projection == kOrthographic {
    let forward = materials_view.forward.xyz;
    let along_km = to_air(tables.lens, forward * (1e-3 * dot(position, forward)));
    course = course_of(tables.lens, way_km - along_km, vec3f(0, -1, 0));
    sight = parallel_sight(tables.lens, tables.sun, way_km - along_km);
    distance_km = -along_km.y;
  } else {
    course = course_of(tables.lens, vec3f(0), way_km / max(distance_km, 1e-12));
    sight = central_sight(tables.lens, tables.sun, course.direction);
  }
  let reach = reach_of(materials_view.globe, sight, distance_km);
  let root = textureSampleLevel(root_texture, bilinear, table_point(tables, 0, sight, reach.slice).yz, 0);
  let seen = transmittance(depth_from_root(root, reach.way_km)).rgb;
  var opaque = table_haze(first_table(tables, course), tables.scale.rgb * tables.filtered.scales.z, sight, reach.slice);
  if tables.second.role == kSecondLight {
    opaque += table_haze(1, tables.second.scale.rgb * tables.filtered.scales.w,
                         second_sight(tables.second, sight, course, 0), reach.slice);
  }
  return WelkinHaze(opaque * (1 - seen), seen);
}

// A point as the table of light knows it, under the sun or the moon. One under our ground counts as on it.
struct LitPoint {
  up: vec3f,  // In the air's frame, like the next.
  sun: vec3f,
  rho2: f32,
  sun_z: f32,
  sun_radius_rad: f32,
}

fn lit_point(body: WorldLight, position: vec3f) -> LitPoint {
  let lens = materials_view.sky.lens;
  let offset_km = to_air(lens, position * 1e-3);
  let eye_rho_km = lens.eye_y_km * lens.horizon_sin;
  let rho2 = max(eye_rho_km * eye_rho_km + 2 * lens.eye_y_km * offset_km.y + dot(offset_km, offset_km), 0);
  let up = normalize(offset_km + vec3f(0, lens.eye_y_km, 0));
  let sun = body.in_air.xyz;
  return LitPoint(up, sun, rho2, radius_of(materials_view.globe, rho2) * dot(up, sun), body.in_air.w);
}

fn light_at(column: f32, rho2: f32, slice: i32) -> vec3f {
  let row = sqrt(sqrt(saturate(rho2 / materials_view.globe.top_rho2))) * f32(kLightRows - 1);
  let size = vec3f(vec3i(kDepthColumns, kLightRows, kLightSlices));
  return textureSampleLevel(light_texture, bilinear, (vec3f(column, row, f32(slice)) + 0.5) / size, 0).rgb;
}

// From above the air, the ray to the sun is looked up where it enters.
fn beam_share(point: LitPoint, slice: i32) -> vec3f {
  let globe = materials_view.globe;
  let rho2 = min(point.rho2, globe.top_rho2);
  let entry_z = -sqrt(max(point.sun_z * point.sun_z - (point.rho2 - rho2), 0));
  let column = depth_column(globe, sqrt(rho2), select(point.sun_z, entry_z, point.sun_z < 0));
  return exp(-light_at(column * f32(kDepthColumns - 1), rho2, slice)) *
         sun_visibility(globe, point.sun_radius_rad, sqrt(point.rho2), point.sun_z);
}

// The shares of Shadow.
fn shade_at(position: vec3f) -> vec3f {
  if materials_view.shadow.axis.present == 0 { return vec3f(1); }
  let lens = materials_view.sky.lens;
  let point_km = to_air(lens, position * 1e-3) + vec3f(0, lens.eye_y_km, 0);
  let taps = linear_taps(shadow_position(materials_view.shadow.axis, point_km), kShadowEntries);
  return mix(materials_view.shadow.shares[taps.first].xyz, materials_view.shadow.shares[taps.first + 1].xyz, taps.fraction);
}

fn clear_sun_illuminance(position: vec3f) -> vec3f {
  return beam_share(lit_point(materials_view.sun, position), kBeamSlice) * materials_view.sun.beam_lx.rgb * shade_at(position).x;
}

fn clear_moon_illuminance(position: vec3f) -> vec3f {
  if materials_view.moon.in_sight == 0 { return vec3f(0); }
  return beam_share(lit_point(materials_view.moon, position), kBeamSlice) * materials_view.moon.beam_lx.rgb;
}

// Schmidt's harmonics of a normal with the given parts upward and towards the sun's azimuth.
fn sky_light_shape(up: f32, sunward: f32) -> array<f32, kSkyLightTerms> {
  let up2 = up * up;
  let second = next_azimuthal(sunward, 1 - up2, vec2f(1, sunward));
  let third = next_azimuthal(sunward, 1 - up2, second);
  let fourth = next_azimuthal(sunward, 1 - up2, third);
  return array(1, up, sunward, 1.5 * up2 - 0.5, sqrt(3) * up * sunward, sqrt(3) / 2 * second.y,
               (35 * up2 * up2 - 30 * up2 + 3) / 8, sqrt(10) / 4 * up * (7 * up2 - 3) * sunward,
               sqrt(5) / 4 * (7 * up2 - 1) * second.y, sqrt(70) / 4 * up * third.y, sqrt(35) / 8 * fourth.y);
}

// Above the air, the planet's light thins out with the square of the radius.
fn thinning(rho2: f32) -> f32 {
  let globe = materials_view.globe;
  let share = min(radius_of(globe, globe.top_rho2) / radius_of(globe, rho2), 1);
  return share * share;
}

// The forward peak's light comes from round the sun, and the horizon cuts into it.
fn aureole_share(point: LitPoint) -> vec3f {
  return max(beam_share(point, kAureoleSlice) - beam_share(point, kBeamSlice), vec3f(0)) *
         sun_visibility(materials_view.globe, materials_view.aureole_rad, sqrt(point.rho2), point.sun_z);
}

// As a share of the beam above the air. `facing` is in the air's frame.
fn skylight_share(point: LitPoint, facing: vec3f, shade: vec3f) -> vec3f {
  let up = clamp(dot(facing, point.up), -1, 1);
  let sun_sine = clamp(dot(point.sun, point.up), -1, 1);
  let cell = sun_cell(materials_view.sun_axis, arcsine(sun_sine));
  var shape = sky_light_shape(up, sunward_part(up, sun_sine, dot(facing, point.sun)));
  var share = vec3f(1);
  for (var i = 1; i < kSkyLightTerms; i++) { share += shape[i] * light_at(cell, point.rho2, i); }

  let diffuse = max(share, vec3f(0)) * exp(light_at(cell, point.rho2, 0)) * (kPi * thinning(point.rho2));
  return diffuse * mix(shade.y, shade.z, max(up, 0)) + aureole_share(point) * (max(dot(facing, point.sun), 0) * shade.x);
}

// The night's glow is taken as it is on the ground.
fn glow_illuminance(up: f32) -> vec3f {
  let side = materials_view.glow_lx[1].rgb;
  let rise = 0.5 * (materials_view.glow_lx[0].rgb - materials_view.glow_lx[2].rgb);
  return max(side + up * (rise + up * (materials_view.glow_lx[2].rgb + rise - side)), vec3f(0));
}

fn clear_sky_illuminance(position: vec3f, normal: vec3f) -> vec3f {
  let facing = normalize(to_air(materials_view.sky.lens, normal));
  let point = lit_point(materials_view.sun, position);
  var light = skylight_share(point, facing, shade_at(position)) * materials_view.sun.beam_lx.rgb +
              glow_illuminance(dot(facing, point.up));
  if materials_view.moon.in_sight != 0 {
    light += skylight_share(lit_point(materials_view.moon, position), facing, vec3f(1)) * materials_view.moon.beam_lx.rgb;
  }
  return light * materials_view.sky_tint.rgb;
}

// On level surfaces that face up and down.
struct LevelLight {
  above_lx: vec3f,
  below_lx: vec3f,
}

// As skylight_share, of which only the terms without an azimuth are left.
fn add_level_light(sum: ptr<function, LevelLight>, point: LitPoint, beam_lx: vec3f, shade: vec3f) {
  let sun_sine = clamp(dot(point.sun, point.up), -1, 1);
  let cell = sun_cell(materials_view.sun_axis, arcsine(sun_sine));
  let mean = exp(light_at(cell, point.rho2, 0)) * (kPi * thinning(point.rho2));
  let odd = light_at(cell, point.rho2, 1);
  let even = 1 + light_at(cell, point.rho2, 3) + light_at(cell, point.rho2, 6);
  (*sum).above_lx += beam_lx * (max(even + odd, vec3f(0)) * mean * shade.z + aureole_share(point) * (max(sun_sine, 0) * shade.x));
  (*sum).below_lx += beam_lx * max(even - odd, vec3f(0)) * mean * shade.y;
}

fn clear_level_light(position: vec3f) -> LevelLight {
  var sum = LevelLight(materials_view.glow_lx[0].rgb, materials_view.glow_lx[2].rgb);
  add_level_light(&sum, lit_point(materials_view.sun, position), materials_view.sun.beam_lx.rgb, shade_at(position));
  if materials_view.moon.in_sight != 0 {
    add_level_light(&sum, lit_point(materials_view.moon, position), materials_view.moon.beam_lx.rgb, vec3f(1));
  }
  return LevelLight(sum.above_lx * materials_view.sky_tint.rgb, sum.below_lx * materials_view.sky_tint.rgb);
}
