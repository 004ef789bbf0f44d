// Light that reaches the eye after several scatterings. The twin of src/cpu/diffuse-inl.hpp.
#import bindings/levels

@bind var<storage> shapes: array<Float8>;
@bind var<storage> rows: array<Row>;
@bind var<storage> steps: array<Step>;
@bind var<storage> slices: array<Slice>;
@bind var<storage, read_write> diffuse: array<vec4f>;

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

// The mean radiance changes fast and is taken at every step; its shape changes slowly, and once a slice does.
fn scattered_mean(table: i32, slice: i32, cosine: f32) -> Float8 {
  var light = Float8();
  for (var i = slice * view.table.steps_per_slice; i < (slice + 1) * view.table.steps_per_slice; i++) {
    light += product(mean_radiance(table, steps[i].sample, cosine), steps[i].scattered);
  }
  return light;
}

fn sunward_at(table: i32, row: Row, sample: Sample, mu: f32, cosine: f32) -> f32 {
  let nu = 1 - 0.5 * sun_chord2(light_of(table), row.line.z, row.line.w, cosine);
  return sunward_part(mu, sun_sine(air.globe, light_of(table), sample, cosine), nu);
}

// `at` is a column, a slice and a line.
fn store_diffuse(at: vec3u, light: Float8) {
  diffuse[(i32(at.z) * kSlices + i32(at.y)) * view.table.diffuse_columns + i32(at.x)] = channels_of(view.palette, light);
}
