// The clouds' noise and weather systems, which another instance of this module makes in a worker.

#include "gpu/cloud_codes.hpp"

#include <map>

#include "assets.hpp"
#include "bridge.hpp"
#include "weather/cloud_noise.hpp"

namespace welkin {
namespace web {
namespace {

/// Half a megabyte each.
constexpr std::size_t kMostKeptCovers = 16;

std::vector<std::byte> noise_bytes;
/// By seed. One that is empty is being made.
std::map<std::uint64_t, std::vector<std::byte>> cover_bytes;

const std::vector<std::byte>& cover_for(std::uint64_t seed) {
  const auto [entry, is_new] = cover_bytes.try_emplace(seed);
  if (is_new) ask_host("makeClouds", static_cast<double>(seed));
  if (entry->second.empty()) throw CloudsAskedFor{};
  return entry->second;
}

val make_clouds(double seed) {
  const CoverMap map = make_cover_map({.seed = static_cast<std::uint64_t>(seed)});
  return object({{"noise", copy_of(std::as_bytes(std::span(cloud_noise_codes())))},
                 {"cover", copy_of(std::as_bytes(std::span(map.codes)))}});
}

void give_clouds(double seed, const val& made) {
  if (cover_bytes.size() > kMostKeptCovers)
    std::erase_if(cover_bytes, [](const auto& entry) { return !entry.second.empty(); });
  noise_bytes = items_of<std::byte>(made["noise"]);
  cover_bytes[static_cast<std::uint64_t>(seed)] = items_of<std::byte>(made["cover"]);
}

EMSCRIPTEN_BINDINGS(clouds) {
  offer<make_clouds>("makeClouds");
  offer<give_clouds>("giveClouds");
}

}  // namespace
}  // namespace web

void gpu::upload_cloud_codes(Commands& commands, const CoverSource& cover, bool with_noise) {
  const std::vector<std::byte>& systems = web::cover_for(cover.seed);
  if (with_noise) commands.upload(Resource::kCloudCodes, web::noise_bytes);
  if (cover.picture.empty()) {
    commands.upload(Resource::kCoverMap, systems);
  } else {
    commands.upload(Resource::kCoverMap, make_cover_map(cover).codes);
  }
}

}  // namespace welkin
