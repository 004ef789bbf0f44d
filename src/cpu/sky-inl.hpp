// A row of the view table: sunlight scattered once, the diffuse light, and what lies behind them. Highway
// includes this file once for each instruction set.

#include "atmosphere/realtime/glow.hpp"
#include "atmosphere/realtime/resolution.hpp"
#include "cpu/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

/// The cubic blend of the diffuse light's columns, for a run of the table's.
class DiffuseTaps {
 public:
  void aim(const realtime::ViewTable& table, int run) {
    const auto place_of = [&](const auto& column) {
      return column * static_cast<float>(table.diffuse_columns - 1) / static_cast<float>(table.columns - 1);
    };
    const auto first_of = [&](int column) {
      return static_cast<int>(
          realtime::cubic_first(place_of(static_cast<float>(column)), table.diffuse_columns));
    };
    first_ = first_of(run * Lanes::kLanes);
    count_ = first_of((run + 1) * Lanes::kLanes - 1) + 4 - first_;
    const Lanes place = place_of(Lanes::counting(run * Lanes::kLanes));
    const Lanes first = realtime::cubic_first(place, table.diffuse_columns);
    const std::array<Lanes, 4> cubic = realtime::cubic_weights(place - first);
    for (int i = 0; i < count_; ++i) {
      weights_[i] = 0;
      for (int tap = 0; tap < 4; ++tap)
        weights_[i] = select(weights_[i], cubic[tap], first + tap == first_ + i);
    }
  }

  void add(const Float4* diffuse, Tints& light) const {
    for (int i = 0; i < count_; ++i) {
      const auto& [red, green, blue, grey] = diffuse[first_ + i];
      const Lanes& weight = weights_[i];
      light = {light[0] + weight * red, light[1] + weight * green, light[2] + weight * blue,
               light[3] + weight * grey};
    }
  }

 private:
  std::array<Lanes, Lanes::kLanes + 4> weights_;  ///< The table has no fewer columns than the diffuse light.
  int first_;
  int count_;
};

class SkyRow {
 public:
  SkyRow(const AirTables& tables, ViewTables& view, int table, int row)
      : columns_(view.setup.rows.table, view.setup.rows.table.columns),
        tables_(tables),
        air_(tables.setup.air),
        view_(view),
        table_(view.setup.rows.table),
        light_(view.setup, table),
        sun_(light_.sun),
        night_(table == 0 || light_.eclipsed() ? view.setup.lighting.night : Float4{}),
        row_(row) {
    for (int run = 0; run < columns_.runs; ++run) start_run(run);
  }

  void add_slice(int index) {
    const int slice = row_ * realtime::kSlices + index;
    const int own_slice = light_.first_row * realtime::kSlices + slice;
    const realtime::Step* steps = &view_.steps[slice * table_.steps_per_slice];
    for (int i = 0; i < table_.steps_per_slice; ++i)
      step_taps_[i].aim(tables_, light_, steps[i].sample, columns_);
    slice_taps_.aim(tables_, light_, view_.slices[slice].sample, columns_);
    for (int run = 0; run < columns_.runs; ++run) {
      Rays& rays = rays_[run];
      if (is_lit(run)) add_sunlight(rays, steps, view_.slices[slice], run);
      Tints light = with_glow(rays.light, view_.slices[slice].glow);
      rays.diffuse.add(&view_.diffuse[own_slice * table_.diffuse_columns], light);
      rays.light = light;
    }
    for (int run = 0; !view_.aerial.empty() && run < columns_.runs; ++run) {
      store_texels(texels(rays_[run], view_.slices[slice].per_opacity),
                   &view_.aerial[own_slice * columns_.count + run * Lanes::kLanes]);
    }
  }

  void finish() {
    const realtime::RowEnd& end = view_.ends[row_];
    const realtime::Row& row = view_.rows[row_];
    const bool to_ground = row_ >= table_.sky_rows;
    const Bands glow = to_ground ? Bands(air_.glow.by_normal[0]) * air_.ground_albedo * sun_.ground
                                 : realtime::glow_behind<Bands>(air_, row.low_rho2 - row.low_z * row.low_z);
    if (to_ground) slice_taps_.aim(tables_, light_, end.sample, columns_);
    for (int run = 0; run < columns_.runs; ++run) {
      rays_[run].light = with_glow(rays_[run].light, channels_and_grey(view_.setup.palette, glow * end.seen));
      if (to_ground) add_ground(end, run);
      store_texels(texels(rays_[run], {1, 1, 1}), &view_.sky[first_texel(run)]);
    }
  }

