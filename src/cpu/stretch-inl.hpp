// The picture along a line. The twin of shaders/bindings/tabled_pixel.wgsl. Highway includes this file once
// for each instruction set.

// clang-format off
#include "cpu/words-inl.hpp"
#include "cpu/rays-inl.hpp"
#include "cpu/backdrop-inl.hpp"
// clang-format on
#include "scene/realtime/heavens_light.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

/// Some runs of pixels. The way from a pixel to its colour is one long chain of roots and look-ups, which a
/// processor cannot overlap with the next pixel's. So each link is a short loop over the runs.
class Stretch {
 public:
  static constexpr int kRuns = 8;
  template <class T>
  using Runs = std::array<T, kRuns>;

  Stretch(const AirTables& air, const ViewTables& view, int y)
      : air_(air), view_(view), lens_(view.setup.composite.lens), y_(static_cast<float>(y) + 0.5F) {}

  /// Turns the colours of surfaces into those of the picture, for `runs` from the pixel `first` on. A colour
  /// is not read where a whole run has the sky's depth.
  HWY_NOINLINE WELKIN_KERNEL void shade(int first, int runs, const Runs<Lanes>& depths, Runs<Color>& colors) {
    first_ = first;
    runs_ = runs;
    skies_.count = surfaces_.count = 0;
    for (int i = 0; i < runs; ++i) {
      const Lanes::Mask empty = depths[i] == view_.setup.composite.depth.sky;
      if (any(empty)) skies_.add(i);
      if (any(!empty)) surfaces_.add(i);
    }
    aim();
    for (int light = 0; light < light_count(view_); ++light) place(light);
    if (surfaces_.count > 0) haze(depths, colors);
    if (skies_.count > 0) {
      find_backgrounds();
      add_heavens();
    }
    for (const int i : skies_) {
      const Lanes::Mask empty = depths[i] == view_.setup.composite.depth.sky;
      colors[i] = any(!empty) ? select(colors[i], backgrounds_[i], empty) : backgrounds_[i];
    }
    for (int i = 0; i < runs; ++i) colors[i] = in_range(i, colors[i]);
  }

 private:
  struct Chosen {
    void add(int run) { runs[count++] = run; }
    [[nodiscard]] const int* begin() const { return runs.data(); }
    [[nodiscard]] const int* end() const { return runs.data() + count; }

    Runs<int> runs;
    int count;
  };

  [[nodiscard]] Lanes x_of(int run) const { return Lanes::counting(0) + first_x_of(run); }
  [[nodiscard]] float first_x_of(int run) const {
    return static_cast<float>(first_ + run * Lanes::kLanes) + 0.5F;
  }
  [[nodiscard]] Pair<Lanes> point_of(int run) const { return plane_point<Lanes>(lens_, x_of(run), y_); }

  [[nodiscard]] Triple<Lanes> offset_km(int run) const {
    if (lens_.projection != kOrthographic) return {0, 0, 0};
    const Pair<Lanes> point = point_of(run);
    return to_air<Lanes>(lens_, {point.x, point.y, 0}) * 1e-3F;
  }

  [[nodiscard]] Triple<Lanes> level_offset_km(int run) const {
    return offset_km(run) * Triple<Lanes>{1, 0, 1};
  }

  [[nodiscard]] Course<Lanes> course(int run) const {
    return course_of(lens_, level_offset_km(run), directions_[run]);
  }

  void aim() {
    for (int i = 0; i < runs_; ++i) {
      const Triple<Lanes> ray = to_air(lens_, camera_ray(lens_, point_of(i)));
      lengths_[i] = sqrt(dot(ray, ray));
      directions_[i] = ray * (1 / lengths_[i]);
    }
    for (int i = 0; i < runs_; ++i) {
      sights_[i] = lens_.projection == kOrthographic ? parallel_sight(lens_, view_.setup.sun, offset_km(i))
                                                     : central_sight(lens_, view_.setup.sun, directions_[i]);
    }
    for (int i = 0; i < runs_; ++i) rows_[i] = row_taps(view_.setup.rows.table, sights_[i].measure);
  }

  /// Table::place_of.
  void place(int light) {
    const Table table(air_, view_, light);
    Runs<LinearTaps<Lanes>> angles;
    for (int i = 0; i < runs_; ++i) {
      const Sight<Lanes> sight = light == 0 ? sights_[i] : table.own_sight(sights_[i], course(i));
      places_[i][light].rows = table.own_rows(rows_[i], course(i));
      places_[i][light].columns = column_taps(view_.setup.rows.table, sight.azimuth);
      angles[i] = phase_taps(sight.chord2);
    }
    for (int i = 0; i < runs_; ++i) places_[i][light].haze_phase = table.haze_phase(angles[i]);
  }

