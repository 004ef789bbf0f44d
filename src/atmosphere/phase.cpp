#include "atmosphere/phase.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <variant>

#include "core/math.hpp"

namespace welkin {
namespace {

double henyey_greenstein(double g, double cosine) {
  // 1 + g² - 2 g cos θ, as two terms that cannot cancel in the peak.
  const double distance2 = square(1 - g * cosine) + square(g) * (1 - square(cosine));
  return (1 - square(g)) / (4 * kPi * distance2 * std::sqrt(distance2));
}

double evaluate(const RayleighPhase& /*phase*/, double cosine) {
  return 3 / (16 * kPi) * (1 + square(cosine));
}

double evaluate(const HenyeyGreensteinPhase& phase, double cosine) {
  return henyey_greenstein(phase.g[0], cosine);
}

double evaluate(const CornetteShanksPhase& phase, double cosine) {
  const double g = phase.g[0];
  return 1.5 * (1 + square(cosine)) / (2 + square(g)) * henyey_greenstein(g, cosine);
}

double evaluate(const TwoLobePhase& phase, double cosine) {
  return std::lerp(henyey_greenstein(phase.g2[0], cosine), henyey_greenstein(phase.g1[0], cosine),
                   phase.weight[0]);
}

double evaluate(const TabulatedPhase& phase, double cosine) {
  const auto& angles_deg = phase.angles_deg;
  const double angle_deg = degrees(std::acos(cosine));
  const auto above =
      std::upper_bound(angles_deg.begin() + 1, angles_deg.end() - 1, angle_deg) - angles_deg.begin();
  const double share = (angle_deg - angles_deg[above - 1]) / (angles_deg[above] - angles_deg[above - 1]);
  return std::lerp(phase.values[above - 1], phase.values[above], std::clamp(share, 0.0, 1.0));
}

// Exact for a function that is linear in the angle on each interval.
double integral_over_sphere(const TabulatedPhase& phase) {
  double sum = 0;
  for (std::size_t i = 1; i < phase.values.size(); ++i) {
    const double from = radians(phase.angles_deg[i - 1]);
    const double to = radians(phase.angles_deg[i]);
    const double mean_cosine = std::cos((from + to) / 2) * std::sin((to - from) / 2) / ((to - from) / 2);
    sum +=
        phase.values[i - 1] * (std::cos(from) - mean_cosine) + phase.values[i] * (mean_cosine - std::cos(to));
  }
  return 2 * kPi * sum;
}

struct AtWavelength {
  const MediumLayer* layer;
  double wavelength_nm;

  [[nodiscard]] SpectralValues one(const SpectralValues& values) const {
    return {Spectrum{.wavelengths_nm = layer->phase_wavelengths_nm, .values = values}.at(wavelength_nm)};
  }

  /// A lobe is about 1 - |g| radians wide. Far under the sun's width it looks no different, and its peak
  /// overflows a float.
  [[nodiscard]] SpectralValues lobe(const SpectralValues& g) const {
    constexpr double kNarrowest = 0.9999;
    return {std::clamp(one(g)[0], -kNarrowest, kNarrowest)};
  }

  Phase operator()(const RayleighPhase& phase) const { return phase; }
  Phase operator()(const HenyeyGreensteinPhase& phase) const { return HenyeyGreensteinPhase{lobe(phase.g)}; }
  Phase operator()(const CornetteShanksPhase& phase) const { return CornetteShanksPhase{lobe(phase.g)}; }
  Phase operator()(const TwoLobePhase& phase) const {
    return TwoLobePhase{.g1 = lobe(phase.g1), .g2 = lobe(phase.g2), .weight = one(phase.weight)};
  }
  Phase operator()(TabulatedPhase phase) const {
    // By the peak first, so that the integral of any finite table is finite.
    const double peak = std::ranges::max(phase.values);
    for (double& value : phase.values) value /= peak;
    const double integral = integral_over_sphere(phase);
    for (double& value : phase.values) value /= integral;
    return phase;
  }
};

}  // namespace

PhaseFunction::PhaseFunction(const MediumLayer& layer, double wavelength_nm)
    : shape_(std::visit(AtWavelength{.layer = &layer, .wavelength_nm = wavelength_nm}, layer.phase)) {}

double PhaseFunction::operator()(double cosine) const {
  return std::visit([&](const auto& phase) { return evaluate(phase, std::clamp(cosine, -1.0, 1.0)); },
                    shape_);
}

}  // namespace welkin
