// The air along a row's ray, which does not depend on the sun. The twin of src/cpu/steps-inl.hpp. A workgroup
// takes a row, and a thread a step.
#import bindings/glow_source
#import bindings/shells
#import lib/slicing

@bind var<storage> air_stored: Air;  // Threads that index a uniform differently take turns.
@bind var<storage> rows: array<Row>;
@bind var<storage, read_write> steps: array<Step>;
@bind var<storage, read_write> slices: array<Slice>;
@bind var<storage, read_write> ends: array<RowEnd>;

// Optical depths, without the forward peak but for the last.
struct Part {
  depth: Float8,
  scattering: Float8,
  peak_depth: Float8,
  columns_km: Float8,
  start_km: f32,
  length_km: f32,
}

// How far a thread has come: depths from the eye, and sums over its step or slice, weighted by the light seen.
struct Walk {
  depth: SunDepth,
  peak_depth: Float8,
  centroid: vec2f,  // The moment in km, and the weight.
  glow: vec4f,
}

const kMaxSteps = kSlices * kMaxStepsPerSlice;
var<workgroup> step_depths: array<SunDepth, kMaxSteps>;
var<workgroup> walks: array<Walk, kMaxSteps>;

fn glow_term(shell: i32, degree: i32) -> Float8 {
  return air_stored.glow.sources[shell][degree];
}

fn part_start_km(row: Row, index: i32) -> f32 {
  let slicing = Slicing(row.slicing.x, row.slicing.y, row.slicing.z);
  let along_km = slice_along(slicing, f32(index) / f32(view.table.steps_per_slice * kStepParts));
  return select(clamp(along_km, row.start_km, row.end_km), row.start_km, index == 0);
}

fn part_at(row: Row, index: i32) -> Part {
  var part = Part();
  part.start_km = part_start_km(row, index);
  part.length_km = max(part_start_km(row, index + 1) - part.start_km, 0);
  let height_km = height_of(air.globe, rho2_along(row.low_rho2, row.low_z, part.start_km + part.length_km / 2));
  for (var i = 0; i < air.layer_count; i++) {
    let layer = air.layers[i];
    let column_km = part.length_km * profile_density(layer.profile, height_km);
    part.columns_km += column_km * Float8(vec4f(vec4i(i) == vec4i(0, 1, 2, 3)), vec4f(vec4i(i) == vec4i(4, 5, 6, 7)));
    part.depth += column_km * layer.extinction_per_km;
    part.scattering += column_km * (layer.scattering_per_km - layer.peak_per_km);
    part.peak_depth += column_km * layer.peak_per_km;
  }
  return part;
}

fn sample_at(row: Row, along_km: f32) -> Sample {
  let rho_km = sqrt(rho2_along(row.low_rho2, row.low_z, along_km));
  let point = row.line.xy + along_km * row.line.zw;
  return Sample(point.x, point.y, rho_km, shell_at(rho_km));
}

fn through(depth: Float8) -> Float8 {
  return Float8(transmittance(depth[0]), transmittance(depth[1]));
}

fn mean_through(depth: Float8) -> Float8 {
  return Float8(mean_transmittance(depth[0]), mean_transmittance(depth[1]));
}

fn flushed(light: Float8) -> Float8 {
  return Float8(flush_tiny(light[0]), flush_tiny(light[1]));
}

fn share_of(share: Float8) -> vec3f {
  return channels_of(view.palette, share).rgb * view.palette.per_white.rgb;
}

fn opacity_of(depth: Float8) -> vec3f {
  return share_of(product(depth, mean_through(depth)));
}

fn true_depths(depth: SunDepth, least_share: f32) -> vec4f {
  let scale = max(band_sum(depth.scaled + depth.peak) / (8 * kSummedDepth), 1);
  let whole = (depth.scaled + depth.peak) * (1 / scale);
  let seen = max(share_of(through(whole)), vec3f(least_share * band_sum(through(whole)) / 8));
  return vec4f(channel_depth(opacity_of(whole), seen) * scale, 0);
}

