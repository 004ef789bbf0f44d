// Look-ups in the air's tables for the columns of a row, a run at a time. Highway includes this file once for
// each instruction set.
#if defined(WELKIN_CPU_COLUMNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WELKIN_CPU_COLUMNS_INL
#undef WELKIN_CPU_COLUMNS_INL
#else
#define WELKIN_CPU_COLUMNS_INL
#endif

#include <algorithm>

#include "atmosphere/bands.hpp"
#include "atmosphere/realtime/scattering.hpp"
#include "cpu/pack-inl.hpp"
#include "cpu/view_tables.hpp"
#include "scene/realtime/lights.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

inline constexpr int kMaxRuns = realtime::kMaxColumns / Lanes::kLanes;

/// For a run of columns: a number for each band.
using Spectra = std::array<Lanes, kBandCount>;
/// For a run of columns: three channels, then the grey.
using Tints = std::array<Lanes, 4>;

template <class T>
using PerRun = std::array<T, kMaxRuns>;

inline Float4 channels_and_grey(const realtime::Palette& palette, const Bands& light) {
  return {(light * palette.channels[0]).sum(), (light * palette.channels[1]).sum(),
          (light * palette.channels[2]).sum(), (light * palette.grey).sum()};
}

inline Lanes weighted_sum(const Float8& weights, const Spectra& light) {
  Lanes sum = weights[0] * light[0];
  for (int band = 1; band < kBandCount; ++band) sum += weights[band] * light[band];
  return sum;
}

inline Tints channels_and_grey(const realtime::Palette& palette, const Spectra& light) {
  return {weighted_sum(palette.channels[0], light), weighted_sum(palette.channels[1], light),
          weighted_sum(palette.channels[2], light), weighted_sum(palette.grey, light)};
}

/// Fills a run of entries.
inline void store_texels(const Tints& values, Float4* texels) {
  hn::StoreInterleaved4(values[0].v[0], values[1].v[0], values[2].v[0], values[3].v[0],
                        hn::ScalableTag<float>(), &texels->x);
}

/// The light of the first table or the second.
struct TableLight {
  TableLight(const realtime::ViewSetup& view, int index)
      : sun(light_of(view, index)),
        shadow(view.lighting.shadow),
        table(index),
        first_row(index * row_count(view.rows.table)) {}

  /// One of the shares of Shadow.
  [[nodiscard]] Lanes shade(const realtime::Sample& sample, const Lanes& cosine,
                            float Triple<float>::* share) const {
    return eclipsed() ? shade_in_eclipse(sample, cosine, share) : 1;
  }

  [[nodiscard]] bool eclipsed() const { return shadow.axis.present != 0; }

  const realtime::Sunlight& sun;
  const realtime::Shadow& shadow;
  int table;
  int first_row;

 private:
  [[nodiscard]] HWY_NOINLINE Lanes shade_in_eclipse(const realtime::Sample& sample, const Lanes& cosine,
                                                    float Triple<float>::* share) const {
    std::array<float, Lanes::kLanes> lanes;
    cosine.store(lanes.data());
    for (float& lane : lanes) lane = shade_at(shadow, column_point(table, sample, lane)).*share;
    return Lanes::load(lanes.data());
  }
};

/// Evenly spaced columns of the view table. Spare lanes repeat the last.
struct Columns {
  Columns(const realtime::ViewTable& table, int columns)
      : count(columns), runs((columns + Lanes::kLanes - 1) / Lanes::kLanes) {
    for (int run = 0; run < runs; ++run)
      cosines[run] =
          realtime::column_cosine(table, min(Lanes::counting(run * Lanes::kLanes) / (count - 1), 1));
  }

  PerRun<Lanes> cosines;
  int count;
  int runs;
};

/// Calls `add(entry, weight)` for the entries of a linear blend. The sun's elevation runs one way along a
/// row, and so must `position`. Its lanes seldom span more than two entries, so this beats gathering.
template <class Add>
void for_each_tap(const Lanes& position, int count, const Add& add) {
  std::array<std::int32_t, Lanes::kLanes> lanes;
  position.store(lanes.data());
  const int first = std::clamp(std::min(lanes.front(), lanes.back()), 0, count - 2);
  const int last = std::clamp(std::max(lanes.front(), lanes.back()), 0, count - 2) + 1;
  for (int entry = first; entry <= last; ++entry) add(entry, max(1 - abs(position - entry), 0));
}

/// A blend along a table whose entries are `bands_at(entry)`.
template <class BandsAt>
Spectra blend_along(const Lanes& position, int count, const BandsAt& bands_at) {
  Spectra sum{};
  for_each_tap(position, count, [&](int entry, const Lanes& weight) {
    const Float8 values = in_memory(bands_at(entry));
    for (int band = 0; band < kBandCount; ++band) sum[band] += weight * values[band];
  });
  return sum;
}

/// The way from a sample to the sun.
class SunTaps {
 public:
  void aim(const AirTables& tables, const TableLight& light, const realtime::Sample& sample,
           const Columns& columns) {
    const realtime::Air& air = tables.setup.air;
    const auto lines =
        realtime::linear_taps(sample.shell * realtime::kDepthRowsPerShell, table_sizes(air).depth_rows);
    line_ = &tables.depths[static_cast<int>(lines.first) * realtime::kDepthColumns];
    fraction_ = lines.fraction;
    for (int run = 0; run < columns.runs; ++run) {
      const Lanes z = realtime::sun_z(light.sun, sample, columns.cosines[run]);
      places_[run] = realtime::depth_column(air.globe, sample.rho_km, z) * (realtime::kDepthColumns - 1);
      visibilities_[run] = realtime::sun_visibility(air.globe, light.sun.radius_rad, sample.rho_km, z);
    }
    for (int run = 0; light.eclipsed() && run < columns.runs; ++run)
      visibilities_[run] *= light.shade(sample, columns.cosines[run], &Triple<float>::x);
  }

  [[nodiscard]] Spectra depth(Float8 realtime::SunDepth::* part, int run) const {
    return blend_along(places_[run], realtime::kDepthColumns, [&](int entry) {
      return mix(Bands(line_[entry].*part), Bands(line_[entry + realtime::kDepthColumns].*part), fraction_);
    });
  }

  [[nodiscard]] bool is_lit(int run) const { return any(visibilities_[run] > 0); }

  /// With the light of the forward peak still in it, and dimmed by `seen`.
  [[nodiscard]] Spectra beam(int run, const Float8& seen) const {
    Spectra beam = depth(&realtime::SunDepth::scaled, run);
    for (int band = 0; band < kBandCount; ++band)
      beam[band] = realtime::transmittance(beam[band]) * (visibilities_[run] * seen[band]);
    return beam;
  }

 private:
  PerRun<Lanes> places_, visibilities_;
  const realtime::SunDepth* line_;
  float fraction_;
};

/// Where a sample lies among the cells of the diffuse field.
inline Lanes cell_of(const realtime::Air& air, const realtime::Sunlight& sun, const realtime::Sample& sample,
                     const Lanes& cosine) {
  return realtime::sun_cell(air.sun_axis, asin(realtime::sun_sine(air.globe, sun, sample, cosine)));
}

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
