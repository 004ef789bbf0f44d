// Pixels blended between guide rays, where the air changes so evenly along a line that this is as exact as a
// half float. Highway includes this file once for each instruction set.

#include "cpu/stretch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

/// The rays of every eighth pixel, along part of a line.
class Guides {
  static constexpr int kStride = 8;
  static constexpr int kCount = Stretch::kRuns * Lanes::kLanes;

 public:
  /// Served by one `aim`. The first and last guides only show how the light bends at the others.
  static constexpr int kPixels = (kCount - 4) * kStride;

  Guides(const AirTables& air, const ViewTables& view, int y)
      : stretch_(air, view, y, kStride),
        heavens_(view, y),
        view_(view),
        decode_(view.setup.composite.depth),
        y_(static_cast<float>(y) + 0.5F),
        stride_rad_(kStride * abs(view.setup.composite.lens.plane_from_pixel.x)),
        most_off_km_(kMostDepthError / greatest_extinction_per_km(air.setup.air)) {}

  /// For the pixels from `first` to `end`. `depths` are the whole line's, if it has surfaces.
  HWY_NOINLINE WELKIN_KERNEL void aim(int first, int end, const float* depths) {
    if (view_.setup.composite.lens.projection == kOrthographic || stride_rad_ > kWidestBlendRad) return;
    origin_ = first - kStride;
    const int runs = ((end - first + kStride - 1) / kStride + 2) / Lanes::kLanes + 1;
    Stretch::Runs<int> firsts{};
    Stretch::Runs<Lanes> own_depths{};
    for (int i = 0; i < runs; ++i) {
      firsts[i] = origin_ + i * Lanes::kLanes * kStride;
      own_depths[i] = depths == nullptr ? decode_.sky : depths_from(depths, firsts[i]);
    }
    stretch_.aim(firsts, runs);
    bool some_fit = false;
    for (int i = 0; i < runs; ++i) {
      const Lanes kind = kind_of(i, own_depths[i]);
      kind.store(&values_[kKind][i * Lanes::kLanes]);
      some_fit = some_fit || any(kind > int{kUnfit});
    }
    if (!some_fit) return;
    end_ = end;
    stretch_.look(own_depths);
    for (int i = 0; i < runs; ++i) keep(i, own_depths[i]);
    pad(runs);
    for (int i = 0; i < runs; ++i) judge(i * Lanes::kLanes + 1);
  }

  /// Turns the colour of a run's surfaces into that of the picture, unless the guides do not serve it.
  [[nodiscard]] bool shade(int first, const Lanes& depth, Color& color) const {
    if (first >= end_) return false;
    const int guide = (first - origin_) / kStride;
    const std::int32_t kind = even_kinds_[guide];
    if (kind == kUnfit || even_kinds_[guide + (Lanes::kLanes - 1) / kStride] != kind) return false;

    const Lanes place = (Lanes::counting(0) + (first - origin_) % kStride) * (1.0F / kStride);
    const auto offsets = hn::ConvertInRangeTo(Ints(), place.v[0]);
    const auto blended = [&](int index) {
      const float* values = &values_[index][guide];
      return mix(lanes_from(values, offsets), lanes_from(values + 1, offsets), place - floor(place));
    };
    const Color light = {blended(kLight), blended(kLight + 1), blended(kLight + 2)};
    if (kind == kSurface) {
      const Lanes depth_km = decode_depth_km(decode_, depth);
      if (any(depth == decode_.sky || !(abs(depth_km - blended(kDepth)) < blended(kLeeway)))) return false;
      const Color per_km = {blended(kExtinction), blended(kExtinction + 1), blended(kExtinction + 2)};
      color = veiled(color, light, per_km * max(depth_km, 0));
    } else {
      if (any(!(depth == decode_.sky))) return false;
      color = heavens_.with_stars(kind == kSky ? heavens_.with_knots(light, first) : light, first);
    }
    color = in_range(view_, Lanes::counting(first) + 0.5F, y_, color);
    return true;
  }

 private:
  /// Of a second difference, over the value. A blend is off by an eighth of it, or by half at a kink.
  static constexpr float kMostBend = 8e-4F;
  /// Of the optical depth to a surface that lies before or behind those of its guides.
  static constexpr float kMostDepthError = 5e-4F;

  /// Whole vectors are read from any guide on.
  static constexpr int kPadding = Lanes::kLanes + 3;

