// All that is behind the air, for the runs of a line: `behind_the_air`. Highway includes this file once for
// each instruction set, after backdrop-inl.hpp.

#include <optional>

#include "scene/realtime/heavens_light.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

/// A run is known by its first pixel.
class HeavensLine {
 public:
  HeavensLine(const ViewTables& view, int y)
      : view_(view), heavens_(*view.setup.heavens), y_(static_cast<float>(y) + 0.5F) {
    if (heavens_.knots.spacing > 0) knots_.emplace(view, y);
  }

  /// Whether every pixel of the sky has to look the backdrop up.
  [[nodiscard]] bool has_fine_backdrop() const { return heavens_.view.backdrop > 0 && !knots_; }

  /// Adds the backdrop that is blended from knots, to a run above the horizon.
  [[nodiscard]] Color with_knots(const Color& light, int first) const {
    return knots_ ? light + knots_->at(first) : light;
  }

  /// The disks and the backdrop.
  [[nodiscard]] Color wide(int first, const Triple<Lanes>& direction, const LinearTaps<Lanes>& rows,
                           const Lanes& measure) const {
    if (!any(!(measure < 0))) return {0, 0, 0};
    const Color knotted = select(with_knots({0, 0, 0}, first), {0, 0, 0}, measure < 0);
    const bool near = is_near_a_disk(heavens_.view, direction);
    if (!near && !has_fine_backdrop()) return knotted;
    const Disks<Lanes> disks =
        near ? disks_from<Lanes>(heavens_, view_.setup.composite.lens, centre_of(first), y_)
             : Disks<Lanes>{{0, 0, 0}, 1};
    const Color undimmed = has_fine_backdrop() ? disks.light + backdrop_color(heavens_, direction) *
                                                                   (disks.open * heavens_.view.backdrop)
                                               : disks.light;
    return knotted * disks.open + undimmed * seen_of_space(view_, rows, measure);
  }

  [[nodiscard]] Color with_stars(const Color& light, int first) const {
    if (heavens_.view.tiles.columns == 0) return light;
    return with_specks(light, heavens_, view_.setup.composite.lens, centre_of(first),
                       Lanes::counting(0) + centre_of(first), y_,
                       [&](const Lanes&, float, const Lanes& measure) {
                         return seen_of_space(view_, row_taps(view_.setup.rows.table, measure), measure);
                       });
  }

 private:
  [[nodiscard]] static float centre_of(int pixel) { return static_cast<float>(pixel) + 0.5F; }

  const ViewTables& view_;
  const HeavensSetup& heavens_;
  std::optional<KnotTaps> knots_;
  float y_;
};

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
