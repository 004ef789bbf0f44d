// passes/view_diffuse.wgsl for so few harmonics and columns that sharing their sums would leave most threads idle.
#import bindings/diffuse

@compute @workgroup_size(kGroupColumns, kSlices)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if i32(thread.x) >= view.table.diffuse_columns { return; }
  let line = in_tables(thread).z;
  let at = table_row(line);
  let slice = at.row * kSlices + i32(thread.y);
  let sample = slices[slice].sample;
  let shells = linear_taps(sample.shell, air.shell_count);
  let mu = view_sine(air.globe, rows[at.row], sample);
  let cosine = cosine_of(i32(thread.x));
  let cells = cell_taps(at.table, sample, cosine);
  let sunward = sunward_at(at.table, rows[at.row], sample, mu, cosine);

  var azimuthal = vec2f(1, sunward);
  var shape = Float8();
  for (var order = 0; order <= air.degree; order++) {
    shape += azimuthal.x * band_mix(sum_degrees(shells, cells.first, order, mu),
                                    sum_degrees(shells, cells.first + 1, order, mu), cells.fraction);
    azimuthal = next_azimuthal(sunward, 1 - mu * mu, azimuthal);
  }
  store_diffuse(vec3u(thread.xy, line), product(scattered_mean(at.table, slice, cosine), shape));
}
