// What each slice adds of light scattered several times, by channel. The twin of src/cpu/diffuse-inl.hpp.
//
// A workgroup takes a slice. Its columns differ only in azimuth and sun cell, so it first sums the harmonics
// over their degrees, once for each cell that the columns span.
#import bindings/levels

@bind var<storage> shapes: array<Float8>;
@bind var<storage> rows: array<Row>;
@bind var<storage> steps: array<Step>;
@bind var<storage> slices: array<Slice>;
@bind var<storage, read_write> diffuse: array<vec4f>;

const kCellsAtOnce = 14;
var<workgroup> series: array<array<Float8, kMaxDegree + 1>, kCellsAtOnce>;

fn cosine_of(column: i32) -> f32 {
  return column_cosine(view.table, f32(column) / f32(view.table.diffuse_columns - 1));
}

fn mean_radiance(table: i32, sample: Sample, cosine: f32) -> Float8 {
  let shells = linear_taps(sample.shell, air.shell_count);
  let cells = cell_taps(table, sample, cosine);
  return band_exp(band_mix(level_at(shells.first, cells), level_at(shells.first + 1, cells), shells.fraction)) *
         shade_of(table, sample, cosine).y;
}

// One order's term of the shape, for a line of sight whose elevation has the sine `mu`.
fn sum_degrees(shells: LinearTaps, cell: i32, order: i32, mu: f32) -> Float8 {
  let first = order * (2 * air.degree + 3 - order) / 2;
  let low = (shells.first * air.sun_axis.count + cell) * air.moment_count;
  let high = low + air.sun_axis.count * air.moment_count;
  var legendre = vec2f(0);
  var sum = Float8();
  for (var i = first; i <= first + air.degree - order; i++) {
    legendre = next_legendre(air.moments[i].recurrence, mu, legendre);
    sum += legendre.x * band_mix(shapes[low + i], shapes[high + i], shells.fraction);
  }
  return sum;
}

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

// The mean radiance changes fast and is taken at every step; its shape changes slowly, and once a slice does.
fn scattered_mean(table: i32, slice: i32, cosine: f32) -> Float8 {
  var light = Float8();
  for (var i = slice * view.table.steps_per_slice; i < (slice + 1) * view.table.steps_per_slice; i++) {
    light += product(mean_radiance(table, steps[i].sample, cosine), steps[i].scattered);
  }
  return light;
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
      let nu = 1 - 0.5 * sun_chord2(light_of(table), row.line.z, row.line.w, cosine);
      let sunward = sunward_part(mu, sun_sine(air.globe, light_of(table), sample, cosine), nu);
      let shape = sum_orders(LinearTaps(cell - first, cells.fraction + f32(cells.first - cell)), mu, sunward);
      diffuse[(i32(workgroup.z) * kSlices + i32(workgroup.y)) * view.table.diffuse_columns + column] =
          channels_of(view.palette, product(light, shape));
    }
    workgroupBarrier();
  }
}
