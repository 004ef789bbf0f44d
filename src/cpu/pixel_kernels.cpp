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

#include "cpu/guides-inl.hpp"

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

/// Draws the runs of a line: between guides where those serve, and the others a Stretch at a time.
template <class Pixels>
class LinePainter {
 public:
  LinePainter(const AirTables& air, const ViewTables& view, int y)
      : stretch_(air, view, y),
        guides_(air, view, y),
        width_(static_cast<int>(view.setup.composite.lens.width)),
        sky_depth_(view.setup.composite.depth.sky) {}

  void draw(const Line<Pixels>& line) {
    const int whole = width_ / kLanes * kLanes;
    for (int first = 0; first < whole; first += Guides::kPixels) {
      const int end = std::min(first + Guides::kPixels, whole);
      guides_.aim(first, end, line.depth);
      for (int x = first; x < end; x += kLanes) {
        if (x + kAhead < whole) prefetch(line.from(x + kAhead));
        draw_run(x, line.from(x));
      }
    }
    if (whole < width_) draw_rest(whole, line.from(whole));
    shade_waiting();
  }

 private:
  static constexpr int kAhead = 128;

  void prefetch(const Line<Pixels>& run) const {
    constexpr int kCacheLineValues = 64 / sizeof(typename Pixels::Value);
    if (run.depth != nullptr) hwy::Prefetch(run.depth);
    for (int i = 0; i < Pixels::kChannels * kLanes; i += kCacheLineValues) {
      if (among_surfaces_) hwy::Prefetch(run.color + i);
      hwy::Prefetch(run.output + i);
    }
  }

  void draw_run(int x, const Line<Pixels>& run) {
    const Lanes depth = run.depth == nullptr ? sky_depth_ : Lanes::load(run.depth);
    const Lanes::Mask empty = depth == sky_depth_;
    Color color = {0, 0, 0};
    Lanes alpha = 1;
    among_surfaces_ = any(!empty);
    if (among_surfaces_) Pixels::load(run.color, color, alpha);
    alpha = select(alpha, 1, empty);
    if (guides_.shade(x, depth, color)) {
      Pixels::store(color, alpha, run.output);
      return;
    }
    firsts_[waiting_] = x;
    depths_[waiting_] = depth;
    colors_[waiting_] = color;
    alphas_[waiting_] = alpha;
    outputs_[waiting_] = run.output;
    if (++waiting_ == Stretch::kRuns) shade_waiting();
  }

  /// The pixels after the last whole run.
  void draw_rest(int x, const Line<Pixels>& rest) {
    std::array<float, kLanes> depth;
    std::array<typename Pixels::Value, Pixels::kChannels * kLanes> color{};
    depth.fill(sky_depth_);
    if (rest.depth != nullptr) {
      std::copy_n(rest.depth, width_ - x, depth.begin());
      std::copy_n(rest.color, Pixels::kChannels * (width_ - x), color.begin());
    }
    draw_run(x, {depth.data(), color.data(), color.data()});
    shade_waiting();
    std::copy_n(color.begin(), Pixels::kChannels * (width_ - x), rest.output);
  }

  HWY_NOINLINE WELKIN_KERNEL void shade_waiting() {
    if (waiting_ == 0) return;
    stretch_.shade(firsts_, waiting_, depths_, colors_);
    for (int i = 0; i < waiting_; ++i) Pixels::store(colors_[i], alphas_[i], outputs_[i]);
    waiting_ = 0;
  }

  Stretch stretch_;
  Guides guides_;
  Stretch::Runs<Color> colors_;
  Stretch::Runs<Lanes> depths_, alphas_;
  Stretch::Runs<typename Pixels::Value*> outputs_;
  Stretch::Runs<int> firsts_{};
  int waiting_ = 0;
  int width_;
  float sky_depth_;
  bool among_surfaces_ = false;
};

template <class Pixels>
WELKIN_KERNEL void draw(const AirTables& air, const ViewTables& view, int y, const Line<Pixels>& line) {
  LinePainter<Pixels>(air, view, y).draw(line);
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
