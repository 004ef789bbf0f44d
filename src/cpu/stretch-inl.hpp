// The picture along a line. The twin of shaders/bindings/tabled_pixel.wgsl. Highway includes this file once
// for each instruction set.

// clang-format off
#include "cpu/words-inl.hpp"
#include "cpu/rays-inl.hpp"
#include "cpu/backdrop-inl.hpp"
#include "cpu/heavens-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

inline Color veiled(const Color& surface, const Color& haze, const Color& optical_depth) {
  return haze + (surface - haze) * through(optical_depth);
}

/// Within the output's range, and black outside a fisheye's circle.
inline Color in_range(const ViewTables& view, const Lanes& x, float y, const Color& color) {
  const Lens& lens = view.setup.composite.lens;
  Lanes largest = view.setup.composite.scale.w;
  if (lens.projection == kFisheye) {
    const Pair<Lanes> point = plane_point<Lanes>(lens, x, y);
    largest = select(largest, 0, point.x * point.x + point.y * point.y > lens.fisheye_rad * lens.fisheye_rad);
  }
  return {clamp(color.x, 0, largest), clamp(color.y, 0, largest), clamp(color.z, 0, largest)};
}

/// Some runs of pixels. The way from a pixel to its colour is one long chain of roots and look-ups, which a
/// processor cannot overlap with the next pixel's. So each link is a short loop over the runs.
class Stretch {
 public:
  static constexpr int kRuns = 8;
  template <class T>
  using Runs = std::array<T, kRuns>;

  /// The air along a run of rays.
  struct Veil {
    Color light;          ///< The sky's. Before a surface, the haze's if it were opaque.
    Color optical_depth;  ///< To a surface, or else 0.
  };

  /// The pixels of a run are `stride` apart.
  Stretch(const AirTables& air, const ViewTables& view, int y, int stride = 1)
      : heavens_(view, y),
        air_(air),
        view_(view),
        lens_(view.setup.composite.lens),
        y_(static_cast<float>(y) + 0.5F),
        stride_(static_cast<float>(stride)) {}

  /// Turns the colours of surfaces into those of the picture, for `runs` that begin at the pixels `firsts`. A
  /// colour is not read where a whole run has the sky's depth.
  HWY_NOINLINE WELKIN_KERNEL void shade(const Runs<int>& firsts, int runs, const Runs<Lanes>& depths,
                                        Runs<Color>& colors) {
    aim(firsts, runs);
    look(depths);
    for (const int i : surfaces_) colors[i] = veiled(colors[i], hazes_[i], optical_depths_[i]);
    add_pictured_ground();
    for (const int i : skies_)
      backgrounds_[i] =
          backgrounds_[i] + heavens_.wide(firsts[i], directions_[i], rows_[i], sights_[i].measure);
    for (const int i : skies_) {
      const Color sky = heavens_.with_stars(backgrounds_[i], firsts[i]);
      colors[i] = any(!is_sky(depths[i])) ? select(colors[i], sky, is_sky(depths[i])) : sky;
    }
    for (int i = 0; i < runs; ++i) colors[i] = in_range(view_, x_of(i), y_, colors[i]);
  }

  /// Finds the rays of such runs.
  HWY_NOINLINE WELKIN_KERNEL void aim(const Runs<int>& firsts, int runs) {
    firsts_ = firsts;
    runs_ = runs;
    for (int i = 0; i < runs_; ++i) {
      const Triple<Lanes> ray = to_air(lens_, camera_ray(lens_, point_of(i)));
      lengths_[i] = sqrt(dot(ray, ray));
      directions_[i] = ray * (1 / lengths_[i]);
    }
    for (int i = 0; i < runs_; ++i) {
      sights_[i] = lens_.projection == kOrthographic ? parallel_sight(lens_, view_.setup.sun, offset_km(i))
                                                     : central_sight(lens_, view_.setup.sun, directions_[i]);
    }
  }

