// The light along a run of rays, from the view's tables. The twin of shaders/bindings/sky.wgsl and
// pictured.wgsl. Highway includes this file once for each instruction set, after words-inl.hpp.

#include "atmosphere/realtime/scattering.hpp"
#include "cpu/detail-inl.hpp"
#include "cpu/filter-inl.hpp"
#include "scene/realtime/lights.hpp"
#include "scene/realtime/surface_light.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

using namespace realtime;  // NOLINT(google-build-using-namespace): the formulas read as they do in WGSL.

using Color = Triple<Lanes>;

inline Color select(const Color& if_false, const Color& if_true, const Lanes::Mask& condition) {
  return {select(if_false.x, if_true.x, condition), select(if_false.y, if_true.y, condition),
          select(if_false.z, if_true.z, condition)};
}

inline Color not_negative(const Color& light) { return {max(light.x, 0), max(light.y, 0), max(light.z, 0)}; }

inline Color through(const Color& depth) {
  return {transmittance(depth.x), transmittance(depth.y), transmittance(depth.z)};
}

template <std::size_t kChannels>
Color color_of(const std::array<Lanes, kChannels>& values, std::size_t first = 0) {
  return {values[first], values[first + 1], values[first + 2]};
}

/// Where a run of rays lies in one table.
struct Place {
  LinearTaps<Lanes> rows;  ///< Counted over both tables.
  LinearTaps<Lanes> columns;
  Lanes haze_phase;
};

/// The light of the first table or the second, in the output's units.
class Table {
 public:
  Table(const AirTables& air, const ViewTables& view, int index)
      : air_(air),
        view_(view),
        table_(view.setup.rows.table),
        scale_(index == 0 ? view.setup.composite.scale : view.setup.second.scale),
        index_(index) {}

  /// From a sight under the first light to one under this table's.
  [[nodiscard]] Sight<Lanes> own_sight(const Sight<Lanes>& sight, const Course<Lanes>& course,
                                       float blur = 0) const {
    if (index_ != 0) return second_sight(view_.setup.second, sight, course, blur);
    return {sight.measure, sight.azimuth, min(sight.chord2 + blur, 4), sight.z, sight.clearance};
  }

  /// In an eclipse, the first light has a table for each side of it.
  [[nodiscard]] LinearTaps<Lanes> own_rows(const LinearTaps<Lanes>& rows, const Course<Lanes>& course) const {
    if (view_.setup.second.role != kSecondSide)
      return {rows.first + index_ * row_count(table_), rows.fraction};
    return {select(rows.first, rows.first + row_count(table_), heading_of(course).y < 0), rows.fraction};
  }

  [[nodiscard]] Lanes haze_phase(const LinearTaps<Lanes>& angles) const {
    return blend(air_.setup.haze_phase, angles);
  }

  [[nodiscard]] Place place_of(const Sight<Lanes>& sight, const Course<Lanes>& course, float blur = 0) const {
    const Sight<Lanes> own = own_sight(sight, course, blur);
    return {own_rows(row_taps(table_, own.measure), course), column_taps(table_, own.azimuth),
            haze_phase(phase_taps(own.chord2))};
  }

  [[nodiscard]] Color sky(const Place& place) const {
    return not_negative(radiance(filter(view_.sky, texels(place)), place));
  }

  /// The air before a surface, if it were opaque.
  [[nodiscard]] Color opaque_haze(const Place& place, const LinearTaps<Lanes>& slices) const {
    const auto footprint =
        along(place.columns, 1).across(slices, table_.columns).across(place.rows, kSlices * table_.columns);
    return radiance(filter(view_.aerial, footprint), place);
  }

  /// What a pictured ground sends to the eye, given its response to this table's light. With what it emits.
  [[nodiscard]] Color ground(const Place& place, const Color& of_sky, const Color& of_beam,
                             const Color& own) const {
    const auto light = filter(view_.ground, texels(place));
    return (color_of(light) * of_sky + color_of(light, 3) * of_beam) * xyz<Lanes>(scale_) +
           color_of(light, 6) * own;
  }

 private:
  [[nodiscard]] Footprint<4> texels(const Place& place) const {
    return along(place.columns, 1).across(place.rows, table_.columns);
  }

  [[nodiscard]] Color radiance(const std::array<Lanes, 4>& texel, const Place& place) const {
    return color_of(texel) * xyz<Lanes>(scale_) * lobe_factor(texel[3], place.haze_phase);
  }

  const AirTables& air_;
  const ViewTables& view_;
  const ViewTable& table_;
  const Float4& scale_;
  int index_;
};

inline int light_count(const ViewTables& view) { return view.setup.second.role == kSecondLight ? 2 : 1; }

/// Under both lights, for unit directions from the eye. `blur` is added to the squared chords.
HWY_NOINLINE WELKIN_KERNEL inline Color whole_sky(const AirTables& air, const ViewTables& view,
                                                  const Triple<Lanes>& direction, float blur) {
  const Lens& lens = view.setup.composite.lens;
  const Course<Lanes> course = course_of<Lanes>(lens, {0, 0, 0}, direction);
  const Sight<Lanes> sight = central_sight(lens, view.setup.sun, direction);
  Color sum = {0, 0, 0};
  for (int light = 0; light < light_count(view); ++light) {
    const Table table(air, view, light);
    sum = sum + table.sky(table.place_of(sight, course, blur));
  }
  return sum;
}

/// What a pictured ground adds to the rays, which start `offset_km` beside the middle one. They have a place
/// for each light.
HWY_NOINLINE WELKIN_KERNEL inline Color pictured_ground(const AirTables& air, const ViewTables& view,
                                                        const Sight<Lanes>& sight,
                                                        const std::array<Place, 2>& places,
                                                        const Triple<Lanes>& offset_km,
                                                        const Triple<Lanes>& direction, DetailLine& line) {
  const SurfaceView& surface = view.setup.surface;
  const Landing<Lanes> landing = landing_of(surface, offset_km, direction, sight.clearance);
  const Detail<Lanes> detail = detail_at(surface, landing, [&](int i, const Triple<Lanes>& offset) {
    return line[i].at(surface.octaves[i], offset);
  });
  const Material<Lanes> material =
      material_at(surface, view.texels, landing, xyz<Lanes>(surface.sun), detail);
  const Response<Lanes> response =
      response_of(surface, landing, material, direction, {view.setup.sun.x, view.setup.sun.y, 0});
  Color own = response.emitted;
  if (any(response.mirror > 0)) {
    // The waves blur the halo round the sun.
    own = own +
          whole_sky(air, view, mirror_direction(surface, landing, direction), 2 * surface.slope_variance) *
              response.mirror;
  }
  Color sum = Table(air, view, 0).ground(places[0], response.sky, response.beam, own);
  if (light_count(view) > 1) {
    const Color beam =
        response_of(surface, landing, material, direction, xyz<Lanes>(view.setup.second.direction)).beam;
    sum = sum + Table(air, view, 1).ground(places[1], response.sky, beam, {0, 0, 0});
  }
  return select({0, 0, 0}, sum, sight.measure < 0);
}

inline bool meets_pictured_ground(const ViewTables& view, const Sight<Lanes>& sight) {
  return view.setup.sun.pictured != 0 && any(sight.measure < 0);
}

/// The true transmittance to space.
inline Color seen_of_space(const ViewTables& view, const LinearTaps<Lanes>& rows, const Lanes& measure) {
  return select(through(color_of(filter(view.ends, along(rows, 1)))), {0, 0, 0}, measure < 0);
}

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