  /// What a guide ends on.
  enum Kind : std::uint8_t { kUnfit, kSky, kGround, kSurface };
  /// The extinction is the mean on the way, for a km of depth. The leeway is most_off_km_ as a depth.
  enum Value : std::uint8_t { kLight = 0, kExtinction = 3, kDepth = 6, kLeeway = 7, kKind = 8, kValues = 9 };

  [[nodiscard]] static float greatest_extinction_per_km(const Air& air) {
    float sum = kTiny;
    for (int i = 0; i < air.layer_count; ++i)
      sum += std::ranges::max(air.layers[i].extinction_per_km) + std::ranges::max(air.layers[i].peak_per_km);
    return sum;
  }

  /// A guide outside the picture takes the depth at its edge.
  [[nodiscard]] Lanes depths_from(const float* depths, int first) const {
    const int last = static_cast<int>(view_.setup.composite.lens.width) - 1;
    std::array<float, Lanes::kLanes> lanes;
    for (int i = 0; i < Lanes::kLanes; ++i) lanes[i] = depths[std::clamp(first + i * kStride, 0, last)];
    return Lanes::load(lanes.data());
  }

  [[nodiscard]] Lanes::Mask may_touch(Disk disk, const Triple<Lanes>& direction) const {
    const float reach = disk.bounds.w > 0 ? sqrt(disk.bounds.w) + stride_rad_ : 0;
    disk.bounds.w = reach * reach;
    return is_near(disk, direction);
  }

  [[nodiscard]] Lanes kind_of(int run, const Lanes& depth) const {
    const HeavensView& heavens = view_.setup.heavens->view;
    const Triple<Lanes>& direction = stretch_.direction(run);
    const Lanes& measure = stretch_.measure(run);
    const Lanes sky =
        select(Lanes(int{heavens_.has_fine_backdrop() ? kUnfit : kSky}), int{kUnfit},
               may_touch(heavens.sun.disk, direction) || may_touch(heavens.moon.disk, direction));
    const Lanes empty = select(sky, int{view_.setup.sun.pictured != 0 ? kUnfit : kGround}, measure < 0);
    // The horizon could cross the line and cross back between two guides.
    return select(select(int{kSurface}, empty, depth == decode_.sky), int{kUnfit},
                  abs(measure) < 0.5F * stride_rad_);
  }

  void keep(int run, const Lanes& depth) {
    const auto [light, optical_depth] = stretch_.veil(run, depth);
    const Lanes depth_km = select(decode_depth_km(decode_, depth), 0, depth == decode_.sky);
    const Color per_km = optical_depth * (1 / max(depth_km, 1e-9F));
    const std::array<Lanes, kKind> values = {
        light.x,  light.y,  light.z,  per_km.x,
        per_km.y, per_km.z, depth_km, most_off_km_ / stretch_.way_per_depth(run)};
    for (int i = 0; i < kKind; ++i) values[i].store(&values_[i][run * Lanes::kLanes]);
  }

  void pad(int runs) {
    for (auto& values : values_) std::fill_n(&values[runs * Lanes::kLanes], kPadding, 0.0F);
  }

  /// For a run of the gaps that follow guides. The guides at both ends of one must be like their neighbours.
  void judge(int first) {
    const auto at = [&](int index, int shift) { return Lanes::load(&values_[index][first + shift]); };
    const Lanes kind = at(kKind, 0);
    Lanes::Mask even = kind == at(kKind, -1) && kind == at(kKind, 1) && kind == at(kKind, 2);
    for (int i = 0; i < kDepth; ++i) {
      const Lanes bend =
          max(abs(at(i, -1) - 2 * at(i, 0) + at(i, 1)), abs(at(i, 0) - 2 * at(i, 1) + at(i, 2)));
      even = even && bend < kMostBend * at(i, 0) + kTiny;
    }
    select(int{kUnfit}, kind, even).store(&even_kinds_[first]);
  }

  Stretch stretch_;
  HeavensLine heavens_;
  std::array<std::array<float, kCount + kPadding>, kValues> values_;
  std::array<std::int32_t, kCount + 1> even_kinds_;  ///< For the gap after each guide.
  const ViewTables& view_;
  const DepthDecode& decode_;
  float y_;
  float stride_rad_;
  float most_off_km_;
  int origin_ = 0;  ///< The pixel of the first guide.
  int end_ = 0;     ///< No pixel from here on is served.
};

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
