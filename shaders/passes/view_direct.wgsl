// What each slice adds of sunlight scattered once. The twin of SkyRow::add_sunlight in src/cpu/sky-inl.hpp.
// A thread takes one slice of one ray, and the threads of a ray share its phase functions.
#import bindings/sunlight

@bind var<storage> phases: array<array<Float8, 4>>;  // Each is a PhaseSample.
@bind var<storage> rows: array<Row>;
@bind var<storage> steps: array<Step>;
@bind var<storage> slices: array<Slice>;
@bind var<storage, read_write> aerial: array<vec4f>;  // By channel, until view_sky sums them.
@bind var<storage, read_write> lobes: array<f32>;     // The grey of what has the haze's own phase function.

// [scatterer][part of a PhaseSample][band group][ray], times the scatterer's coefficient.
var<workgroup> ray_phases: array<array<array<array<vec4f, kGroupColumns>, 2>, 4>, kLayerSlots>;

fn share_phases(table: i32, angle: LinearTaps, local: vec3u) {
  for (var task = local.y; task < u32(air.scatterer_count) * 4; task += u32(kSlices)) {
    let i = task / 4;
    let part = task % 4;
    let first = i32(i) * kPhaseAngles + angle.first;
    let scale = air.layers[i].scattering_per_km * mix(1, light_of(table).glow, air.layers[i].haze);
    let phase = product(scale, band_mix(phases[first][part], phases[first + 1][part], angle.fraction));
    ray_phases[i][part][0][local.x] = phase[0];
    ray_phases[i][part][1][local.x] = phase[1];
  }
}

fn phase_of(scatterer: i32, part: i32, ray: u32) -> Float8 {
  return Float8(ray_phases[scatterer][part][0][ray], ray_phases[scatterer][part][1][ray]);
}

fn aureole_at(table: i32, slice: i32, cosine: f32) -> array<Float8, 3> {
  let depth = sun_depth(table, slices[slice].sample, cosine).peak + slices[slice].peak_depth;
  let low = aureole_weights(depth[0]);
  let high = aureole_weights(depth[1]);
  return array(Float8(low[0], high[0]), Float8(low[1], high[1]), Float8(low[2], high[2]));
}

// A slice may have fewer steps than kMaxStepsPerSlice.
fn step_of(slice: i32, index: i32) -> i32 {
  return slice * view.table.steps_per_slice + min(index, view.table.steps_per_slice - 1);
}

fn seen_beam(table: i32, slice: i32, index: i32, cosine: f32) -> Float8 {
  if index >= view.table.steps_per_slice { return Float8(); }
  let at = step_of(slice, index);
  return product(beam_at(table, steps[at].sample, cosine), steps[at].seen);
}

fn column_km(slice: i32, index: i32, layer: i32) -> f32 {
  return steps[step_of(slice, index)].columns_km[layer >> 2][layer & 3];
}

@compute @workgroup_size(kGroupColumns, kSlices)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let id = in_tables(thread);
  let table = table_row(id.z).table;
  let row = table_row(id.z).row;
  let slice = row * kSlices + i32(id.y);
  let cosine = column_cosine(view.table, f32(id.x) / f32(view.table.columns - 1));
  share_phases(table, phase_taps(sun_chord2(light_of(table), rows[row].line.z, rows[row].line.w, cosine)), local);
  let aureole = aureole_at(table, slice, cosine);
  // Written out, so that they stay in registers.
  const_assert kMaxStepsPerSlice == 3;
  let beams = array(seen_beam(table, slice, 0, cosine), seen_beam(table, slice, 1, cosine),
                    seen_beam(table, slice, 2, cosine));
  workgroupBarrier();

  var light = Float8();
  var lobe = Float8();
  for (var i = 0; i < air.scatterer_count; i++) {
    let lit = beams[0] * column_km(slice, 0, i) + beams[1] * column_km(slice, 1, i) + beams[2] * column_km(slice, 2, i);
    let whole = product(lit, phase_of(i, 0, local.x));
    light += whole;
    if air.layers[i].haze == 0 { continue; }  // Molecules have no forward peak.
    lobe += whole;
    light += product(lit, product(aureole[0], phase_of(i, 1, local.x)) + product(aureole[1], phase_of(i, 2, local.x)) +
                          product(aureole[2], phase_of(i, 3, local.x)));
  }
  let at = (i32(id.z) * kSlices + i32(id.y)) * view.table.columns + i32(id.x);
  aerial[at] = channels_of(view.palette, light);
  lobes[at] = channels_of(view.palette, lobe + product(lobe, aureole[0])).w;
}
