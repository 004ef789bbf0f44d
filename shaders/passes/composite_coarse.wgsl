// The usual picture, blended between the rays at the corners of blocks where that does not show. Edges,
// disks, a starry sky, the horizon and a pictured ground keep a ray for each pixel.
//
// Its loops test at their ends, since a software GPU runs any other once more.
#import bindings/usual_pixel

const kBlockSize = vec2u(vec2i(kCoarseBlockWidth, kCoarseBlockHeight));
// So near to the horizon, the sun or the moon, the light could peak between the corners.
const kQuickPixels = 8.0;
// The largest of the corners' values over the least. The haze has a crease where a surface enters the ground.
const kMostSkyRatio = vec4f(1.1);
const kMostRatio = vec4f(1.04);
const kMostRatioPerKm = vec4f(1.025, 1.025, 1.025, 1.15);
// How far a surface may lie from the plane of its corners: a share of its depth, and at most the height in which
// haze thins by about a percent.
const kLeewayShare = 0.007;
const kMostLeewayKm = 0.01;

// What a ray ends on. They are far enough apart not to be alike.
const kUnfit = 0.0;
const kSky = 1.0;
const kGround = 2.0;
const kSurface = 3.0;

struct Corner {
  radiance: vec4f,  // w: what it ends on.
  through: vec4f,   // w: its depth, as the host stored it.
}

// Top left, top right, bottom left, bottom right.
alias Block = array<Corner, 4>;

// Each thread takes the top left corner of its block. Those of the last row and column have no pixels.
var<workgroup> corners: array<array<Corner, kCoarseBlocksAcross + 1>, kCoarseBlocksDown + 1>;

fn veil_of(aim: Aim, depth: f32) -> Veil {
  if depth == view.composite.depth.sky { return Veil(sky_color(aim, kNoClouds), vec3f(0)); }
  return veil_at(aim, distance_at_km(aim, depth));
}

fn is_far_from(disk: Disk, direction: vec3f, margin_rad: f32) -> bool {
  return disk.bounds.w <= 0 || distance(direction, disk.bounds.xyz) > sqrt(disk.bounds.w) + margin_rad;
}

fn end_of(aim: Aim, depth: f32) -> f32 {
  let margin_rad = kQuickPixels * abs(view.composite.lens.plane_from_pixel.y);
  if 2 * abs(aim.sight.measure) < margin_rad || aim.sight.chord2 < margin_rad * margin_rad { return kUnfit; }
  if depth != view.composite.depth.sky { return kSurface; }
  if aim.sight.measure < 0 { return select(kGround, kUnfit, view.sun.pictured != 0); }
  let plain = first_speck(aim.pixel) == 0 && is_far_from(view.heavens.sun.disk, aim.course.direction, margin_rad) &&
              (!with_night || (view.heavens.backdrop == 0 && is_far_from(view.heavens.moon.disk, aim.course.direction, margin_rad)));
  return select(kUnfit, kSky, plain);
}

fn corner_at(texel: vec2u) -> Corner {
  let depth = depth_at(min(texel, tile_size() - 1));
  let aim = aim_at(pixel_of(texel));
  let end = end_of(aim, depth);
  var corner = Corner();
  if end != kUnfit {
    let veil = veil_of(aim, depth);
    corner = Corner(vec4f(veil.radiance, end), vec4f(veil.through, depth));
  }
  return corner;
}

fn are_alike(a: vec4f, b: vec4f, c: vec4f, d: vec4f, most: vec4f) -> bool {
  return all(max(max(a, b), max(c, d)) <= most * min(min(a, b), min(c, d)));
}

// The opacity for a km of depth, and that depth.
fn per_km(corner: Corner) -> vec4f {
  let depth_km = decode_depth_km(view.composite.depth, corner.through.w);
  return vec4f((1.00001 - corner.through.rgb) / depth_km, depth_km);
}

