// What each slice adds of light scattered several times, by channel.
//
// A workgroup takes a slice. Its columns differ only in azimuth and sun cell, so it first sums the harmonics
// over their degrees, once for each cell that the columns span.
#import bindings/diffuse

const kCellsAtOnce = 14;
var<workgroup> series: array<array<Float8, kMaxDegree + 1>, kCellsAtOnce>;

// The source along the line of sight, over the mean radiance. `cells` counts from the start of `series`.
fn sum_orders(cells: LinearTaps, mu: f32, sunward: f32) -> Float8 {
  var azimuthal = vec2f(1, sunward);
  var sum = Float8();
  for (var order = 0; order <= air.degree; order++) {
    sum += azimuthal.x * band_mix(series[cells.first][order], series[cells.first + 1][order], cells.fraction);
    azimuthal = next_azimuthal(sunward, 1 - mu * mu, azimuthal);
  }
  return sum;
}

@compute @workgroup_size(kDiffuseThreads)
fn main(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
  let workgroup = vec3u(group.xy, in_tables(group).z);
  let at = table_row(workgroup.z);
  let table = at.table;
  let row = rows[at.row];
  let slice = at.row * kSlices + i32(workgroup.y);
  let sample = slices[slice].sample;
  let shells = linear_taps(sample.shell, air.shell_count);
  let mu = view_sine(air.globe, row, sample);

  // The sun's elevation runs one way from the first column to the last.
  let ends = vec2i(cell_taps(table, sample, cosine_of(0)).first,
                   cell_taps(table, sample, cosine_of(view.table.diffuse_columns - 1)).first);
  let lowest = min(ends.x, ends.y);
  let highest = max(ends.x, ends.y);
  let column = i32(workgroup.x) * kDiffuseThreads + i32(thread);
  let cosine = cosine_of(min(column, view.table.diffuse_columns - 1));
  let cells = cell_taps(table, sample, cosine);
  let cell = clamp(cells.first, lowest, highest);  // Only rounding could put it outside.
  var light = Float8();
  if column < view.table.diffuse_columns { light = scattered_mean(table, slice, cosine); }

  for (var first = lowest; first <= highest; first += kCellsAtOnce - 1) {
    let count = min(highest + 2 - first, kCellsAtOnce);
    // The last threads are the first to be free.
    for (var task = kDiffuseThreads - 1 - i32(thread); task < count * (air.degree + 1); task += kDiffuseThreads) {
      series[task % count][task / count] = sum_degrees(shells, first + task % count, task / count, mu);
    }
    workgroupBarrier();
    if column < view.table.diffuse_columns && cell >= first && cell < first + count - 1 {
      let sunward = sunward_at(table, row, sample, mu, cosine);
      let shape = sum_orders(LinearTaps(cell - first, cells.fraction + f32(cells.first - cell)), mu, sunward);
      store_diffuse(vec3u(u32(column), workgroup.yz), product(light, shape));
    }
    workgroupBarrier();
  }
}
