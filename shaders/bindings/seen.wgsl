// What the view's tables let through of all that is behind the air.
#import bindings/view

@bind var<storage> ends: array<RowEnd>;

// The true transmittance to space.
fn seen_at(pixel: vec2f, measure: f32) -> vec3f {
  let rows = row_taps(view.table, measure);
  let depth = mix(ends[rows.first].depth, ends[rows.first + 1].depth, rows.fraction);
  return select(transmittance(depth).rgb, vec3f(0), measure < 0);
}
