// The backdrop as the air dims it, at knots some pixels apart. The twin of shaders/passes/backdrop.wgsl.
// Highway includes this file once for each instruction set, after rays-inl.hpp.

#include <bit>

#include "scene/realtime/heavens_light.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

/// In short loops, like those of a Stretch.
WELKIN_KERNEL inline void take_knots(ViewTables& view, int row) {
  constexpr int kRuns = 8;
  const HeavensSetup& heavens = *view.setup.heavens;
  const Lens& lens = view.setup.composite.lens;
  const auto spacing = static_cast<float>(heavens.knots.spacing);
  for (int first = 0; first < heavens.knots.columns; first += kRuns * Lanes::kLanes) {
    const int runs = std::min(kRuns, (heavens.knots.columns - first - 1) / Lanes::kLanes + 1);
    std::array<Triple<Lanes>, kRuns> directions;
    std::array<Lanes, kRuns> measures;
    bool read = false;
    for (int i = 0; i < runs; ++i) {
      const Lanes x = (Lanes::counting(0) + (first + i * Lanes::kLanes)) * spacing + 0.5F;
      const Pair<Lanes> point = plane_point<Lanes>(lens, x, static_cast<float>(row) * spacing + 0.5F);
      directions[i] = normalize(to_air(lens, camera_ray(lens, point)));
      measures[i] = central_sight(lens, {}, directions[i]).measure;
      // No pixel of the sky reads a knot that is far under the horizon.
      read = read || any(measures[i] > -2 * spacing * abs(lens.plane_from_pixel.y));
    }
    if (!read) continue;
    std::array<LinearTaps<Lanes>, kRuns> rows;
    for (int i = 0; i < runs; ++i) rows[i] = row_taps(view.setup.rows.table, max(measures[i], 0));
    std::array<Pair<Lanes>, kRuns> points;
    for (int i = 0; i < runs; ++i)
      points[i] = chart_point(transform(heavens.view.backdrop_from_air, directions[i]));
    std::array<Color, kRuns> colors;
    for (int i = 0; i < runs; ++i)
      colors[i] = chart_color(heavens.backdrop, points[i]) * heavens.view.backdrop;
    for (int i = 0; i < runs; ++i) {
      const Color light = colors[i] * seen_of_space(view, rows[i], 0);
      const auto knots = [&](int channel) {
        return &view.knots[knot_line(view, row, channel) + first + i * Lanes::kLanes];
      };
      light.x.store(knots(0));
      light.y.store(knots(1));
      light.z.store(knots(2));
    }
  }
}

/// Blends the knots for a line of pixels.
class KnotTaps {
 public:
  KnotTaps(const ViewTables& view, int y)
      : shift_(std::countr_zero(static_cast<unsigned>(view.setup.heavens->knots.spacing))),
        per_spacing_(1 / static_cast<float>(1 << shift_)),
        down_(static_cast<float>(y % (1 << shift_)) * per_spacing_),
        line_(knot_line(view, 0, 1)),
        knots_(&view.knots[knot_line(view, y >> shift_, 0)]) {}

  /// For the run of pixels from `first` on.
  [[nodiscard]] Color at(int first) const {
    const Lanes place = (Lanes::counting(0) + (first & ((1 << shift_) - 1))) * per_spacing_;
    const auto offsets = hn::ConvertInRangeTo(Ints(), place.v[0]);
    const auto channel = [&](int index) {
      const float* upper = knots_ + index * line_ + (first >> shift_);
      const float* lower = upper + 3 * line_;
      const auto side = [&](int right) {
        return picked(mix(Lanes::load(upper + right), Lanes::load(lower + right), down_), offsets);
      };
      return mix(side(0), side(1), place - floor(place));
    };
    return {channel(0), channel(1), channel(2)};
  }

 private:
  int shift_;
  float per_spacing_;
  float down_;
  std::size_t line_;
  const float* knots_;
};

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
