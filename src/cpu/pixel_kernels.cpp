#include "cpu/pixel_kernels.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

#include "atmosphere/realtime/scattering.hpp"
#include "scene/realtime/heavens_light.hpp"
#include "scene/realtime/lights.hpp"
#include "scene/realtime/material.hpp"
#include "scene/realtime/surface_light.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pixel_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stretch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {
namespace {

using Floats = hn::ScalableTag<float>;
using HalfBits = hn::Rebind<std::uint16_t, Floats>;
using Halves = hn::Rebind<hwy::float16_t, Floats>;
constexpr int kLanes = Lanes::kLanes;

/// Three floats a pixel.
struct FloatPixels {
  using Value = float;
  static constexpr int kChannels = 3;

  static void load(const float* from, Color& color, Lanes& /*alpha*/) {
    hn::LoadInterleaved3(Floats(), from, color.x.v[0], color.y.v[0], color.z.v[0]);
  }

  static void store(const Color& color, const Lanes& /*alpha*/, float* to) {
    hn::StoreInterleaved3(color.x.v[0], color.y.v[0], color.z.v[0], Floats(), to);
  }
};

/// Four half floats a pixel.
struct HalfPixels {
  using Value = std::uint16_t;
  static constexpr int kChannels = 4;

  static void load(const std::uint16_t* from, Color& color, Lanes& alpha) {
    std::array<hn::Vec<HalfBits>, 4> bits;
    hn::LoadInterleaved4(HalfBits(), from, bits[0], bits[1], bits[2], bits[3]);
    color = {from_half(bits[0]), from_half(bits[1]), from_half(bits[2])};
    alpha = from_half(bits[3]);
  }

  static void store(const Color& color, const Lanes& alpha, std::uint16_t* to) {
    hn::StoreInterleaved4(to_half(color.x), to_half(color.y), to_half(color.z), to_half(alpha), HalfBits(),
                          to);
  }

  static Lanes from_half(hn::Vec<HalfBits> bits) {
    Lanes result;
    result.v[0] = hn::PromoteTo(Floats(), hn::BitCast(Halves(), bits));
    return result;
  }

  static hn::Vec<HalfBits> to_half(const Lanes& value) {
    return hn::BitCast(HalfBits(), hn::DemoteTo(Halves(), value.v[0]));
  }
};

/// Pixels of a line, from one of them on. Without `depth` there are no surfaces.
template <class Pixels>
struct Line {
  const float* depth;
  const Pixels::Value* color;
  Pixels::Value* output;

  [[nodiscard]] Line from(int x) const {
    return {depth == nullptr ? nullptr : depth + x, color + Pixels::kChannels * x,
            output + Pixels::kChannels * x};
  }
};

template <class T>
void prefetch(const T* first, int count) {
  constexpr int kCacheLineBytes = 64;
  for (int i = 0; i < count; i += kCacheLineBytes / sizeof(T)) hwy::Prefetch(first + i);
}

/// So many pixels of the line come `after` these runs. The memory of the next is fetched meanwhile.
template <class Pixels>
void draw_runs(Stretch& stretch, int first, int runs, int after, float sky_depth, const Line<Pixels>& line) {
  Stretch::Runs<Lanes> depths;
  Stretch::Runs<Color> colors;
  Stretch::Runs<Lanes> alphas;
  for (int i = 0; i < runs; ++i) {
    depths[i] = line.depth == nullptr ? sky_depth : Lanes::load(line.depth + i * kLanes);
    const Lanes::Mask empty = depths[i] == sky_depth;
    Lanes alpha = 1;
    if (any(!empty)) Pixels::load(line.from(i * kLanes).color, colors[i], alpha);
    alphas[i] = select(alpha, 1, empty);
    if (i * kLanes >= after) continue;
    const Line<Pixels> next = line.from((runs + i) * kLanes);
    if (next.depth != nullptr) prefetch(next.depth, kLanes);
    if (any(!empty)) prefetch(next.color, Pixels::kChannels * kLanes);
    prefetch(next.output, Pixels::kChannels * kLanes);
  }
  stretch.shade(first, runs, depths, colors);
  for (int i = 0; i < runs; ++i) Pixels::store(colors[i], alphas[i], line.from(i * kLanes).output);
}

template <class Pixels>
WELKIN_KERNEL void draw(const AirTables& air, const ViewTables& view, int y, const Line<Pixels>& line) {
  const int width = static_cast<int>(view.setup.composite.lens.width);
  const float sky_depth = view.setup.composite.depth.sky;
  Stretch stretch(air, view, y);
  const int whole = width / kLanes * kLanes;
  for (int x = 0; x < whole; x += Stretch::kRuns * kLanes) {
    const int runs = std::min(Stretch::kRuns, (whole - x) / kLanes);
    draw_runs(stretch, x, runs, whole - x - runs * kLanes, sky_depth, line.from(x));
  }
  if (whole == width) return;

  const Line<Pixels> rest = line.from(whole);
  std::array<float, kLanes> depth;
  std::array<typename Pixels::Value, Pixels::kChannels * kLanes> color{};
  depth.fill(sky_depth);
  if (rest.depth != nullptr) {
    std::copy_n(rest.depth, width - whole, depth.begin());
    std::copy_n(rest.color, Pixels::kChannels * (width - whole), color.begin());
  }
  draw_runs<Pixels>(stretch, whole, 1, 0, sky_depth, {depth.data(), color.data(), color.data()});
  std::copy_n(color.begin(), Pixels::kChannels * (width - whole), rest.output);
}

void draw_line(const AirTables& air, const ViewTables& view, int y, const float* depth, float* rgb) {
  draw<FloatPixels>(air, view, y, {depth, rgb, rgb});
}

void composite_line(const AirTables& air, const ViewTables& view, int y, const HostImages& images) {
  const std::size_t first = static_cast<std::size_t>(view.setup.composite.lens.width) * y;
  draw<HalfPixels>(air, view, y, {images.depth + first, images.color + 4 * first, images.output + 4 * first});
}

WELKIN_KERNEL void probe(const AirTables& air, const ViewTables& view, std::span<const Float4> directions,
                         float* rgb) {
  DetailLine detail;
  const Lens& lens = view.setup.composite.lens;
  for (const Float4& direction : directions) {
    const Course<Lanes> course = course_of<Lanes>(lens, {0, 0, 0}, xyz<Lanes>(direction));
    const Sight<Lanes> sight = central_sight(lens, view.setup.sun, course.direction);
    Color sky = whole_sky(air, view, course.direction, 0);
    if (meets_pictured_ground(view, sight)) {
      std::array<Place, 2> places;
      for (int light = 0; light < light_count(view); ++light)
        places[light] = Table(air, view, light).place_of(sight, course);
      sky =
          not_negative(sky + pictured_ground(air, view, sight, places, {0, 0, 0}, course.direction, detail));
    }
    for (const Lanes& channel : {sky.x, sky.y, sky.z}) *rgb++ = hn::GetLane(channel.v[0]);
  }
}

PixelKernels pixel_kernel_set() { return {take_knots, draw_line, composite_line, probe}; }

}  // namespace
}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace welkin::cpu {

HWY_EXPORT(pixel_kernel_set);

PixelKernels pixel_kernels(const Target& target) { return WELKIN_FOR_TARGET(pixel_kernel_set, target)(); }

}  // namespace welkin::cpu
#endif
