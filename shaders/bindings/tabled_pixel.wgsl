// A pixel from the view's tables: the sky, or the haze before a surface. The twin of src/cpu/stretch-inl.hpp.
#import bindings/filtered
#import bindings/heavens
#import bindings/seen
#pictured #import bindings/pictured

@bind var<storage> aerial: array<vec4f>;
@bind var<storage> slices: array<Slice>;
@bind var backdrop_knots: texture_2d<f32>;

fn aerial_at(slice: i32, place: Place) -> vec4f {
  let first = (place.first_row * kSlices + slice) * view.table.columns + place.columns.first;
  return mix(aerial[first], aerial[first + 1], place.columns.fraction);
}

fn exact_haze(place: Place, slice: f32) -> Haze {
  let taps = linear_taps(slice, kSlices);
  let low = place.rows.first * kSlices + taps.first;
  let high = low + kSlices;
  let texel = mix(mix(aerial_at(low, place), aerial_at(low + 1, place), taps.fraction),
                  mix(aerial_at(high, place), aerial_at(high + 1, place), taps.fraction),
                  place.rows.fraction);
  let root = mix(mix(slices[low].depth_root, slices[low + 1].depth_root, taps.fraction),
                 mix(slices[high].depth_root, slices[high + 1].depth_root, taps.fraction),
                 place.rows.fraction);
  return Haze(radiance_of(texel, place), root);
}

fn haze_at(place: Place, slice: f32) -> Haze {
  if OUTPUT_IS_HALF { return filtered_haze(place, slice); }
  return exact_haze(place, slice);
}

fn background(place: Place) -> vec3f {
  if OUTPUT_IS_HALF { return filtered_sky(place); }
  return sky_radiance(place);
}

// The ray through a point of the picture.
struct Aim {
  pixel: vec2f,
  offset_km: vec3f,  // From an orthographic camera's middle.
  per_depth: f32,    // The way along it for a unit of depth.
  sight: Sight,
  course: Course,
  place: Place,
}

fn aim_at(pixel: vec2f) -> Aim {
  let lens = view_lens();
  let point = plane_point(lens, pixel);
  let ray = to_air(lens, camera_ray(lens, point));
  let per_length = inverseSqrt(dot(ray, ray));
  var sight: Sight;
  var offset_km = vec3f(0);
  if lens.projection == kOrthographic {
    offset_km = to_air(lens, vec3f(point * 1e-3, 0));
    sight = parallel_sight(lens, view.sun, offset_km);
  } else {
    sight = central_sight(lens, view.sun, ray * per_length);
  }
  let course = course_of(lens, offset_km, ray * per_length);
  return Aim(pixel, offset_km, dot(ray, ray) * per_length, sight, course, first_place(sight, course));
}

// Where the host drew nothing.
fn sky_color(aim: Aim, clouds: Clouded) -> vec3f {
  var haze = background(aim.place);
  if has_second_light() { haze += background(second_place(aim.sight, aim.course, 0)); }
  var backdrop = vec3f(0);
  if with_night && view.knots.spacing > 0 && aim.sight.measure >= 0 {
    let point = aim.pixel * view.knots.point_from_pixel.xy + view.knots.point_from_pixel.zw;
    backdrop = textureSampleLevel(backdrop_knots, bilinear, point, 0).rgb * view.heavens.backdrop;
  }
  var color = haze * clouds.haze + behind_the_air(aim.pixel, aim.course.direction, aim.sight.measure, backdrop) * clouds.beam;
#pictured   color += pictured_ground(aim.sight, aim.place, aim.offset_km, aim.course.direction, clouds);
  return color;
}

// The air before a surface.
struct Veil {
  radiance: vec3f,  // If it were opaque.
  through: vec3f,
}

fn distance_at_km(aim: Aim, depth: f32) -> f32 {
  return decode_depth_km(view.composite.depth, depth) * aim.per_depth;
}

fn veil_at(aim: Aim, distance_km: f32) -> Veil {
  let reach = reach_of(air.globe, aim.sight, distance_km);
  var haze = haze_at(aim.place, reach.slice);
  if has_second_light() { haze.radiance += haze_at(second_place(aim.sight, aim.course, 0), reach.slice).radiance; }
  return Veil(haze.radiance, transmittance(depth_from_root(haze.depth_root, reach.way_km)).rgb);
}
