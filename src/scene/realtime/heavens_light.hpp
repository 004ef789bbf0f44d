#pragma once

// All that is behind the air, in a pixel. The twin of shaders/bindings/heavens.wgsl.

#include "scene/realtime/disk.hpp"
#include "scene/realtime/heavens_setup.hpp"
#include "scene/realtime/lens.hpp"
#include "scene/realtime/material.hpp"

namespace welkin::realtime {

/// A picture's linear colour at a `chart_point`.
template <class R>
WELKIN_FORMULA Triple<R> chart_color(const ChartLevel& chart, const Pair<R>& point) {
  const auto width = static_cast<float>(chart.width);
  const R x = point.x * width - 0.5F;
  const R y = point.y * (width / 2) - 0.5F;
  const auto last = static_cast<std::uint32_t>(chart.width - 1);
  const auto left = to_word(floor(x)) & last;
  const auto right = (left + 1U) & last;
  const auto upper = to_word(clamp(floor(y), 0, width / 2 - 1) * width);
  const auto lower = to_word(clamp(floor(y) + 1, 0, width / 2 - 1) * width);
  const R across = x - floor(x);
  return mix(mix(decode_texel<R>(texel_at(chart.texels, upper + left), false).value,
                 decode_texel<R>(texel_at(chart.texels, upper + right), false).value, across),
             mix(decode_texel<R>(texel_at(chart.texels, lower + left), false).value,
                 decode_texel<R>(texel_at(chart.texels, lower + right), false).value, across),
             y - floor(y)) *
         (1.0F / (255 * 255));
}

/// The same in a direction of its own frame.
template <class R>
WELKIN_FORMULA Triple<R> chart_color(const ChartLevel& chart, const Triple<R>& direction) {
  return chart_color(chart, chart_point(direction));
}

/// For a direction in the air's frame, with 1 for its white.
template <class R>
WELKIN_FORMULA Triple<R> backdrop_color(const HeavensSetup& heavens, const Triple<R>& direction) {
  return chart_color(heavens.backdrop, transform(heavens.view.backdrop_from_air, direction));
}

/// For a unit direction in the air's frame.
template <class R>
WELKIN_FORMULA auto is_near(const Disk& disk, const Triple<R>& direction) {
  const Triple<R> off = direction - xyz<R>(disk.bounds);
  return dot(off, off) < disk.bounds.w;
}

/// The disks' mean radiance over the pixel with the given centre. w: the share of it that the moon covers.
/// Few pixels need it, so it takes one at a time.
[[nodiscard]] Float4 disk_light(const HeavensSetup& heavens, const Lens& lens, float x, float y);

template <class R>
struct Disks {
  Triple<R> light;
  R open;  ///< The share of the pixel in which the backdrop shows.
};

/// The same for a run of SIMD lanes.
template <class R>
WELKIN_FORMULA Disks<R> disks_from(const HeavensSetup& heavens, const Lens& lens, float first_x, float y) {
  std::array<std::array<float, R::kLanes>, 4> lanes;
  for (int i = 0; i < R::kLanes; ++i) {
    const Float4 light = disk_light(heavens, lens, first_x + static_cast<float>(i), y);
    lanes[0][i] = light.x;
    lanes[1][i] = light.y;
    lanes[2][i] = light.z;
    lanes[3][i] = light.w;
  }
  return {{R::load(lanes[0].data()), R::load(lanes[1].data()), R::load(lanes[2].data())},
          1 - R::load(lanes[3].data())};
}

/// The number of the first speck that may touch a pixel, or 0.
WELKIN_FORMULA std::size_t first_speck(const HeavensSetup& heavens, float x, float y) {
  const SpeckTiles& tiles = heavens.view.tiles;
  const auto column = static_cast<int>(floor(x * tiles.tile_from_pixel.x + tiles.tile_from_pixel.z));
  const auto row = static_cast<int>(floor(y * tiles.tile_from_pixel.y + tiles.tile_from_pixel.w));
  if (column < 0 || row < 0 || column >= tiles.columns || row >= tiles.rows) return 0;
  return static_cast<int>(heavens.specks[1 + row * tiles.columns + column]);
}

template <class R>
WELKIN_FORMULA bool is_near_a_disk(const HeavensView& view, const Triple<R>& direction) {
  return any(is_near(view.sun.disk, direction) || is_near(view.moon.disk, direction));
}

/// Adds the specks to a pixel, or to a run of them along a line. `seen(x, y, measure)` is the transmittance
/// to space at a point of the picture.
template <class R, class Seen>
WELKIN_FORMULA Triple<R> with_specks(Triple<R> light, const HeavensSetup& heavens, const Lens& lens,
                                     float first_x, const R& x, float y, const Seen& seen) {
  for (std::size_t number = first_speck(heavens, first_x, y); number != 0;) {
    const float* speck = &heavens.specks[kSpeckFloats * number];
    number = static_cast<int>(speck[3]);
    const float reach = speck[2] + 0.5F;
    if (abs(y - speck[1]) >= reach || !any(abs(x - speck[0]) < reach)) continue;
    const R share = spot_share(x - speck[0], speck[2]) * spot_share(y - speck[1], speck[2]) /
                    pixel_solid_angle(lens, plane_point<R>(lens, x, y));
    light =
        light + Triple<R>{speck[4], speck[5], speck[6]} * seen(R(speck[0]), speck[1], R(speck[7])) * share;
  }
  return light;
}

/// Disks, stars and backdrop, after the air has dimmed them. `direction` is a unit vector in the air's frame.
template <class Seen>
WELKIN_FORMULA Triple<float> behind_the_air(const HeavensSetup& heavens, const Lens& lens, float x, float y,
                                            const Triple<float>& direction, float measure, const Seen& seen) {
  const HeavensView& view = heavens.view;
  Triple<float> light = {0, 0, 0};
  const bool near = is_near_a_disk(view, direction);
  if ((near || view.backdrop > 0) && measure >= 0) {
    if (view.backdrop > 0) light = backdrop_color(heavens, direction) * view.backdrop;
    const Float4 disks = near ? disk_light(heavens, lens, x, y) : Float4{};
    light = (xyz<float>(disks) + light * (1 - disks.w)) * seen(x, y, measure);
  }
  return with_specks(light, heavens, lens, x, x, y, seen);
}

}  // namespace welkin::realtime
