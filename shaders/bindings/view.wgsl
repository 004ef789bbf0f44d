// What all the passes of a view share.
#import lib/lights
#import lib/scattering

@bind var<uniform> air: Air;
@bind var<uniform> view: ViewPass;

// Off in a pipeline for plain daylight, which then pays nothing for moon, stars and eclipses.
override with_night: bool = true;

// A pass that sets these first lets a compiler drop what they rule out. The usual view has a perspective camera,
// and knots of any backdrop.
var<private> is_usual = false;
var<private> has_one_table = false;

fn view_lens() -> Lens {
  var lens = view.composite.lens;
  if is_usual { lens.projection = kPerspective; }
  return lens;
}

fn second_role() -> i32 {
  return select(view.second.role, kNoSecondTable, has_one_table || !with_night);
}

fn row_count() -> i32 {
  return view.table.sky_rows + view.table.ground_rows;
}

// A row of the first table or the second.
struct TableRow {
  table: i32,
  row: i32,
}

// `line` counts the rows of both.
fn table_row(line: u32) -> TableRow {
  let table = i32(with_night && i32(line) >= row_count());
  return TableRow(table, i32(line) - table * row_count());
}

// From a thread of a pass that fills the window to its column, slice and line.
fn in_tables(thread: vec3u) -> vec3u {
  let window = view.window;
  let second = with_night && i32(thread.z) >= window.rows;
  let index = i32(thread.z) - select(0, window.rows, second);
  let row = index + select(window.first_ground_row - window.sky_rows, window.first_sky_row, index < window.sky_rows);
  return vec3u(thread.x + u32(select(window.first_column, window.second_first_column, second)), thread.y,
               u32(row + select(0, row_count(), second)));
}

fn light_of(table: i32) -> Sunlight {
  if table == 0 { return view.sun; }
  return view.lighting.second;
}

fn has_second_light() -> bool {
  return second_role() == kSecondLight;
}

// From the night's glow to a table.
fn night_of(table: i32) -> vec4f {
  return select(view.lighting.night, vec4f(0), table != 0 && has_second_light());
}

// The shares of Shadow at a point.
fn shade_at(point_km: vec3f) -> vec3f {
  if !with_night || view.lighting.shadow.axis.present == 0 { return vec3f(1); }
  let taps = linear_taps(shadow_position(view.lighting.shadow.axis, point_km), kShadowEntries);
  return mix(view.lighting.shadow.shares[taps.first].xyz, view.lighting.shadow.shares[taps.first + 1].xyz, taps.fraction);
}

fn shade_of(table: i32, sample: Sample, cosine: f32) -> vec3f {
  return shade_at(column_point(table, sample, cosine));
}
