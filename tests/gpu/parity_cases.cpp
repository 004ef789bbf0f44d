#include <numeric>

#include "atmosphere/realtime/glow.hpp"
#include "lighting/gradient.hpp"
#include "parity.hpp"
#include "scene/realtime/disk.hpp"
#include "scene/realtime/march.hpp"
#include "scene/realtime/refraction.hpp"
#include "scene/realtime/surface_light.hpp"
#include "scene/realtime/vantage.hpp"
#include "scene/realtime/view_setup.hpp"

// The twin of a case, as an expression of the uniforms `u` and the inputs `x`.
#define TWIN(...) \
  []([[maybe_unused]] const ParityUniforms& u, const ParityInputs& x) { return four(__VA_ARGS__); }

namespace welkin::test {
namespace {

using namespace realtime;  // NOLINT(google-build-using-namespace): the formulas read as they do in WGSL.
using Cases = std::vector<ParityCase>;

// Results are padded with zeros.
Float4 four(float a, float b = 0, float c = 0, float d = 0) { return {a, b, c, d}; }
Float4 four(const Pair<float>& v) { return {v.x, v.y}; }
Float4 four(const Triple<float>& v) { return {v.x, v.y, v.z}; }
Float4 four(const std::array<float, 4>& v) { return {v[0], v[1], v[2], v[3]}; }
Float4 four(const Path<float>& v) { return {v.entry_km, v.start_km, v.end_km, v.low_z}; }
Float4 four(const LinearTaps<float>& v) { return {v.first + v.fraction, abs(v.fraction - 0.5F)}; }
Float4 four(const Sight<float>& v) {
  return {v.measure, v.azimuth, v.chord2, (v.z + v.clearance * 1e-4F) * 1e-3F};
}
Float4 four(const Slicing<float>& v) { return {v.eye_km, v.first, v.span}; }
Float4 four(const AirPoint& v) { return {v.rho2, v.z, v.sun_z}; }
Float4 four(const MarchRay& v) {
  return {v.start.rho2 + v.start.z, v.start.sun_z + v.entry_km, v.low_km, v.length_km};
}
Float4 four(const Reach<float>& v) { return {v.slice, v.way_km}; }

std::string one(const std::string& value) { return "return vec4f(" + value + ", 0, 0, 0);"; }
std::string two(const std::string& value) { return "return vec4f(" + value + ", 0, 0);"; }
std::string three(const std::string& value) { return "return vec4f(" + value + ", 0);"; }

/// Rounding may move a position across a whole number, which changes neither of these.
std::string taps(const std::string& value) {
  return "let t = " + value + "; return vec4f(f32(t.first) + t.fraction, abs(t.fraction - 0.5), 0, 0);";
}

std::string sight(const std::string& value) {
  return "let s = " + value +
         "; return vec4f(s.measure, s.azimuth, s.chord2, (s.z + s.clearance * 1e-4) * 1e-3);";
}

std::string marched(const std::string& value) {
  return "let r = " + value +
         "; return vec4f(r.start.rho2 + r.start.z, r.start.sun_z + r.entry_km, r.low_km, r.length_km);";
}

const Lens& lens_at(const ParityUniforms& u, float index) {
  return u.lenses.at(static_cast<std::size_t>(index));
}
Triple<float> unit(const ParityInputs& x) { return normalize(Triple<float>{x.a, x.b, x.c}); }
Sample sample_of(const ParityInputs& x) { return {x.a, x.b, x.c, 0}; }

float weighted(const Float8& weights, float low, float high) {
  return low * std::reduce(weights.begin(), weights.begin() + 4) +
         high * std::reduce(weights.begin() + 4, weights.end());
}

constexpr Range kUnit = {0, 1};
constexpr Range kSigned = {-1, 1};
constexpr Range kLens = {0, 3.99F};
constexpr Range kRho2 = {0, 1e6};
constexpr Range kRho = {0, 1000};
constexpr Range kSampleX = {-900, 900};
constexpr Range kSampleY = {6300, 6450};

Cases geometry_cases() {
  return {
      {"radius_of", {kRho2}, one("radius_of(u.air.globe, a)"), TWIN(radius_of(u.air.globe, x.a))},
      {"height_of", {kRho2}, one("height_of(u.air.globe, a)"), TWIN(height_of(u.air.globe, x.a))},
      {"rho2_along",
       {{0, 100}, {-10, 10}, {0, 20}},
       one("rho2_along(a, b, c)"),
       TWIN(rho2_along(x.a, x.b, x.c)),
       1e-4F},
      {"path_through",
       {{-2000, 2000}, {-1e6, 2e6}},
       "let p = path_through(u.air.globe, a, b, a < 0 && b < 0); return vec4f(p.entry_km, p.start_km, "
       "p.end_km, p.low_z);",
       TWIN(path_through(u.air.globe, x.a, x.b, x.a < 0 && x.b < 0)),
       1e-3F},
      {"signed_sqrt", {{-9, 9}}, one("signed_sqrt(a)"), TWIN(signed_sqrt(x.a))},
      {"path_along", {{-90, 0}, {0, 90}, kUnit}, one("path_along(a, b, c)"), TWIN(path_along(x.a, x.b, x.c))},
      {"cube_root", {kRho}, one("cube_root(a)"), TWIN(cube_root(x.a))},
      {"depth_along",
       {{-9, 0}, {0, 9}, kUnit},
       one("depth_along(a, b, c)"),
       TWIN(depth_along(x.a, x.b, x.c))},
      {"sunward_part",
       {kSigned, kSigned, kSigned},
       one("sunward_part(a, b, c)"),
       TWIN(sunward_part(x.a, x.b, x.c)),
       1e-5F},
  };
}

Cases mapping_cases() {
  return {
      {"depth_column",
       {kRho, {10, 6400}},
       one("depth_column(u.air.globe, a, b)"),
       TWIN(depth_column(u.air.globe, x.a, x.b))},
      {"depth_ray",
       {kRho, kUnit},
       two("depth_ray(u.air.globe, a, b)"),
       TWIN(depth_ray(u.air.globe, x.a, x.b)),
       1e-2F},
      {"arcsine", {kSigned}, two("arcsine(a), arcsine(a) - a"), TWIN(asin(x.a), asin(x.a) - x.a)},
      {"sun_cell",
       {{-1.5, 2}},
       one("sun_cell(u.air.sun_axis, a)"),
       TWIN(sun_cell(u.air.sun_axis, x.a)),
       1e-4F},
      {"phase_coordinate", {{0, 4}}, one("phase_coordinate(a)"), TWIN(phase_coordinate(x.a))},
      {"linear_taps",
       {{0, 9}},
       "let t = linear_taps(a, 10); return vec4f(f32(t.first), t.fraction, 0, 0);",
       TWIN(linear_taps(x.a, 10).first, linear_taps(x.a, 10).fraction)},
      {"phase_taps", {{0, 4}}, taps("phase_taps(a)"), TWIN(phase_taps(x.a)), 1e-3F},
      {"cubic_weights", {{0, 3}}, "return cubic_weights(a);", TWIN(cubic_weights(x.a))},
      {"cubic_first", {{0, 9}}, one("cubic_first(a, 10)"), TWIN(cubic_first(x.a, 10))},
      {"solver_azimuth",
       {{0, 8.9F}},
       one("solver_azimuth(i32(a), 9)"),
       TWIN(solver_azimuth(static_cast<int>(x.a), 9))},
  };
}

Cases scattering_cases() {
  return {
      {"profile_density",
       {{0, 60}, {0, 2.99F}},
       one("profile_density(u.air.layers[i32(b)].profile, a)"),
       TWIN(profile_density(u.air.layers.at(static_cast<std::size_t>(x.b)).profile, x.a))},
      {"transmittance", {{0, 10}}, one("transmittance(vec4f(a)).x"), TWIN(transmittance(x.a))},
      {"mean_transmittance", {kUnit}, one("mean_transmittance(vec4f(a)).x"), TWIN(mean_transmittance(x.a))},
      {"attenuated_centroid", {{0, 3}}, one("attenuated_centroid(a)"), TWIN(attenuated_centroid(x.a))},
      {"channel_depth",
       {{0, 0.2F}},
       one("channel_depth(vec3f(a), vec3f(1 - a)).x"),
       TWIN(channel_depth(x.a, 1 - x.a))},
      {"flush_tiny", {{-3e-20F, 3e-20F}}, one("flush_tiny(vec4f(a)).x"), TWIN(flush_tiny(x.a)), 0},
      {"shape_of",
       {{-5, 5}, {0.5, 2}},
       one("shape_of(vec4f(a), vec4f(b), 3).x"),
       TWIN(shape_of(x.a, x.b, 3))},
      {"sun_visibility",
       {{0, 50}, {-90, 40}},
       one("sun_visibility(u.air.globe, 0.005, a, b)"),
       TWIN(sun_visibility(u.air.globe, 0.005F, x.a, x.b))},
      {"aureole_weights",
       {{0, 5}},
       "let w = aureole_weights(vec4f(a)); return vec4f(w[0].x, w[1].x, w[2].x, 0);",
       TWIN(aureole_weights(x.a)),
       1e-5F},
      {"next_legendre",
       {kSigned, kSigned, kSigned},
       two("next_legendre(vec4f(1.5, 0.5, 0.25, 0), a, vec2f(b, c))"),
       TWIN(next_legendre({1.5, 0.5, 0.25}, x.a, {x.b, x.c}))},
      {"next_azimuthal",
       {kSigned, kUnit, kSigned, kSigned},
       two("next_azimuthal(a, b, vec2f(c, d))"),
       TWIN(next_azimuthal(x.a, x.b, {x.c, x.d}))},
  };
}

/// In C++ these are operators of SIMD lanes.
Cases band_cases() {
  const std::string two_sets = "let p = Float8(vec4f(a), vec4f(b)); let q = Float8(vec4f(c), vec4f(d)); ";
  const auto ends = [&](const std::string& value) {
    return two_sets + "let r = " + value + "; " + two("r[0].x, r[1].w");
  };
  return {
      {"product", {kUnit, kUnit, kUnit, kUnit}, ends("product(p, q)"), TWIN(x.a * x.c, x.b * x.d)},
      {"band_sum", {kUnit, kUnit}, two_sets + one("band_sum(p)"), TWIN(4 * (x.a + x.b))},
      {"band_mix",
       {kUnit, kUnit, kUnit, kUnit, kUnit},
       ends("band_mix(p, q, e)"),
       TWIN(mix(x.a, x.c, x.e), mix(x.b, x.d, x.e))},
      {"band_exp", {kSigned, kSigned}, ends("band_exp(p)"), TWIN(exp(x.a), exp(x.b))},
      {"channels_of",
       {kUnit, kUnit},
       two_sets + "return channels_of(u.view.palette, p);",
       TWIN(weighted(u.view.palette.channels[0], x.a, x.b), weighted(u.view.palette.channels[1], x.a, x.b),
            weighted(u.view.palette.channels[2], x.a, x.b), weighted(u.view.palette.grey, x.a, x.b)),
       0.1F},
  };
}

Cases view_cases() {
  return {
      {"warp", {{-0.1F, 1.1F}}, one("warp(u.view.table.sky, a)"), TWIN(warp(u.view.table.sky, x.a))},
      {"unwarp", {kUnit}, one("unwarp(u.view.table.sky, a)"), TWIN(unwarp(u.view.table.sky, x.a))},
      {"above_horizon",
       {kSigned, kUnit},
       two("above_horizon(u.lenses[0], a, b)"),
       TWIN(above_horizon(u.lenses[0], x.a, x.b))},
      {"horizon_measure",
       {kSigned, kUnit},
       one("horizon_measure(vec2f(a, b))"),
       TWIN(horizon_measure<float>({x.a, x.b}))},
      {"row_position",
       {kSigned},
       one("row_position(u.view.table, a)"),
       TWIN(four(row_taps(u.view.table, x.a)).x)},
      {"column_position",
       {kUnit},
       one("column_position(u.view.table, a)"),
       TWIN(four(column_taps(u.view.table, x.a)).x)},
      {"row_taps", {kSigned}, taps("row_taps(u.view.table, a)"), TWIN(row_taps(u.view.table, x.a)), 1e-3F},
      {"azimuth_measure",
       {kSigned, kSigned},
       one("azimuth_measure(a, b, length(vec2f(a, b)))"),
       TWIN(azimuth_measure(x.a, x.b, std::hypot(x.a, x.b)))},
      {"column_taps",
       {kUnit},
       taps("column_taps(u.view.table, a)"),
       TWIN(column_taps(u.view.table, x.a)),
       1e-3F},
      {"column_cosine",
       {kUnit},
       one("column_cosine(u.view.table, a)"),
       TWIN(column_cosine(u.view.table, x.a))},
      {"sun_chord2",
       {kUnit, kSigned, kSigned},
       one("sun_chord2(u.view.sun, a, b, c)"),
       TWIN(sun_chord2(u.view.sun, x.a, x.b, x.c))},
      {"view_sine",
       {kSampleX, kSampleY, kRho},
       one("view_sine(u.air.globe, u.row, Sample(a, b, c, 0))"),
       TWIN(view_sine(u.air.globe, u.row, sample_of(x)))},
      {"sun_z",
       {kSampleX, kSampleY, kRho, kSigned},
       one("sun_z(u.view.sun, Sample(a, b, c, 0), d)"),
       TWIN(sun_z(u.view.sun, sample_of(x), x.d))},
      {"sun_sine",
       {kSampleX, kSampleY, kRho, kSigned},
       one("sun_sine(u.air.globe, u.view.sun, Sample(a, b, c, 0), d)"),
       TWIN(sun_sine(u.air.globe, u.view.sun, sample_of(x), x.d))},
      {"lobe_factor", {kUnit, {0.1F, 50}}, one("lobe_factor(a, b)"), TWIN(lobe_factor(x.a, x.b))},
      {"lobe_share",
       {kUnit, {0, 2}, {0.1F, 50}},
       one("lobe_share(a, b, c)"),
       TWIN(lobe_share(x.a, x.b, x.c))},
  };
}

Cases lens_cases() {
  // WGSL asks no more than this of sin and cos.
  constexpr float kSineError = 0x1p-11F;
  return {
      {"plane_point",
       {{0, 640}, {0, 360}, kLens},
       two("plane_point(u.lenses[i32(c)], vec2f(a, b))"),
       TWIN(plane_point(lens_at(u, x.c), x.a, x.b)),
       1e-4F},
      {"camera_ray",
       {kSigned, kSigned, kLens},
       three("camera_ray(u.lenses[i32(c)], vec2f(a, b))"),
       TWIN(camera_ray<float>(lens_at(u, x.c), {x.a, x.b})),
       kSineError},
      {"in_picture",
       {{-2, 2}, {-2, 2}, kLens},
       one("f32(in_picture(u.lenses[i32(c)], vec2f(a, b)))"),
       TWIN(x.c < kFisheye || std::hypot(x.a, x.b) <= kPiF / 2 ? 1.0F : 0.0F)},
      {"pixel_solid_angle",
       {kSigned, kSigned, kLens},
       one("pixel_solid_angle(u.lenses[i32(c)], vec2f(a, b))"),
       TWIN(pixel_solid_angle<float>(lens_at(u, x.c), {x.a, x.b})),
       1e-4F * kSineError},
      {"to_air",
       {kSigned, kSigned, kSigned},
       three("to_air(u.lenses[0], vec3f(a, b, c))"),
       TWIN(to_air<float>(u.lenses[0], {x.a, x.b, x.c}))},
      {"central_sight",
       {kSigned, kSigned, kSigned},
       sight("central_sight(u.lenses[0], u.view.sun, normalize(vec3f(a, b, c)))"),
       TWIN(central_sight(u.lenses[0], u.view.sun, unit(x))),
       1e-5F},
      {"parallel_sight",
       {kSigned, kSigned, kSigned},
       sight("parallel_sight(u.lenses[1], u.view.sun, vec3f(a, b, c))"),
       TWIN(parallel_sight<float>(u.lenses[1], u.view.sun, {x.a, x.b, x.c})),
       1e-2F},
      {"decode_depth_km",
       {kUnit, {0, 1.99F}},
       one("decode_depth_km(DepthDecode(vec4f(1, 2, 3, 4), 1, i32(b)), a)"),
       TWIN(decode_depth_km({{1, 2, 3, 4}, 1, static_cast<int>(x.b)}, x.a))},
      {"slicing_of",
       {{-90, -1}, {-90, 0}, kSigned},
       "let s = slicing_of(u.air.globe, Path(9, a, 50, b), c < 0); " + three("s.eye_km, s.first, s.span"),
       TWIN(slicing_of<float>(u.air.globe, {9, x.a, 50, x.b}, x.c < 0))},
      {"slice_along",
       {{0, 16}},
       one("slice_along(Slicing(100, -10, 50), a)"),
       TWIN(slice_along<float>({100, -10, 50}, x.a)),
       1e-3F},
      {"slice_at",
       {{-100, 400}},
       one("slice_at(Slicing(100, -10, 50), a)"),
       TWIN(slice_at<float>({100, -10, 50}, x.a))},
      {"slice_blend", {{0, 15}}, one("slice_blend(a)"), TWIN(slice_blend(x.a))},
      {"depth_root", {{0, 9}, {1, 500}}, one("depth_root(vec4f(a), b).x"), TWIN(depth_root(x.a, x.b))},
      {"depth_from_root",
       {kUnit, {1, 500}},
       one("depth_from_root(vec4f(a), b).x"),
       TWIN(depth_from_root(x.a, x.b))},
      {"buried_km",
       {{0, 500}, {-6000, -100}},
       one("buried_km(u.air.globe, a, b)"),
       TWIN(buried_km(u.air.globe, x.a, x.b)),
       1e-5F},
      {"reach_on",
       {{0, 50}, {-900, -1}, {0, 1000}},
       "let r = reach_on(u.air.globe, Path(a, b, 0, -1000 - b), true, c); " + two("r.slice, r.way_km"),
       TWIN(reach_on<float>(u.air.globe, {x.a, x.b, 0, -1000 - x.b},
                            slicing_of<float>(u.air.globe, {x.a, x.b, 0, -1000 - x.b}, true), true, x.c)),
       1e-2F},
      {"reach_of",
       {{-2000, -1100}, {-1e6, 1e6}, {0, 3000}},
       "let r = reach_of(u.air.globe, Sight(b, 0, 0, a, b), c); " + two("r.slice, r.way_km"),
       TWIN(reach_of<float>(u.air.globe, {x.b, 0, 0, x.a, x.b}, x.c)),
       1e-2F},
  };
}

Triple<float> abc(const ParityInputs& x) { return {x.a, x.b, x.c}; }
Detail<float> detail_of(const ParityInputs& x) { return {{x.a, x.b}, x.c, x.a, x.b, x.d, x.d}; }
Float4 four(const Triple<float>& v, float w) { return {v.x, v.y, v.z, w}; }
Float4 four(const Detail<float>& v) {
  return {v.warp_km.x + v.warp_km.y, v.shade + v.cover, v.clumps, v.clump_variance + v.cover_share};
}
Float4 four(const Landing<float>& v) { return four(v.point_km + v.up * v.view_sine, v.footprint_km); }
Float4 four(const Chart<float>& v) { return {v.across, v.down, v.cos_latitude}; }
Float4 four(const Texel<float>& v) { return four(v.value, v.alpha); }
Float4 four(const Response<float>& v) { return four(v.sky + v.beam * 2 + v.emitted * 3, v.mirror); }
Float4 four(const TexelTaps<float, std::uint32_t>& v) {
  return {to_real(v.indices[0] + 2 * v.indices[1]), to_real(v.indices[2] + 2 * v.indices[3]), v.fractions.x,
          v.fractions.y};
}

constexpr Range kWord = {0, 4e9};
constexpr Range kCells = {-20, 20};

Cases noise_cases() {
  return {
      {"transform",
       {kSigned, kSigned, kSigned},
       three("transform(u.surface.lattice_from_air, vec3f(a, b, c))"),
       TWIN(transform(u.surface.lattice_from_air, abc(x)))},
      {"ease", {{-1, 2}}, one("ease(a)"), TWIN(ease(x.a))},
      {"lattice_key",
       {kWord, kWord, kWord},
       one("f32(lattice_key(vec3u(vec3f(a, b, c))))"),
       TWIN(to_real(lattice_key(to_word(x.a), to_word(x.b), to_word(x.c))))},
      {"lattice_values", {kWord}, three("lattice_values(u32(a))"), TWIN(lattice_values<float>(to_word(x.a)))},
      {"lattice_face",
       {kWord, kUnit, kUnit},
       three("lattice_face(u32(a), b, c)"),
       TWIN(lattice_face(to_word(x.a), x.b, x.c)),
       1e-4F},
      {"value_noise",
       {kCells, kCells, kCells},
       three("value_noise(u.surface.octaves[3], vec3f(a, b, c))"),
       TWIN(value_noise(u.surface.octaves[3], abc(x))),
       1e-5F},
      {"next_octave",
       {kSigned, kSigned, kSigned},
       three("next_octave(vec3f(a, b, c))"),
       TWIN(next_octave(abc(x)))},
      {"octave_weight",
       {{1, 20}},
       one("octave_weight(u.surface.octaves[0], a)"),
       TWIN(octave_weight(u.surface.octaves[0], x.a))},
      {"with_octave",
       {kSigned, kSigned, kSigned, kUnit},
       "let r = with_octave(Detail(vec2f(a, b), c, a, b, d, d), u.surface.octaves[1], vec3f(a, b, c), d);"
       "return vec4f(r.warp_km.x + r.warp_km.y, r.shade + r.cover, r.clumps, r.clump_variance + "
       "r.cover_share);",
       TWIN(with_octave(detail_of(x), u.surface.octaves[1], abc(x), x.d)),
       1e-5F},
  };
}

Cases surface_map_cases() {
  const auto landing = [](const std::string& value) {
    return "let l = " + value + "; return vec4f(l.point_km + l.up * l.view_sine, l.footprint_km);";
  };
  const std::string detail = "Detail(vec2f(a, b), c, a, b, d, d)";
  constexpr Range kFar = {-8000, 8000};
  return {
      {"landing_at",
       {kCells, kCells, kCells, kUnit},
       landing("landing_at(u.surface, vec3f(a, b, c), 9, d)"),
       TWIN(landing_at<float>(u.surface, abc(x), 9, x.d)),
       1e-5F},
      {"landing_of",
       {kSigned, {-1, -0.3F}, kSigned, {-4e7, -1e6}},
       landing("landing_of(u.surface, vec3f(c, 0, a), normalize(vec3f(a, b, c)), d)"),
       TWIN(landing_of(u.surface, {x.c, 0, x.a}, unit(x), x.d)),
       1e-5F},
      {"angle_of", {kSigned, kSigned}, one("angle_of(a, b)"), TWIN(angle_of(x.a, x.b))},
      {"chart_of",
       {kFar, kFar, kFar, kCells},
       "let r = chart_of(u.surface, vec3f(a, b, c), vec2f(d, -d));" +
           three("r.across, r.down, r.cos_latitude"),
       TWIN(chart_of(u.surface, abc(x), {x.d, -x.d}))},
      {"levels_of",
       {{1, 500}},
       two("levels_of(u.surface.day, a)"),
       TWIN(levels_of(u.surface.day, x.a)),
       1e-5F},
      {"texel_taps",
       {kSigned, kSigned, {0, 5.9F}},
       "let t = texel_taps(u.surface, u.surface.day, Chart(a, b, 1), f32(2u << u32(c)));"
       "return vec4f(vec2f(t.indices.xz + 2 * t.indices.yw), t.fractions);",
       TWIN(texel_taps<float>(u.surface, u.surface.day, {x.a, x.b, 1}, to_real(2U << to_word(x.c)))),
       1e-5F},
      {"decode_texel",
       {kWord, kSigned},
       "return decode_texel(u32(a), b > 0);",
       TWIN(decode_texel<float>(to_word(x.a), x.b > 0))},
      {"openness",
       {kSigned, kSigned, kSigned, kUnit},
       one("openness(" + detail + ")"),
       TWIN(openness(detail_of(x)))},
      {"mottled",
       {kUnit, kUnit, kUnit},
       three("mottled(vec3f(a, b, c), " + detail + ")"),
       TWIN(mottled(abc(x), detail_of(x)))},
      {"water_share",
       {{100, 150}, {0.1F, 8}},
       one("water_share(u.surface, a, b)"),
       TWIN(water_share(u.surface, x.a, x.b)),
       1e-5F},
      {"tilted",
       {kSigned, kSigned, kSigned, {0.1F, 1}},
       three("tilted(u.surface, normalize(vec3f(a, b, c)), vec2f(b, a), d)"),
       TWIN(tilted(u.surface, unit(x), {x.b, x.a}, x.d)),
       1e-5F},
      {"lights_on", {{-0.2F, 0.1F}}, one("lights_on(a)"), TWIN(lights_on(x.a))},
      {"clumped",
       {kSigned, kSigned, kSigned, kUnit},
       one("clumped(" + detail + ")"),
       TWIN(clumped(detail_of(x)))},
  };
}

/// Level ground, seen along `unit(x)`.
Landing<float> level_landing(const ParityInputs& x) { return {{0, 0, 0}, {0, 1, 0}, -unit(x).y, 1}; }
Triple<float> sun_of(const ParityInputs& x) { return normalize(Triple<float>{0.5F, x.d, 0}); }

Cases surface_light_cases() {
  const std::string let =
      "let v = normalize(vec3f(a, b, c)); let l = Landing(vec3f(0), vec3f(0, 1, 0), -v.y, 1);"
      "let s = normalize(vec3f(0.5, d, 0));";
  const std::vector<Range> ranges = {kUnit, {-1, -0.01F}, {-0.2F, 0.2F}, {-0.1F, 1}, kUnit};
  return {
      {"water_fresnel", {kUnit}, one("water_fresnel(a)"), TWIN(water_fresnel(x.a))},
      {"moonlit", {kUnit, kUnit, kUnit}, three("moonlit(vec3f(a, b, c))"), TWIN(moonlit(abc(x)))},
      {"sky_fresnel", {kUnit}, one("sky_fresnel(u.surface, a)"), TWIN(sky_fresnel(u.surface, x.a))},
      {"hidden_waves", {kUnit}, one("hidden_waves(u.surface, a)"), TWIN(hidden_waves(u.surface, x.a))},
      {"sun_glint", ranges, let + one("sun_glint(u.surface, l, v, s)"),
       TWIN(sun_glint(u.surface, level_landing(x), unit(x), sun_of(x)))},
      {"mirror_direction", ranges, let + three("mirror_direction(u.surface, l, v)"),
       TWIN(mirror_direction(u.surface, level_landing(x), unit(x)))},
      {"floor_on", {{-0.1F, 0.1F}}, one("floor_on(a)"), TWIN(floor_on(x.a))},
      {"response_of", ranges,
       let + "let r = response_of(u.surface, l, Material(vec3f(a, e, 0.5), e, l.up, vec3f(e, 0, a)), v, s);"
             "return vec4f(r.sky + r.beam * 2 + r.emitted * 3, r.mirror);",
       TWIN(response_of<float>(u.surface, level_landing(x), {{x.a, x.e, 0.5F}, x.e, {0, 1, 0}, {x.e, 0, x.a}},
                               unit(x), sun_of(x)))},
  };
}

Cases light_cases() {
  static constexpr SecondTable kSecond = {{0.36F, 0.8F, 0.48F}, {}, 0.6F, 0.8F, kSecondLight};
  static constexpr ShadowAxis kAxis = {{Float4{0.6F, 0.8F, 0, 9}, Float4{0, 0, 1, -7}}, 50, 0.9F, 6, 1};
  const std::string let =
      "let second = SecondTable(vec4f(0.36, 0.8, 0.48, 0), vec4f(0), 0.6, 0.8, kSecondLight);"
      "let course = course_of(u.lenses[0], vec3f(0), normalize(vec3f(a, b, c)));";
  static constexpr auto kCourse = [](const ParityUniforms& u, const ParityInputs& x) {
    return course_of<float>(u.lenses[0], {0, 0, 0}, unit(x));
  };
  const std::vector<Range> ranges = {kSigned, kSigned, {0.2F, 1}, {0, 0.2F}};
  return {
      {"airglow_path", {{0, 6400}}, one("airglow_path(6471, a)"), TWIN(airglow_path(6471, x.a))},
      {"course_of", ranges, three("course_of(u.lenses[1], vec3f(a, b, c), vec3f(0)).start_km"),
       TWIN(course_of<float>(u.lenses[1], {x.a, x.b, x.c}, {0, 0, 0}).start_km)},
      {"heading_of", ranges, let + two("heading_of(course)"), TWIN(heading_of(kCourse(u, x)))},
      {"second_chord2", ranges, let + one("second_chord2(second, course.direction, d)"),
       TWIN(second_chord2(kSecond, unit(x), x.d))},
      {"second_sight", ranges, let + sight("second_sight(second, Sight(a, 0, 0, b, c), course, d)"),
       TWIN(second_sight(kSecond, {x.a, 0, 0, x.b, x.c}, kCourse(u, x), x.d)), 1e-5F},
      {"second_ray", ranges,
       let + marched("second_ray(second, MarchRay(AirPoint(1, 2, 3), 900 * d, 4, 5, 6, true), course, d)"),
       TWIN(second_ray(kSecond, {{1, 2, 3}, 900 * x.d, 4, 5, 6, true}, kCourse(u, x), x.d))},
      {"shadow_position",
       {{-200, 3000}, {-200, 200}, {-200, 200}},
       one("shadow_position(ShadowAxis(array(vec4f(0.6, 0.8, 0, 9), vec4f(0, 0, 1, -7)), 50, 0.9, 6, 1), "
           "vec3f(a, b, c))"),
       TWIN(shadow_position(kAxis, {x.a, x.b, x.c}))},
      {"column_point",
       {kSampleX, kSampleY, {0, 1.99F}, {-0.99F, 0.99F}},
       three("column_point(i32(c), Sample(a, b, 0, 0), d)"),
       TWIN(column_point(static_cast<int>(x.c), sample_of(x), x.d))},
  };
}

/// Two wide disks that overlap, so that random directions meet every part of them.
HeavensView parity_heavens() {
  const Disk disk = {.centre = {0, 0, 1, 0.5F}, .ramp_rad = 0.1F};
  return {.refraction = {.level_rad = 0.01F, .steepness = 36, .eye_heights = 2, .radius_heights = 670},
          .sun = {disk, {1, 2, 3}, {0.6F, 0, 0.8F, 0.4F}, {3e5, 2e5, 1e5, 1}, {0, 1, 0}},
          .moon = {.disk = disk,
                   .sunlit = {3, 2, 1},
                   .earthlit = {1e-4F, 2e-4F, 3e-4F},
                   .to_sun = {0.6F, 0, -0.8F, 0.7F},
                   .shadow = {0, 2.5F, 0},
                   .umbra = 2.6F,
                   .penumbra = 4.6F}};
}

Cases disk_cases() {
  const std::vector<Range> ahead = {kSigned, kSigned, {0.5, 1}, kUnit};
  const std::string direction = "normalize(vec3f(a, b, c))";
  return {
      {"bending_rad",
       {{-0.2F, 1}},
       one("bending_rad(u.view.heavens.refraction, a, sqrt(1 - a * a))"),
       TWIN(bending_rad(u.view.heavens.refraction, x.a, sqrt(1 - x.a * x.a)))},
      {"raised", ahead, three("raised(" + direction + ", vec3f(0, 1, 0), 0.1 * d)"),
       TWIN(raised(unit(x), {0, 1, 0}, 0.1F * x.d))},
      {"limb_darkening", {{0, 1.2F}}, one("limb_darkening(a)"), TWIN(limb_darkening(x.a))},
      {"disk_cover", ahead, one("disk_cover(vec4f(0, 0, 1, 0.7), 0.3, " + direction + ")"),
       TWIN(disk_cover({0, 0, 1, 0.7F}, 0.3F, unit(x)))},
      {"disk_point", ahead, three("disk_point(vec4f(0, 0, 1, 0.7), " + direction + ")"),
       TWIN(disk_point({0, 0, 1, 0.7F}, unit(x)))},
      {"covered_radial",
       {{0.7F, 1.1F}, kUnit},
       one("covered_radial(u.view.heavens.sun.disk, a, b)"),
       TWIN(covered_radial(u.view.heavens.sun.disk, x.a, x.b))},
      {"corona_profile",
       {{-4, 4}, {-4, 4}},
       one("1e8 * corona_profile(u.view.heavens.sun, vec3f(a, b, 0))"),
       TWIN(1e8F * corona_profile(u.view.heavens.sun, {x.a, x.b, 0}))},
      {"sun_radiance", ahead, three("sun_radiance(u.view.heavens.sun, " + direction + ")"),
       TWIN(sun_radiance(u.view.heavens.sun, unit(x))), 1e-5F},
      {"lunar_lambert",
       {kUnit, kSigned, kUnit},
       one("lunar_lambert(a, b, c)"),
       TWIN(lunar_lambert(x.a, x.b, x.c))},
      {"shadow_light",
       {{0, 5}},
       three("100 * shadow_light(2.6, 4.6, a)"),
       TWIN(shadow_light(2.6F, 4.6F, x.a) * 100)},
      {"moon_normal", ahead, three("moon_normal(u.view.heavens.moon.disk, " + direction + ", d)"),
       TWIN(moon_normal(u.view.heavens.moon.disk, unit(x), x.d)), 1e-5F},
      {"moon_radiance", ahead, three("moon_radiance(u.view.heavens.moon, -" + direction + ")"),
       TWIN(moon_radiance(u.view.heavens.moon, unit(x) * -1))},
      {"chart_point",
       {kSigned, kSigned, kSigned},
       two("chart_point(" + direction + ")"),
       TWIN(chart_point(unit(x)))},
      {"bell_integral", {{-1.2F, 1.2F}}, one("bell_integral(a)"), TWIN(bell_integral(x.a))},
      {"spot_share", {{-4, 4}, {1, 5}}, one("spot_share(a, b)"), TWIN(spot_share(x.a, x.b))},
      {"gradient_sky",
       {{0.5, 1}, {-0.2F, 0.4F}, {0, 0.6F}},
       three("gradient_sky(u.view.gradient, normalize(vec3f(a, b, c)))"),
       TWIN(gradient_sky(u.view.gradient, unit(x)))},
  };
}

Cases march_cases() {
  const std::string ray = "MarchRay(AirPoint(4e4, -300, 50), 7, 80, 90, 0.3, b > 0)";
  static constexpr auto kRay = [](const ParityInputs& x) {
    return MarchRay{{4e4, -300, 50}, 7, 80, 90, 0.3F, x.b > 0};
  };
  return {
      {"march_ray",
       {{-3000, -2000}, {-1e6, 1e6}},
       marched("march_ray(u.air.globe, Sight(b, 0, 0.3, a, b), AirPoint(b + a * a, a, 900))"),
       TWIN(march_ray(u.air.globe, {x.b, 0, 0.3F, x.a, x.b}, {x.b + x.a * x.a, x.a, 900})),
       1e-2F},
      {"central_ray",
       {kSigned, kSigned, {0.2F, 1}},
       marched("central_ray(u.air.globe, u.lenses[0], u.view.sun, normalize(vec3f(a, b, c)))"),
       TWIN(central_ray(u.air.globe, u.lenses[0], u.view.sun, unit(x))),
       1e-2F},
      {"parallel_ray",
       {{-2, 2}, {-50, 50}, {-2, 2}},
       marched("parallel_ray(u.air.globe, u.lenses[1], u.view.sun, vec3f(a, b, c))"),
       TWIN(parallel_ray(u.air.globe, u.lenses[1], u.view.sun, {x.a, x.b, x.c})),
       5e-2F},
      {"way_to",
       {{0, 200}, kSigned},
       one("way_to(u.air.globe, " + ray + ", a)"),
       TWIN(way_to(u.air.globe, kRay(x), x.a)),
       1e-5F},
      {"point_on",
       {{0, 120}},
       "let p = point_on(" + ray + ", a); return vec4f(p.rho2, p.z, p.sun_z, 0);",
       TWIN(point_on(kRay(x), x.a)),
       1e-2F},
      {"profile_scale_km",
       {{0, 80}, {0, 3.99F}},
       one("profile_scale_km(u.air.layers[i32(b)].profile, a)"),
       TWIN(profile_scale_km(u.air.layers.at(static_cast<std::size_t>(x.b)).profile, x.a))},
      {"adaptive_step_km",
       {kRho2, {-2000, 2000}, {0.1F, 30}, {0, 0.1F}, {0, 5}},
       one("adaptive_step_km(u.air.globe, AirPoint(a, b, 0), c, d, e, 0.2)"),
       TWIN(adaptive_step_km(u.air.globe, {x.a, x.b, 0}, x.c, x.d, x.e, 0.2F))},
      {"set_step_end_km",
       {{1, 120}, kSigned, kUnit},
       one("set_step_end_km(" + ray + ", a, c)"),
       TWIN(set_step_end_km(kRay(x), x.a, x.c)),
       1e-4F},
      {"space_step",
       {kRho2, {-1500, 6000}, {0, kSpaceSteps - 1}},
       two("space_step(u.air.globe, a, b, c)"),
       TWIN(space_step(u.air.globe, x.a, x.b, x.c)),
       1e-3F},
      {"is_smooth",
       {{0.95F, 1.05F}, {0.7F, 1.3F}},
       one("f32(is_smooth(vec4f(1, 1, a, 1), vec4f(1, 1, 1, b), 1))"),
       TWIN(is_smooth({1, 1, x.a, 1}, {1, 1, 1, x.b}, 1) ? 1.0F : 0.0F)},
      {"degrees_between",
       {kSigned, kSigned, kSigned},
       one("degrees_between(normalize(vec3f(a, b, c)), vec3f(0, 0.6, 0.8))"),
       TWIN(degrees_between(unit(x), {0, 0.6F, 0.8F}))},
      {"local_normal",
       {kSigned, kSigned, {0.2F, 1}},
       "var m = MarchSetup(); m.air_from_local = u.lenses[0].air_from_camera; " +
           three("local_normal(m, vec3f(a, b, c))"),
       TWIN(local_normal({.air_from_local = u.lenses[0].air_from_camera}, {x.a, x.b, x.c}))},
  };
}

}  // namespace

ParityUniforms parity_uniforms() {
  Scene scene{.place = {.height_m = 3000}, .sun = SunFromDay{0.28}, .camera = {.size = {640, 360}}};
  const Frame frame = resolve(scene);
  const Channels channels = color_channels(frame);
  ParityUniforms u{.air = make_air_setup(air_key_of(frame, channels.wavelengths_nm)).air};
  const ViewSetup view = make_view_setup(frame, u.air.globe, channels);
  u.view = {.table = view.rows.table,
            .palette = view.palette,
            .sun = view.sun,
            .gradient = pack_gradient(frame.gradient)};
  u.view.heavens = parity_heavens();
  u.surface = make_surface_view(frame, view.air_from_local, Purpose::kPicture, channels);
  u.surface.day = {.first = 7, .width = 64, .last_level = 5, .texels_per_km = 0.1F};
  u.surface.mirror = u.surface.floor_cd = 0.25F;
  u.row = make_rows(view.rows, u.air.globe).at(20);
  for (std::size_t i = 0; i < u.lenses.size(); ++i) {
    scene.camera.projection = static_cast<Projection>(i);
    u.lenses.at(i) = make_view_setup(resolve(scene), u.air.globe, channels).composite.lens;
  }
  return u;
}

std::vector<ParityCase> parity_cases() {
  Cases all = noise_cases();
  for (const Cases& some :
       {surface_map_cases(), surface_light_cases(), geometry_cases(), mapping_cases(), scattering_cases(),
        band_cases(), view_cases(), lens_cases(), light_cases(), disk_cases(), march_cases()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

}  // namespace welkin::test
