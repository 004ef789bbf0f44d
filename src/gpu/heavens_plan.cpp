#include "gpu/heavens_plan.hpp"

#include <bit>
#include <glm/gtc/packing.hpp>

#include "scene/realtime/heavens_setup.hpp"

namespace welkin::gpu {
namespace {

/// Linear half floats, with a column repeated at either side so that a sampler that clamps wraps round.
std::vector<std::uint16_t> padded_halves(const realtime::ChartLevel& chart) {
  std::array<std::uint16_t, 256> linear{};
  for (std::size_t code = 0; code < linear.size(); ++code)
    linear.at(code) = glm::packHalf1x16(static_cast<float>(code * code) / (255 * 255));
  std::vector<std::uint16_t> halves;
  halves.reserve(4 * (chart.texels.size() + chart.width));
  for (int y = 0; y < chart.width / 2; ++y) {
    for (int x = -1; x <= chart.width; ++x) {
      const std::uint32_t texel = chart.texels[y * chart.width + (x + chart.width) % chart.width];
      for (unsigned shift = 0; shift < 32; shift += 8) halves.push_back(linear.at((texel >> shift) & 255U));
    }
  }
  return halves;
}

/// A texture that is not wanted keeps what it has.
void update_chart(Commands& commands, Resource resource, const realtime::ChartLevel& wanted,
                  realtime::ChartLevel& held) {
  ReserveTexture texture = {.resource = resource};
  if (wanted.width > 0 && wanted != held) {
    held = wanted;
    texture.halves = padded_halves(held);
  }
  if (held.width > 0) texture.texels = {held.width + 2, held.width / 2};
  commands.textures.push_back(std::move(texture));
}

/// Their buffer only grows, so that a moving camera makes no new one. It has room for `more` specks.
void upload_specks(Commands& commands, const std::vector<float>& floats, std::size_t more,
                   std::size_t& held_bytes) {
  constexpr std::size_t kLeastBytes = 16384;
  const std::size_t bytes = sizeof(float) * (floats.size() + realtime::kSpeckFloats * more);
  held_bytes = std::max({held_bytes, std::bit_ceil(bytes), kLeastBytes});
  commands.buffers.push_back({Resource::kSpecks, held_bytes});
  if (floats.empty()) return;
  commands.upload(Resource::kSpecks, floats);
  commands.uploads.back().partial = true;
}

/// Returns the most specks that they can make. That counts all stars, since more show as the night deepens.
std::size_t place_stars(const Heavens& heavens, int count, Commands& commands, HeavensState& state) {
  const std::span<const Star> stars = state.cache.stars(heavens);
  if (!state.has_stars || state.star_seed != heavens.procedural) {
    std::vector<realtime::PackedStar> packed;
    packed.reserve(stars.size());
    for (const Star& star : stars)
      packed.push_back({to_float4(star.direction, star.lux), to_float4(star.color)});
    commands.upload(Resource::kStars, packed);
    state.has_stars = true;
    state.star_seed = heavens.procedural;
  }
  commands.run(Shader::kStarPlace, {count});
  constexpr std::size_t kSpotsOfStar = 2;
  constexpr std::size_t kTilesOfSpot = 4;
  return stars.size() * kSpotsOfStar * kTilesOfSpot;
}

}  // namespace

void plan_heavens(const Frame& frame, const realtime::ViewSetup& view, const realtime::Output& output,
                  bool real_time, bool tabled, Commands& commands, HeavensState& state, ViewPass& pass) {
  const auto setup = make_heavens_setup(frame, view, output, state.cache, real_time);
  pass.heavens = setup->view;
  pass.stars = setup->stars;
  update_chart(commands, Resource::kMoonTexture, setup->moon, state.moon);
  update_chart(commands, Resource::kBackdropTexture, setup->backdrop, state.backdrop);
  pass.knots = tabled ? setup->knots : realtime::BackdropKnots{};
  const Extent knots = {std::max(pass.knots.columns, 1), std::max(pass.knots.rows, 1)};
  commands.textures.push_back({Resource::kBackdropKnots, knots});
  if (pass.knots.spacing > 0) commands.run(Shader::kBackdrop, knots);
  const int stars = setup->stars.count;
  upload_specks(commands, setup->specks, stars > 0 ? place_stars(*frame.heavens, stars, commands, state) : 0,
                state.speck_bytes);
}

}  // namespace welkin::gpu
