// Light that reaches the eye after several scatterings. Highway includes this file once for each instruction
// set.

#include "cpu/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

/// What a sample scatters along the line of sight, over the mean radiance there.
class SourceShape {
 public:
  SourceShape(const AirTables& tables, const realtime::Sunlight& sun, const realtime::Row& row,
              const realtime::Sample& sample)
      : air_(tables.setup.air),
        sun_(sun),
        row_(row),
        sample_(sample),
        mu_(realtime::view_sine(air_.globe, row, sample)) {
    const auto shells = realtime::linear_taps(sample.shell, air_.shell_count);
    shapes_ = &tables.shapes[static_cast<int>(shells.first) * air_.sun_axis.count * air_.moment_count];
    fraction_ = shells.fraction;
    Pair<float> legendre = {0, 0};
    for (int index = 0; index + 1 < air_.moment_count; ++index) {
      legendre = realtime::next_legendre(air_.moments[index].recurrence, mu_, legendre);
      legendres_[index] = legendre.x;
    }
  }

  [[nodiscard]] Spectra at(const Lanes& cosine) const {
    const Lanes nu = 1 - 0.5F * realtime::sun_chord2(sun_, row_.line.z, row_.line.w, cosine);
    const Lanes sunward =
        realtime::sunward_part(Lanes(mu_), realtime::sun_sine(air_.globe, sun_, sample_, cosine), nu);
    Spectra sum{};
    for_each_tap(cell_of(air_, sun_, sample_, cosine), air_.sun_axis.count,
                 [&](int cell, const Lanes& weight) {
                   Pair<Lanes> azimuthal = {weight, weight * sunward};
                   for (int order = 0; order <= air_.degree; ++order) {
                     const Float8 term = in_memory(sum_degrees(cell, order));
                     for (int band = 0; band < kBandCount; ++band) sum[band] += azimuthal.x * term[band];
                     azimuthal = realtime::next_azimuthal(sunward, 1 - mu_ * mu_, azimuthal);
                   }
                 });
    return sum;
  }

 private:
  /// Moments run by order, then by degree.
  [[nodiscard]] Bands sum_degrees(int cell, int order) const {
    const int first = order * (2 * air_.degree + 3 - order) / 2;
    const Float8* low = shapes_ + cell * air_.moment_count;
    const Float8* high = low + air_.sun_axis.count * air_.moment_count;
    Pair<Bands> sums = {0, 0};
    for (int i = first; i <= first + air_.degree - order; ++i)
      sums = {sums.x + legendres_[i] * Bands(low[i]), sums.y + legendres_[i] * Bands(high[i])};
    return mix(sums.x, sums.y, fraction_);
  }

  const realtime::Air& air_;
  const realtime::Sunlight& sun_;
  const realtime::Row& row_;
  const realtime::Sample& sample_;
  const Float8* shapes_;
  float mu_;
  float fraction_;
  std::array<float, realtime::kMaxMoments> legendres_;
};

/// The mean radiance changes fast and is taken at every step; its shape changes slowly, and once a slice
/// does.
inline Spectra scattered_mean(const AirTables& tables, const TableLight& lit,
                              std::span<const realtime::Step> steps, const Lanes& cosine) {
  const realtime::Air& air = tables.setup.air;
  std::array<Lanes, realtime::kMaxStepsPerSlice> cells;
  for (std::size_t i = 0; i < steps.size(); ++i) cells[i] = cell_of(air, lit.sun, steps[i].sample, cosine);
  Spectra light{};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto shells = realtime::linear_taps(steps[i].sample.shell, air.shell_count);
    const Float8* levels = &tables.levels[static_cast<int>(shells.first) * air.sun_axis.count];
    const Lanes shade = lit.shade(steps[i].sample, cosine, &Triple<float>::y);
    const Spectra level = blend_along(cells[i], air.sun_axis.count, [&](int cell) {
      return mix(Bands(levels[cell]), Bands(levels[cell + air.sun_axis.count]), shells.fraction);
    });
    for (int band = 0; band < kBandCount; ++band)
      light[band] += exp(level[band]) * (shade * steps[i].scattered[band]);
  }
  return light;
}

inline void add_diffuse_of(const TableLight& lit, const AirTables& tables, ViewTables& view, int row) {
  const realtime::ViewTable& table = view.setup.rows.table;
  const Columns columns(table, table.diffuse_columns);
  std::array<Float4, realtime::kMaxColumns> texels;
  for (int slice = row * realtime::kSlices; slice < (row + 1) * realtime::kSlices; ++slice) {
    const SourceShape source(tables, lit.sun, view.rows[row], view.slices[slice].sample);
    const auto steps = std::span(view.steps).subspan(slice * table.steps_per_slice, table.steps_per_slice);
    for (int run = 0; run < columns.runs; ++run) {
      Spectra light = scattered_mean(tables, lit, steps, columns.cosines[run]);
      const Spectra shape = source.at(columns.cosines[run]);
      for (int band = 0; band < kBandCount; ++band) light[band] *= shape[band];
      store_texels(channels_and_grey(view.setup.palette, light), &texels[run * Lanes::kLanes]);
    }
    std::copy_n(texels.begin(), columns.count,
                &view.diffuse[(lit.first_row * realtime::kSlices + slice) * columns.count]);
  }
}

WELKIN_KERNEL inline void add_diffuse(const AirTables& tables, ViewTables& view, int row) {
  for (int table = 0; table < table_count(view.setup); ++table)
    add_diffuse_of({view.setup, table}, tables, view, row);
}

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