 private:
  /// A scatterer's PhaseSample along a run of rays, times its coefficient: the whole, then the peaks.
  using Lobes = std::array<std::array<std::array<float, Lanes::kLanes>, 4>, kBandCount>;

  struct Rays {
    Tints light;
    Lanes lobe;  ///< The part of its grey that has the haze's own phase function.
    Lanes haze_phase;
    std::array<Lobes, realtime::kLayerSlots> lobes;
    DiffuseTaps diffuse;
  };

  [[nodiscard]] int first_texel(int run) const {
    return (light_.first_row + row_) * columns_.count + run * Lanes::kLanes;
  }

  [[nodiscard]] Tints with_glow(const Tints& light, const Float4& glow) const {
    return {light[0] + glow.x * night_.x, light[1] + glow.y * night_.y, light[2] + glow.z * night_.z,
            light[3] + glow.w * night_.w};
  }

  void start_run(int run) {
    Rays& rays = rays_[run];
    rays.light = {0, 0, 0, 0};
    rays.lobe = 0;
    rays.diffuse.aim(table_, run);

    const Float4& line = view_.rows[row_].line;
    const auto angles =
        realtime::phase_taps(realtime::sun_chord2(sun_, line.z, line.w, columns_.cosines[run]));
    std::array<std::int32_t, Lanes::kLanes> firsts;
    std::array<float, Lanes::kLanes> fractions;
    std::array<float, Lanes::kLanes> haze_phases;
    angles.first.store(firsts.data());
    angles.fraction.store(fractions.data());
    for (int lane = 0; lane < Lanes::kLanes; ++lane) {
      const float* taps = &tables_.setup.haze_phase[firsts[lane]];
      haze_phases[lane] = mix(taps[0], taps[1], fractions[lane]);
      for (int i = 0; i < air_.scatterer_count; ++i)
        set_lobes(i, firsts[lane], fractions[lane], lane, rays.lobes[i]);
    }
    rays.haze_phase = Lanes::load(haze_phases.data());
  }

  void set_lobes(int scatterer, int angle, float fraction, int lane, Lobes& lobes) const {
    const realtime::AirLayer& layer = air_.layers[scatterer];
    const realtime::PhaseSample* taps = &tables_.setup.phases[scatterer * realtime::kPhaseAngles + angle];
    const Bands scale = Bands(layer.scattering_per_km) * mix(1.0F, sun_.glow, layer.haze);
    const auto set = [&](int part, const Float8& low, const Float8& high) {
      const Float8 values = in_memory(scale * mix(Bands(low), Bands(high), fraction));
      for (int band = 0; band < kBandCount; ++band) lobes[band][part][lane] = values[band];
    };
    set(0, taps[0].whole, taps[1].whole);
    for (int n = 0; layer.haze != 0 && n < 3; ++n) set(1 + n, taps[0].peaks[n], taps[1].peaks[n]);
  }

  /// In twilight most of the air is in the planet's shadow.
  [[nodiscard]] bool is_lit(int run) const {
    for (int s = 0; s < table_.steps_per_slice; ++s) {
      if (step_taps_[s].is_lit(run)) return true;
    }
    return false;
  }

  void add_sunlight(Rays& rays, const realtime::Step* steps, const realtime::Slice& slice, int run) const {
    std::array<Spectra, realtime::kMaxStepsPerSlice> beams;
    for (int s = 0; s < table_.steps_per_slice; ++s) beams[s] = step_taps_[s].beam(run, steps[s].seen);
    const Spectra peak_depth = slice_taps_.depth(&realtime::SunDepth::peak, run);
    std::array<Triple<Lanes>, kBandCount> aureoles;
    for (int band = 0; band < kBandCount; ++band)
      aureoles[band] = realtime::aureole_weights(peak_depth[band] + slice.peak_depth[band]);

    Spectra light{};
    Spectra lobe{};
    for (int i = 0; i < air_.scatterer_count; ++i) {
      Spectra lit{};
      for (int s = 0; s < table_.steps_per_slice; ++s) {
        for (int band = 0; band < kBandCount; ++band) lit[band] += beams[s][band] * steps[s].columns_km[i];
      }
      const auto phase = [&](int band, int part) { return Lanes::load(rays.lobes[i][band][part].data()); };
      for (int band = 0; band < kBandCount; ++band) light[band] += lit[band] * phase(band, 0);
      if (air_.layers[i].haze == 0) continue;  // Molecules have no forward peak.
      for (int band = 0; band < kBandCount; ++band) {
        light[band] += lit[band] * dot(aureoles[band], {phase(band, 1), phase(band, 2), phase(band, 3)});
        lobe[band] += lit[band] * phase(band, 0) * (1 + aureoles[band].x);
      }
    }
    add(light, rays);
    rays.lobe += weighted_sum(view_.setup.palette.grey, lobe);
  }