fn next_step(walk: ptr<function, Walk>, row: Row, index: i32) -> Step {
  var centroid = vec2f(0);
  var scattered = Float8();
  var scattering = Float8();
  var columns_km = Float8();
  for (var i = 0; i < kStepParts; i++) {
    let part = part_at(row, index * kStepParts + i);
    let gain = product(product(through((*walk).depth.scaled), mean_through(part.depth)), part.scattering);
    let share = attenuated_centroid(band_sum(part.depth) / 8);
    let weight = band_sum(gain) + kTiny;
    centroid += weight * vec2f(part.start_km + share * part.length_km, 1);
    (*walk).peak_depth += weight * ((*walk).depth.peak + share * part.peak_depth);
    (*walk).depth.scaled += part.depth;
    (*walk).depth.peak += part.peak_depth;
    scattered += gain;
    scattering += part.scattering;
    columns_km += part.columns_km;
  }
  (*walk).centroid += centroid;
  let seen = Float8(scattered[0] / max(scattering[0], vec4f(kTiny)), scattered[1] / max(scattering[1], vec4f(kTiny)));
  let sample = sample_at(row, centroid.x / centroid.y);
  let glow = glow_source(sample.shell, view_sine(air.globe, row, sample));
  (*walk).glow += channels_of(view.palette, product(glow, flushed(scattered)));
  return Step(flushed(seen), flushed(scattered), columns_km, sample);
}

fn end_slice(walk: Walk, row: Row, end_km: f32) -> Slice {
  let way_km = max(end_km - row.start_km, 1e-9);
  let root = depth_root(true_depths(walk.depth, kLeastSliceShare), way_km);
  return Slice(walk.peak_depth * (1 / walk.centroid.y), vec4f(root.rgb, 0),
               vec4f(1 / max(opacity_of(walk.depth.scaled), vec3f(1e-20)), 0), walk.glow,
               sample_at(row, walk.centroid.x / walk.centroid.y));
}

fn depth_of_step(row: Row, index: i32) -> SunDepth {
  var depth = SunDepth();
  for (var i = 0; i < kStepParts; i++) {
    let part = part_at(row, index * kStepParts + i);
    depth = SunDepth(depth.scaled + part.depth, depth.peak + part.peak_depth);
  }
  return depth;
}

@compute @workgroup_size(kSlices * kMaxStepsPerSlice)
fn main(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) workgroup: vec3u) {
  let row = rows[workgroup.y];
  let index = i32(thread);
  let per_slice = view.table.steps_per_slice;
  let step_count = kSlices * per_slice;
  if index < step_count { step_depths[index] = depth_of_step(row, index); }
  workgroupBarrier();

  if index < step_count {
    var walk = Walk();
    for (var i = 0; i < index; i++) {
      walk.depth = SunDepth(walk.depth.scaled + step_depths[i].scaled, walk.depth.peak + step_depths[i].peak);
    }
    steps[i32(workgroup.y) * step_count + index] = next_step(&walk, row, index);
    walks[index] = walk;
  }
  workgroupBarrier();

  // From here a thread takes a slice.
  if index >= kSlices { return; }
  var walk = Walk();
  for (var i = index * per_slice; i < (index + 1) * per_slice; i++) {
    walk = Walk(walks[i].depth, walk.peak_depth + walks[i].peak_depth, walk.centroid + walks[i].centroid,
                walk.glow + walks[i].glow);
  }
  let end_km = part_start_km(row, (index + 1) * per_slice * kStepParts);
  slices[i32(workgroup.y) * kSlices + index] = end_slice(walk, row, end_km);
  if index == kSlices - 1 {
    ends[workgroup.y] = RowEnd(flushed(through(walk.depth.scaled)), true_depths(walk.depth, 0), sample_at(row, row.end_km));
  }
}