  /// Reads the tables along those rays, for `veil`.
  HWY_NOINLINE WELKIN_KERNEL void look(const Runs<Lanes>& depths) {
    skies_.count = surfaces_.count = 0;
    for (int i = 0; i < runs_; ++i) {
      if (any(is_sky(depths[i]))) skies_.add(i);
      if (any(!is_sky(depths[i]))) surfaces_.add(i);
      rows_[i] = row_taps(view_.setup.rows.table, sights_[i].measure);
    }
    for (int light = 0; light < light_count(view_); ++light) place(light);
    if (surfaces_.count > 0) find_hazes(depths);
    find_backgrounds();
  }

  [[nodiscard]] Veil veil(int run, const Lanes& depth) const {
    const Lanes::Mask sky = is_sky(depth);
    if (!any(!sky)) return {backgrounds_[run], {0, 0, 0}};
    if (!any(sky)) return {hazes_[run], optical_depths_[run]};
    return {select(hazes_[run], backgrounds_[run], sky), select(optical_depths_[run], {0, 0, 0}, sky)};
  }

  [[nodiscard]] const Triple<Lanes>& direction(int run) const { return directions_[run]; }
  [[nodiscard]] const Lanes& measure(int run) const { return sights_[run].measure; }
  [[nodiscard]] const Lanes& way_per_depth(int run) const { return lengths_[run]; }

 private:
  struct Chosen {
    void add(int run) { runs[count++] = run; }
    [[nodiscard]] const int* begin() const { return runs.data(); }
    [[nodiscard]] const int* end() const { return runs.data() + count; }

    Runs<int> runs;
    int count;
  };

  [[nodiscard]] Lanes::Mask is_sky(const Lanes& depth) const {
    return depth == view_.setup.composite.depth.sky;
  }

  [[nodiscard]] Lanes x_of(int run) const {
    return Lanes::counting(0) * stride_ + (static_cast<float>(firsts_[run]) + 0.5F);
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

  void find_hazes(const Runs<Lanes>& depths) {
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
    for (const int i : surfaces_) {
      auto roots =
          filter(view_.slices, along(linear_taps(reaches[i].slice, kSlices), 1).across(rows_[i], kSlices));
      for (Lanes& root : roots) root = realtime::depth_from_root(root, reaches[i].way_km);
      optical_depths_[i] = color_of(roots);
    }
    for (int light = 0; light < light_count(view_); ++light) {
      const Table table(air_, view_, light);
      for (const int i : surfaces_) {
        const Color own = table.opaque_haze(places_[i][light], linear_taps(reaches[i].slice, kSlices));
        hazes_[i] = light == 0 ? own : hazes_[i] + own;
      }
    }
  }

  void find_backgrounds() {
    for (int light = 0; light < light_count(view_); ++light) {
      const Table table(air_, view_, light);
      for (const int i : skies_) {
        const Color own = table.sky(places_[i][light]);
        backgrounds_[i] = light == 0 ? own : backgrounds_[i] + own;
      }
    }
  }

  void add_pictured_ground() {
    for (const int i : skies_) {
      if (!meets_pictured_ground(view_, sights_[i])) continue;
      backgrounds_[i] =
          not_negative(backgrounds_[i] + pictured_ground(air_, view_, sights_[i], places_[i],
                                                         level_offset_km(i), directions_[i], detail_));
    }
  }

  Runs<Triple<Lanes>> directions_;
  Runs<Lanes> lengths_;  ///< The way along each ray for a unit of depth.
  Runs<Sight<Lanes>> sights_;
  Runs<LinearTaps<Lanes>> rows_;
  Runs<std::array<Place, 2>> places_;
  Runs<Color> backgrounds_, hazes_, optical_depths_;
  Runs<int> firsts_;
  HeavensLine heavens_;
  DetailLine detail_;
  Chosen skies_, surfaces_;
  const AirTables& air_;
  const ViewTables& view_;
  const Lens& lens_;
  float y_;
  float stride_;
  int runs_ = 0;
};

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