  void add(const Spectra& light, Rays& rays) const {
    const Tints more = channels_and_grey(view_.setup.palette, light);
    for (std::size_t i = 0; i < more.size(); ++i) rays.light[i] += more[i];
  }

  void add_ground(const realtime::RowEnd& end, int run) {
    const Lanes& cosine = columns_.cosines[run];
    const Float8* reflected = &tables_.levels[air_.shell_count * air_.sun_axis.count];
    const Lanes facing = max(realtime::sun_sine(air_.globe, sun_, end.sample, cosine), 0);
    const Lanes shade = light_.shade(end.sample, cosine, &Triple<float>::z);
    Spectra sky = blend_along(cell_of(air_, sun_, end.sample, cosine), air_.sun_axis.count,
                              [&](int cell) { return Bands(reflected[cell]); });
    Spectra beam = slice_taps_.beam(run, end.seen);
    Spectra light;
    for (int band = 0; band < kBandCount; ++band) {
      sky[band] = exp(sky[band]) * end.seen[band] * shade;
      beam[band] *= 1 / realtime::kPiF;
      light[band] = (sky[band] + beam[band] * air_.ground_albedo[band] * facing) * sun_.ground;
    }
    add(light, rays_[run]);
    if (sun_.pictured != 0) store_ground_light(end, run, sky, beam);
  }

  /// `sky` is what the air's own ground reflects.
  void store_ground_light(const realtime::RowEnd& end, int run, Spectra sky, const Spectra& beam) {
    const realtime::Palette& palette = view_.setup.palette;
    for (int band = 0; band < kBandCount; ++band) sky[band] = sky[band] / air_.ground_albedo[band];
    const Float4 glow = channels_and_grey(palette, Bands(air_.glow.by_normal[0]) * end.seen);
    const Float4 seen =
        to_float4(xyz<float>(channels_and_grey(palette, Bands(end.seen))) * xyz<float>(palette.per_white));
    std::array<Float4, Lanes::kLanes> skies;
    std::array<Float4, Lanes::kLanes> beams;
    store_texels(with_glow(channels_and_grey(palette, sky), glow), skies.data());
    store_texels(channels_and_grey(palette, beam), beams.data());
    for (int lane = 0; lane < Lanes::kLanes; ++lane)
      view_.ground[first_texel(run) + lane] = {skies[lane], beams[lane], seen};
  }

  [[nodiscard]] static Tints texels(const Rays& rays, const Float4& scale) {
    const auto& [red, green, blue, grey] = rays.light;
    const Lanes share = realtime::lobe_share(rays.lobe, grey, rays.haze_phase);
    const Lanes inverse = 1 / realtime::lobe_factor(share, rays.haze_phase);
    return {red * scale.x * inverse, green * scale.y * inverse, blue * scale.z * inverse, share};
  }

  PerRun<Rays> rays_;
  Columns columns_;
  std::array<SunTaps, realtime::kMaxStepsPerSlice> step_taps_;
  SunTaps slice_taps_;
  const AirTables& tables_;
  const realtime::Air& air_;
  ViewTables& view_;
  const realtime::ViewTable& table_;
  TableLight light_;
  const realtime::Sunlight& sun_;
  Float4 night_;
  int row_;
};

WELKIN_KERNEL inline void add_sky(const AirTables& air, ViewTables& view, int row) {
  for (int table = 0; table < table_count(view.setup); ++table) {
    SkyRow sky(air, view, table, row);
    for (int slice = 0; slice < realtime::kSlices; ++slice) sky.add_slice(slice);
    sky.finish();
  }
}

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
