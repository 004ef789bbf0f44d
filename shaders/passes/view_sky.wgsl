// Sums the slices of each ray into the aerial volume and the view table. A thread takes one slice of one ray.
#import bindings/haze_phase
#import bindings/view

@bind var<storage> rows: array<Row>;
@bind var<storage> slices: array<Slice>;
@bind var<storage> diffuse: array<vec4f>;
@bind var<storage> lobes: array<f32>;
@bind var<storage, read_write> aerial: array<vec4f>;
@bind var<storage, read_write> sky: array<vec4f>;
@bind var sky_texture_out: texture_storage_2d<rgba16float, write>;
@bind var aerial_texture_out: texture_storage_3d<rgba16float, write>;
@bind var root_texture_out: texture_storage_2d<rgba16float, write>;

var<workgroup> slice_light: array<array<vec4f, kGroupColumns>, kSlices>;
var<workgroup> slice_lobe: array<array<f32, kGroupColumns>, kSlices>;

fn diffuse_at(slice: i32, column: i32) -> vec4f {
  let count = view.table.diffuse_columns;
  let place = f32(column * (count - 1)) / f32(view.table.columns - 1);
  let first = cubic_first(place, count);
  let i = slice * count + i32(first);
  return mat4x4f(diffuse[i], diffuse[i + 1], diffuse[i + 2], diffuse[i + 3]) * cubic_weights(place - first);
}

// `light` is three channels and the grey.
fn texel_of(light: vec4f, lobe: f32, phase: f32) -> vec4f {
  let share = lobe_share(lobe, light.w, phase);
  return vec4f(light.rgb / lobe_factor(share, phase), share);
}

fn as_half(texel: vec4f, scale: f32) -> vec4f {
  return clamp(vec4f(texel.rgb * scale, texel.a), vec4f(-65504), vec4f(65504));
}

@compute @workgroup_size(kGroupColumns, kSlices)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let id = in_tables(thread);
  let column = i32(id.x);
  let table = table_row(id.z).table;
  let row = table_row(id.z).row;
  let slice = row * kSlices + i32(id.y);
  let own_slice = i32(id.z) * kSlices + i32(id.y);
  let at = own_slice * view.table.columns + column;
  slice_light[local.y][local.x] = aerial[at] + diffuse_at(own_slice, column) + slices[slice].glow * night_of(table);
  slice_lobe[local.y][local.x] = lobes[at];

  let cosine = column_cosine(view.table, f32(column) / f32(view.table.columns - 1));
  let phase = haze_phase_at(phase_taps(sun_chord2(light_of(table), rows[row].line.z, rows[row].line.w, cosine)));
  let per_opacity = vec4f(slices[slice].per_opacity.rgb, 1);
  workgroupBarrier();

  var light = vec4f(0);
  var lobe = 0.0;
  for (var i = 0u; i <= local.y; i++) {
    light += slice_light[i][local.x];
    lobe += slice_lobe[i][local.x];
  }
  let haze = texel_of(light, lobe, phase) * per_opacity;
  aerial[at] = haze;
  textureStore(aerial_texture_out, id, as_half(haze, view.filtered.scales[table]));
  if thread.x == 0 { textureStore(root_texture_out, id.yz, as_half(slices[slice].depth_root, 1)); }
  if i32(id.y) == kSlices - 1 {
    let ray = i32(id.z) * view.table.columns + column;
    let whole = texel_of(light + sky[ray], lobe, phase);
    sky[ray] = whole;
    textureStore(sky_texture_out, id.xz, as_half(whole, view.filtered.scales[table]));
  }
}
