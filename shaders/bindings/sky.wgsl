// Reads the view table.
#import bindings/haze_phase
#import bindings/view

@bind var<storage> sky: array<vec4f>;

// A ray's place in a view table.
struct Place {
  rows: LinearTaps,
  columns: LinearTaps,
  point: vec2f,  // The same, for a sampler.
  haze_phase: f32,
  first_row: i32,  // Of its table.
  scale: vec3f,    // From its table to the output.
}

// The air before a surface.
struct Haze {
  radiance: vec3f,  // If it were opaque.
  depth_root: vec4f,
}

// Under clouds a ray sees `light`, the clear sky's haze times `haze`, and what it ends on times `through`.
struct Clouded {
  light: vec3f,
  haze: vec3f,
  through: f32,
  // On the ground: the shares of the clear sky's light and beam that arrive, and the diffused beam on the level.
  // In the sky, `beam` is the share of disks and stars that is seen.
  sky: f32,
  diffused: f32,
  beam: f32,
}

const kNoClouds = Clouded(vec3f(0), vec3f(1), 1, 1, 0, 1);

fn texture_place(axis: TextureAxis, x: f32) -> f32 {
  let y = saturate(x * axis.warp.scale + axis.warp.offset);
  return axis.start + y * axis.gain / (1 + axis.warp.bend * y);
}

fn place_in(first_row: i32, scale: vec3f, sight: Sight) -> Place {
  var point = vec2f(texture_place(view.axes.azimuth, sight.azimuth), select(0.5, 0, first_row == 0));
  if sight.measure < 0 {
    point.y += texture_place(view.axes.ground, sqrt(-sight.measure));
  } else {
    point.y += texture_place(view.axes.sky, sqrt(sight.measure));
  }
  return Place(row_taps(view.table, sight.measure), column_taps(view.table, sight.azimuth), point,
               haze_phase_at(phase_taps(sight.chord2)), first_row, scale);
}

// Under the first light, in the table for the ray's side of it.
fn first_place(sight: Sight, course: Course) -> Place {
  let mirrored = second_role() == kSecondSide && heading_of(course).y < 0;
  return place_in(select(0, row_count(), mirrored), view.composite.scale.rgb, sight);
}

fn second_place(sight: Sight, course: Course, blur: f32) -> Place {
  return place_in(row_count(), view.second.scale.rgb, second_sight(view.second, sight, course, blur));
}

// In the output's units.
fn radiance_of(texel: vec4f, place: Place) -> vec3f {
  return texel.rgb * place.scale * lobe_factor(texel.a, place.haze_phase);
}

fn first_texel(place: Place) -> i32 {
  return (place.first_row + place.rows.first) * view.table.columns + place.columns.first;
}

fn sky_radiance(place: Place) -> vec3f {
  let low = first_texel(place);
  let high = low + view.table.columns;
  let texel = mix(mix(sky[low], sky[low + 1], place.columns.fraction),
                  mix(sky[high], sky[high + 1], place.columns.fraction), place.rows.fraction);
  return max(radiance_of(texel, place), vec3f(0));
}

// Under both lights. `blur` is added to the squared chords.
fn whole_sky(sight: Sight, course: Course, blur: f32) -> vec3f {
  var blurred = sight;
  blurred.chord2 = min(sight.chord2 + blur, 4);
  var light = sky_radiance(first_place(blurred, course));
  if has_second_light() { light += sky_radiance(second_place(sight, course, blur)); }
  return light;
}