  void haze(const Runs<Lanes>& depths, Runs<Color>& colors) const {
    const Globe& globe = air_.setup.air.globe;
    Runs<Path<Lanes>> paths;
    for (const int i : surfaces_)
      paths[i] = path_through(globe, sights_[i].z, sights_[i].clearance, sights_[i].measure < 0);
    Runs<Slicing<Lanes>> slicings;
    for (const int i : surfaces_) slicings[i] = slicing_of(globe, paths[i], sights_[i].measure < 0);
    Runs<Reach<Lanes>> reaches;
    for (const int i : surfaces_) {
      reaches[i] = reach_on(globe, paths[i], slicings[i], sights_[i].measure < 0,
                            decode_depth_km(view_.setup.composite.depth, depths[i]) * lengths_[i]);
    }
    Runs<Color> optical_depths;
    for (const int i : surfaces_) {
      auto roots =
          filter(view_.slices, along(linear_taps(reaches[i].slice, kSlices), 1).across(rows_[i], kSlices));
      for (Lanes& root : roots) root = realtime::depth_from_root(root, reaches[i].way_km);
      optical_depths[i] = color_of(roots);
    }
    Runs<Color> hazes;
    for (int light = 0; light < light_count(view_); ++light) {
      const Table table(air_, view_, light);
      for (const int i : surfaces_) {
        const Color own = table.opaque_haze(places_[i][light], linear_taps(reaches[i].slice, kSlices));
        hazes[i] = light == 0 ? own : hazes[i] + own;
      }
    }
    for (const int i : surfaces_) colors[i] = hazes[i] + (colors[i] - hazes[i]) * through(optical_depths[i]);
  }

  void find_backgrounds() {
    for (int light = 0; light < light_count(view_); ++light) {
      const Table table(air_, view_, light);
      for (const int i : skies_) {
        const Color own = table.sky(places_[i][light]);
        backgrounds_[i] = light == 0 ? own : backgrounds_[i] + own;
      }
    }
    for (const int i : skies_) {
      if (!meets_pictured_ground(view_, sights_[i])) continue;
      backgrounds_[i] =
          not_negative(backgrounds_[i] + pictured_ground(air_, view_, sights_[i], places_[i],
                                                         level_offset_km(i), directions_[i], detail_));
    }
  }

  /// `behind_the_air`.
  void add_heavens() {
    const HeavensSetup& heavens = *view_.setup.heavens;
    const auto knots =
        heavens.knots.spacing > 0 ? std::optional(KnotTaps(view_, static_cast<int>(y_))) : std::nullopt;
    const bool backdrop = heavens.view.backdrop > 0 && !knots;
    for (const int i : skies_) {
      const Lanes& measure = sights_[i].measure;
      if (!any(!(measure < 0))) continue;
      Color light = {0, 0, 0};
      if (knots) light = select(knots->at(first_ + i * Lanes::kLanes), light, measure < 0);
      const bool near = is_near_a_disk(heavens.view, directions_[i]);
      if (near || backdrop) {
        const Disks<Lanes> disks =
            near ? disks_from<Lanes>(heavens, lens_, first_x_of(i), y_) : Disks<Lanes>{{0, 0, 0}, 1};
        const Color undimmed = backdrop ? disks.light + backdrop_color(heavens, directions_[i]) *
                                                            (disks.open * heavens.view.backdrop)
                                        : disks.light;
        light = light * disks.open + undimmed * seen_of_space(view_, rows_[i], measure);
      }
      backgrounds_[i] = backgrounds_[i] + light;
    }
    if (heavens.view.tiles.columns == 0) return;
    for (const int i : skies_) {
      backgrounds_[i] =
          with_specks(backgrounds_[i], heavens, lens_, first_x_of(i), x_of(i), y_,
                      [&](const Lanes&, float, const Lanes& measure) {
                        return seen_of_space(view_, row_taps(view_.setup.rows.table, measure), measure);
                      });
    }
  }

  /// Within the output's range, and black outside a fisheye's circle.
  [[nodiscard]] Color in_range(int run, const Color& color) const {
    Lanes largest = view_.setup.composite.scale.w;
    if (lens_.projection == kFisheye) {
      const auto [x, y] = point_of(run);
      largest = select(largest, 0, x * x + y * y > lens_.fisheye_rad * lens_.fisheye_rad);
    }
    return {clamp(color.x, 0, largest), clamp(color.y, 0, largest), clamp(color.z, 0, largest)};
  }

  Runs<Triple<Lanes>> directions_;
  Runs<Lanes> lengths_;  ///< The way along each ray for a unit of depth.
  Runs<Sight<Lanes>> sights_;
  Runs<LinearTaps<Lanes>> rows_;
  Runs<std::array<Place, 2>> places_;
  Runs<Color> backgrounds_;
  DetailLine detail_;
  Chosen skies_, surfaces_;
  const AirTables& air_;
  const ViewTables& view_;
  const Lens& lens_;
  float y_;
  int first_ = 0;
  int runs_ = 0;
};

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
