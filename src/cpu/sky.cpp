#include "cpu/sky.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "core/image.hpp"
#include "cpu/strips.hpp"
#include "scene/realtime/heavens_setup.hpp"
#include "scene/realtime/lens.hpp"
#include "scene/realtime/march_setup.hpp"
#include "scene/realtime/table_picture.hpp"
#include "scene/realtime/vantage.hpp"

namespace welkin::cpu {
namespace {

/// The kernels draw over a host's surfaces in place.
Image canvas_of(const Frame& frame, const HostPixels& host) {
  Image image = make_image(frame.view.size);
  std::ranges::copy(host.rgb, image.rgb.begin());
  return image;
}

}  // namespace

Sky::Sky(Target target, Workers workers, PassObserver observer)
    : target_(std::move(target)), workers_(std::move(workers)), observer_(std::move(observer)) {}

realtime::ViewSetup Sky::picture_setup(const Frame& frame, std::optional<Channel> channel,
                                       const HostPixels& host) {
  const realtime::Channels channels = realtime::color_channels(frame);
  realtime::ViewSetup setup = make_view_setup(frame, update_air(frame, channels, channel), channels);
  setup.composite.depth = host.decode;
  setup.heavens = make_heavens_setup(frame, setup, {}, heavens_);
  picture_ground(setup, frame, realtime::Purpose::kPicture, channels);
  update_texels(frame);
  return setup;
}

Image Sky::render(const Frame& frame, std::optional<Channel> channel, const HostPixels& host) {
  const realtime::ViewSetup setup = picture_setup(frame, channel, host);
  const float* depth = host.depth.empty() ? nullptr : host.depth.data();
  if (realtime::is_marched(frame, channel)) {
    Image image = canvas_of(frame, host);
    march({setup, make_march_setup(frame, setup, channel), view_.texels}, image.size,
          {.rgb = image.rgb.data(), .host = {.depth = depth}});
    return image;
  }
  set_view(setup, depth != nullptr || channel == Channel::kAerialTable);
  update_for_picture();
  if (channel)
    return table_picture(*channel, air_.setup.air, setup,
                         {air_.depths, air_.levels, view_.sky, view_.aerial});
  Image image = canvas_of(frame, host);
  const PixelKernels kernels = pixel_kernels(target_);
  timed("composite", [&] {
    workers_.parallel_for(image.size.height, [&](int y) {
      const std::size_t first = static_cast<std::size_t>(y) * image.size.width;
      kernels.draw_line(air_, view_, y, depth == nullptr ? nullptr : depth + first, &image.rgb[3 * first]);
    });
  });
  return image;
}

void Sky::render_strips(const Frame& frame, const std::function<void(const Image&)>& take) {
  if (realtime::is_marched(frame)) {
    take(render(frame));
    return;
  }
  set_view(picture_setup(frame, {}, {}), false);
  update_for_picture();
  const auto draw_line = pixel_kernels(target_).draw_line;
  draw_strips(
      frame.view.size, workers_, [&](int y, float* rgb) { draw_line(air_, view_, y, nullptr, rgb); }, take);
}

void Sky::composite(const Frame& frame, const realtime::DepthDecode& depth, double exposure,
                    const HostImages& images) {
  const realtime::Channels channels = realtime::color_channels(frame);
  realtime::ViewSetup setup = make_view_setup(frame, update_air(frame, channels), channels,
                                              {.exposure = exposure, .largest = realtime::kLargestHalf});
  setup.composite.depth = depth;
  setup.heavens = make_heavens_setup(frame, setup, {exposure, realtime::kLargestHalf}, heavens_);
  picture_ground(setup, frame, realtime::Purpose::kPicture, channels, exposure);
  update_texels(frame);
  if (realtime::is_marched(frame)) {
    march({setup, make_march_setup(frame, setup), view_.texels}, frame.view.size, {.host = images});
    return;
  }
  set_view(setup, true);
  update_for_picture();
  const auto composite_line = pixel_kernels(target_).composite_line;
  timed("composite", [&] {
    workers_.parallel_for(frame.view.size.height, [&](int y) { composite_line(air_, view_, y, images); });
  });
}

std::vector<float> Sky::probe(const Frame& frame, const realtime::Channels& channels,
                              std::span<const glm::dvec3> directions) {
  realtime::ViewSetup setup = make_probe_setup(frame, update_air(frame, channels), channels);
  picture_ground(setup, frame, realtime::Purpose::kProbe, channels);
  const std::vector<Float4> in_air = probe_directions(setup, directions);
  if (realtime::is_marched(frame)) {
    update_texels(frame);
    return march({setup, make_march_setup(frame, setup), view_.texels}, in_air);
  }
  set_view(setup, false);

  // Only the rows that these rays read, and their neighbours in case SIMD rounds another way.
  std::vector<bool> wanted(stages_.size());
  for (const Float4& direction : in_air) {
    const float measure = central_sight(setup.composite.lens, setup.sun, xyz<float>(direction)).measure;
    const int first = static_cast<int>(row_taps(setup.rows.table, measure).first);
    for (int row = std::max(first - 1, 0); row <= first + 2 && row < std::ssize(wanted); ++row)
      wanted[row] = true;
    if (abs(measure) > 1e-5F) continue;
    for (const int row : {0, 1, setup.rows.table.sky_rows, setup.rows.table.sky_rows + 1}) wanted[row] = true;
  }
  const auto ground_rows = wanted.begin() + setup.rows.table.sky_rows;
  if (setup.sun.pictured != 0 && std::find(ground_rows, wanted.end(), true) != wanted.end()) {
    update_texels(frame);
    if (setup.surface.mirror > 0) std::fill(wanted.begin(), ground_rows, true);
  }
  std::vector<int> rows;
  for (int row = 0; row < std::ssize(wanted); ++row) {
    if (wanted[row]) rows.push_back(row);
  }
  update_rows(rows);

  std::vector<float> values(3 * in_air.size());
  pixel_kernels(target_).probe(air_, view_, in_air, values.data());
  return values;
}

void Sky::march(const MarchView& view, const Size& size, const MarchOutput& output) const {
  using realtime::kBlockPixels;
  const int across = (size.width + kBlockPixels - 1) / kBlockPixels;
  const int down = (size.height + kBlockPixels - 1) / kBlockPixels;
  const auto draw_block = march_kernels(target_).draw_block;
  timed("march", [&] {
    workers_.parallel_for(across * down, [&](int i) {
      draw_block(air_, view, i % across * kBlockPixels, i / across * kBlockPixels, output);
    });
  });
}

std::vector<float> Sky::march(const MarchView& view, std::span<const Float4> directions) const {
  std::vector<float> values(3 * directions.size());
  const auto march_one = march_kernels(target_).probe;
  workers_.parallel_for(static_cast<int>(directions.size()),
                        [&](int i) { march_one(air_, view, directions[i], &values[std::size_t{3} * i]); });
  return values;
}

const realtime::Globe& Sky::update_air(const Frame& frame, const realtime::Channels& channels,
                                       std::optional<Channel> channel) {
  realtime::AirKey key = realtime::air_key_of(frame, channels.wavelengths_nm);
  const bool solve = realtime::needs_solved_air(frame, channel);
  if (air_key_ != key || (solve && air_.depths.empty())) {
    if (solve) {
      timed("air", [&] { air_ = solve_air(key, target_, workers_); });
    } else {
      air_ = {.setup = realtime::make_air_setup(key)};
    }
    air_key_ = std::move(key);
    stages_.clear();
  }
  return air_.setup.air.globe;
}

void Sky::update_texels(const Frame& frame) {
  if (frame.surface && frame.show_ground) view_.texels = texels_.of(frame.surface->pictures, workers_);
}

void Sky::set_view(const realtime::ViewSetup& setup, bool aerial) {
  const realtime::ViewTable& table = setup.rows.table;
  const auto rows = static_cast<std::size_t>(row_count(table));
  if (stages_.empty() || setup.rows != view_.setup.rows) {
    stages_.clear();
    view_.rows = make_rows(setup.rows, air_.setup.air.globe);
    view_.steps.resize(rows * realtime::kSlices * table.steps_per_slice);
    view_.slices.resize(rows * realtime::kSlices);
    view_.ends.resize(rows);
    stages_.resize(rows, Stage::kNothing);
  }
  if (setup.palette != view_.setup.palette) keep_at_most(Stage::kNothing);
  if (setup.sun != view_.setup.sun || setup.lighting != view_.setup.lighting) keep_at_most(Stage::kSteps);
  if (aerial && view_.aerial.empty()) keep_at_most(Stage::kDiffuse);
  const std::size_t all_rows = rows * table_count(setup);
  view_.diffuse.resize(all_rows * realtime::kSlices * table.diffuse_columns);
  view_.sky.resize(all_rows * table.columns);
  view_.ground.resize(all_rows * table.columns);
  view_.aerial.resize(aerial ? all_rows * realtime::kSlices * table.columns : 0);
  view_.setup = setup;
}

void Sky::keep_at_most(Stage stage) {
  for (Stage& row : stages_) row = std::min(row, stage);
}

void Sky::update_rows(std::span<const int> rows) {
  const auto advance = [&](Stage stage, std::string_view pass, ViewKernels::Kernel kernel) {
    std::vector<int> stale;
    std::ranges::copy_if(rows, std::back_inserter(stale), [&](int row) { return stages_[row] < stage; });
    if (stale.empty()) return;
    timed(pass, [&] {
      workers_.parallel_for(static_cast<int>(stale.size()), [&](int i) { kernel(air_, view_, stale[i]); });
    });
    for (const int row : stale) stages_[row] = stage;
  };
  const ViewKernels kernels = view_kernels(target_);
  advance(Stage::kSteps, "steps", kernels.trace_steps);
  advance(Stage::kDiffuse, "diffuse", kernels.add_diffuse);
  advance(Stage::kSky, "sky", kernels.add_sky);
}

void Sky::update_for_picture() {
  std::vector<int> rows(stages_.size());
  std::iota(rows.begin(), rows.end(), 0);
  update_rows(rows);

  const int knot_rows = view_.setup.heavens->knots.rows;
  if (knot_rows == 0) return;
  view_.knots.resize(knot_line(view_, knot_rows, 0));
  const auto take_knots = pixel_kernels(target_).take_knots;
  timed("backdrop", [&] { workers_.parallel_for(knot_rows, [&](int row) { take_knots(view_, row); }); });
}

void Sky::timed(std::string_view pass, const std::function<void()>& work) const {
  const auto start = std::chrono::steady_clock::now();
  work();
  if (observer_)
    observer_(pass, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

}  // namespace welkin::cpu