// How far the stored depth of a pixel may lie from the blend of its corners'. Negative if they serve no pixel.
fn leeway_of(block: Block) -> f32 {
  let end = block[0].radiance.w;
  let even = are_alike(block[0].radiance, block[1].radiance, block[2].radiance, block[3].radiance,
                       select(kMostSkyRatio, kMostRatio, end == kSurface));
  if end == kUnfit || !even { return -1; }
  if end != kSurface { return 0; }
  let first = per_km(block[0]);
  if !are_alike(first, per_km(block[1]), per_km(block[2]), per_km(block[3]), kMostRatioPerKm) ||
     !are_alike(block[0].through.rgbb, block[1].through.rgbb, block[2].through.rgbb, block[3].through.rgbb, kMostRatio) {
    return -1;
  }
  let t = view.composite.depth.terms;
  let km_per_depth = select((t.x - first.w * t.z) / (t.z * block[0].through.w + t.w), t.y * (first.w - t.z),
                            view.composite.depth.logarithmic != 0);
  return min(kLeewayShare * first.w, kMostLeewayKm) / abs(km_per_depth);
}

// Unlike `mix`, it is exact between equal values.
fn between(a: Corner, b: Corner, share: f32) -> Corner {
  return Corner(a.radiance + (b.radiance - a.radiance) * share, a.through + (b.through - a.through) * share);
}

fn offset_of(index: u32) -> vec2u {
  return vec2u(index % kBlockSize.x, index / kBlockSize.x);
}

// Returns a bit for each pixel that is left to draw. Its loop reads no uniform, which is slow on a software GPU.
fn draw_between(first: vec2u, block: Block) -> u32 {
  let leeway = leeway_of(block);
  let on_surface = block[0].radiance.w == kSurface;
  let sky_depth = view.composite.depth.sky;
  let has_depth = view.tile.surfaces != 0;
  let size = tile_size();
  let largest = view.composite.scale.w;
  var left_over = 0u;
  var index = 0u;
  loop {
    let offset = offset_of(index);
    let texel = first + offset;
    let depth = select(sky_depth, textureLoad(host_depth, texel, 0).x, has_depth);
    let share = vec2f(offset) / vec2f(kBlockSize);
    let blend = between(between(block[0], block[2], share.y), between(block[1], block[3], share.y), share.x);
    let served = (abs(depth - blend.through.w) <= leeway) & ((depth != sky_depth) == on_surface);
    let inside = all(texel < size);
    var surface = kNoSurface;
    if on_surface { surface = textureLoad(host_color, texel, 0); }
    if served & inside { textureStore(output, texel, veiled(surface, Veil(blend.radiance.rgb, blend.through.rgb), largest)); }
    left_over |= u32(inside & !served) << index;
    continuing {
      index++;
      break if index == kBlockSize.x * kBlockSize.y;
    }
  }
  return left_over;
}

// `pixels` has a bit for each, and is not 0.
fn draw_each(first: vec2u, pixels: u32) {
  var rest = pixels;
  loop {
    let texel = first + offset_of(firstTrailingBit(rest));
    let depth = depth_at(texel);
    var surface = kNoSurface;
    if depth != view.composite.depth.sky { surface = textureLoad(host_color, texel, 0); }
    store_veiled(texel, surface, veil_of(aim_at(pixel_of(texel)), depth));
    continuing {
      rest &= rest - 1;
      break if rest == 0;
    }
  }
}

@compute @workgroup_size(32, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) id: vec3u) {
  const kBlocks = vec2u(vec2i(kCoarseBlocksAcross, kCoarseBlocksDown));
  const_assert all(kBlocks + 1 == vec2u(32, 4));
  is_usual = true;
  let first = kBlockSize * (group.xy * kBlocks + id.xy);
  corners[id.y][id.x] = corner_at(first);
  workgroupBarrier();
  if all(id.xy < kBlocks) {
    let block = Block(corners[id.y][id.x], corners[id.y][id.x + 1], corners[id.y + 1][id.x], corners[id.y + 1][id.x + 1]);
    let left_over = draw_between(first, block);
    if left_over != 0 { draw_each(first, left_over); }
  }
}
