#include "assets.hpp"

#include <vector>

#include "assets/embedded.hpp"
#include "bridge.hpp"
#include "welkin/assets.hpp"

namespace welkin {
namespace web {
namespace {

template <class Item>
struct Asset {
  std::string_view name;
  bool asked = false;
  std::vector<Item> items;

  [[nodiscard]] bool awaited() const { return asked && items.empty(); }

  void ask() {
    if (!std::exchange(asked, true)) ask_host("fetchAsset", to_js(name));
  }

  [[nodiscard]] std::span<const Item> read() {
    if (!items.empty()) return items;
    ask();
    throw AssetAskedFor{};
  }

  void take(std::string_view given_name, const val& bytes) {
    if (given_name == name) items = items_of<Item>(bytes);
  }
};

Asset<std::uint32_t> day_asset = {"earth-day"};
Asset<std::uint32_t> night_asset = {"earth-night"};
Asset<std::uint32_t> moon_asset = {"moon"};
Asset<std::uint32_t> galaxy_asset = {"milky-way"};
Asset<assets::ListedStar> star_asset = {"stars"};

void give_asset(const std::string& name, const val& bytes) {
  for (auto* asset : {&day_asset, &night_asset, &moon_asset, &galaxy_asset}) asset->take(name, bytes);
  star_asset.take(name, bytes);
}

EMSCRIPTEN_BINDINGS(assets) { offer<give_asset>("giveAsset"); }

}  // namespace

bool has_asked_for_earth() { return day_asset.asked; }

std::optional<Scene> without_awaited_assets(const Scene& scene) {
  const bool earth = day_asset.awaited() || night_asset.awaited();
  if (!earth && !galaxy_asset.awaited() && !star_asset.awaited()) return std::nullopt;
  Scene reduced = scene;
  if (earth) reduced.surface.earth = false;
  if (galaxy_asset.awaited()) reduced.show.milky_way = false;
  if (star_asset.awaited()) reduced.show.stars = false;
  return reduced;
}

}  // namespace web

std::span<const std::uint32_t> assets::earth_day() {
  web::night_asset.ask();  // So that the two load side by side.
  return web::day_asset.read();
}

std::span<const std::uint32_t> assets::earth_night() { return web::night_asset.read(); }
std::span<const std::uint32_t> assets::milky_way() { return web::galaxy_asset.read(); }
std::span<const assets::ListedStar> assets::stars() { return web::star_asset.read(); }

/// While it is empty, the moon is plain.
std::span<const std::uint32_t> assets::moon() {
  web::moon_asset.ask();
  return web::moon_asset.items;
}

bool has_assets() { return true; }

}  // namespace welkin
