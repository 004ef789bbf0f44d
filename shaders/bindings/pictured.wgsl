// Shades a pictured ground. The twin of pictured_ground in src/cpu/rays-inl.hpp.
#import bindings/material
#import bindings/sky
#import lib/surface_light

@bind var<storage> ground: array<GroundLight>;

fn blend_light(a: GroundLight, b: GroundLight, t: f32) -> GroundLight {
  return GroundLight(mix(a.sky, b.sky, t), mix(a.beam, b.beam, t), mix(a.seen, b.seen, t));
}

fn ground_light(place: Place) -> GroundLight {
  let low = first_texel(place);
  let high = low + view.table.columns;
  return blend_light(blend_light(ground[low], ground[low + 1], place.columns.fraction),
                     blend_light(ground[high], ground[high + 1], place.columns.fraction), place.rows.fraction);
}

// The waves blur the halo round the sun.
fn mirrored_sky(direction: vec3f) -> vec3f {
  let lens = view.composite.lens;
  return whole_sky(central_sight(lens, view.sun, direction), course_of(lens, vec3f(0), direction),
                   2 * surface_view.slope_variance);
}

fn clouded_ground(light: GroundLight, response: Response, to_beam: vec3f, clouds: Clouded) -> vec3f {
  return light.sky.rgb * response.sky * clouds.sky +
         light.beam.rgb * (to_beam * clouds.beam + (response.sky + response.mirror) * clouds.diffused);
}

// What the ground adds to a ray that starts `offset_km` beside the middle one.
fn pictured_ground(sight: Sight, place: Place, offset_km: vec3f, direction: vec3f, clouds: Clouded) -> vec3f {
  if sight.measure >= 0 { return vec3f(0); }
  let landing = landing_of(surface_view, offset_km * vec3f(1, 0, 1), direction, sight.clearance);
  let material = material_at(landing, surface_view.sun.xyz);
  let response = response_of(surface_view, landing, material, direction, vec3f(view.sun.x, view.sun.y, 0));
  var own = response.emitted;
  if response.mirror > 0 { own += mirrored_sky(mirror_direction(surface_view, landing, direction)) * (response.mirror * clouds.sky); }
  let light = ground_light(place);
  var sum = clouded_ground(light, response, response.beam, clouds) * place.scale + light.seen.rgb * own;
  if has_second_light() {
    let second = second_place(sight, course_of(view.composite.lens, offset_km, direction), 0);
    let beam = response_of(surface_view, landing, material, direction, view.second.direction.xyz).beam;
    sum += clouded_ground(ground_light(second), response, beam, clouds) * second.scale;
  }
  return sum * clouds.through;
}
