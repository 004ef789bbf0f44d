#include "random_scene.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "scene/curves.hpp"
#include "support/data.hpp"
#include "welkin/error.hpp"
#include "welkin/grade_file.hpp"
#include "welkin/image_file.hpp"
#include "welkin/model_file.hpp"
#include "welkin/scene_file.hpp"

namespace welkin::test {
namespace {

constexpr int kDraws = 24;

std::string_view table_of(std::string_view name) { return name.substr(0, name.rfind('.') + 1); }

/// Without the standard's distributions, whose results differ between libraries.
class Dice {
 public:
  Dice(unsigned seed, int draw) : bits_(std::uint64_t{seed} * kDraws + draw) {}

  std::size_t below(std::size_t count) { return bits_() % count; }

  /// Sets the key, in a new entry of its list or an old one, and the keys that it cannot do without.
  void give(Scene& scene, const Key& key) {
    std::size_t item = 0;
    for (const KeyList& list : key_lists()) {
      if (!key.name.starts_with(list.name)) continue;
      item = below(list.size(scene) + 1);
      list.resize(scene, std::max(list.size(scene), item + 1));
    }
    const std::string_view table = table_of(key.name);
    const bool all_needed = table == "curve[]." || table.ends_with(".table.");
    for (const Key& other : scene_keys()) {
      const bool is_sibling =
          table_of(other.name) == table && (all_needed || (other.required && key.required));
      if (is_sibling || &other == &key) KeyRef{&other, item}.set(scene, value_for(other, scene));
    }
  }

 private:
  double share() { return static_cast<double>(bits_() >> 11U) * 0x1p-53; }

  template <class Items>
  auto one_of(const Items& items) {
    return items[below(std::size(items))];
  }

  /// An end, or anywhere between them, or of any magnitude.
  double number(const Key& key) {
    auto [low, high, open] = key.range;
    if (open) std::tie(low, high) = std::pair(std::nextafter(low, high), std::nextafter(high, low));
    const double anywhere = std::lerp(low, high, share());
    const double small = std::clamp(anywhere * std::pow(1e-6, share()), low, high);
    const double x = one_of(std::array{low, high, anywhere, anywhere, small, small});
    return key.type == KeyType::kInteger || key.type == KeyType::kSize ? std::floor(x) : x;
  }

  Numbers numbers(const Key& key, std::size_t count) {
    Numbers all(count);
    for (double& x : all) x = number(key);
    if (key.rising) std::ranges::sort(all);
    return all;
  }

  std::string text(const Key& key) {
    if (key.name == "zone") return one_of(std::array{"Europe/Zurich", "Asia/Kathmandu", "Pacific/Apia"});
    if (key.name != "curve[].key") return one_of(std::array{"dust", R"(a "b" \ # c)", "霞\n'"});
    do {
      driven_ = &scene_keys()[below(scene_keys().size())];
    } while (!takes_curve(*driven_));
    return driven_->name;
  }

  /// Every list has three values, so that those which belong together fit.
  KeyValue value_for(const Key& key, const Scene& scene) {
    namespace chrono = std::chrono;
    const auto file = [](const char* name) { return source_path("tests/fuzz/corpus") / name; };
    switch (key.type) {
      case KeyType::kFlag:
        return below(2) == 0;
      case KeyType::kNumber:
      case KeyType::kInteger:
        return number(key);
      case KeyType::kText:
        return text(key);
      case KeyType::kChoice:
        return std::string(one_of(key.choices));
      case KeyType::kTime:
        return Time(chrono::sys_days(chrono::year(1600) / 1 / 1)) +
               chrono::round<Time::duration>(share() * chrono::years(801));
      case KeyType::kColor:
      case KeyType::kTriple:
      case KeyType::kList:
        return numbers(key, 3);
      case KeyType::kSize:
        return numbers(key, 2);
      case KeyType::kSpectrum:
        return numbers(key, std::max<std::size_t>(scene.atmosphere.wavelengths_nm.size(), 1));
      case KeyType::kRows: {
        const std::size_t width =
            driven_->type == KeyType::kColor || driven_->type == KeyType::kTriple ? 3 : 1;
        return Rows{numbers(*driven_, width), numbers(*driven_, width), numbers(*driven_, width)};
      }
      case KeyType::kPicture:
        return read_picture(file("heights/good-png"));
      case KeyType::kGrade:
        return read_grade(file("cube/good-resolve"));
      case KeyType::kModel:
        return read_model(file("gltf/good-binary"));
      case KeyType::kHeights:
        return read_height_map(file("heights/good-degrees"));
    }
    return {};
  }

  std::mt19937_64 bits_;
  const Key* driven_ = nullptr;  ///< By the curve that is being drawn.
};

/// A draw that keeps making the scene invalid is left out.
Scene drawn_scene(unsigned seed, const std::vector<int>& draws) {
  Scene scene = {.quality = Quality::kLow};
  for (const int draw : draws) {
    Dice dice(seed, draw);
    const Key& key = scene_keys()[draw == 0 ? seed % scene_keys().size() : dice.below(scene_keys().size())];
    for (int attempt = 0; attempt < (draw == 0 ? 500 : 3); ++attempt) {
      try {
        Scene changed = scene;
        dice.give(changed, key);
        validate(changed);
        scene = std::move(changed);
        break;
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      }
    }
  }
  return scene;
}

}  // namespace

Scene scene_that_gives(std::size_t key) { return drawn_scene(key, {0}); }

void for_random_scenes(unsigned count, const std::function<std::string(const Scene&)>& law) {
  const auto fault_of = [&](const Scene& scene) -> std::string {
    try {
      return law(scene);
    } catch (const std::exception& error) {
      return error.what();
    }
  };
  if (const char* asked = std::getenv("WELKIN_TEST_SCENES")) count = std::stoi(asked);
  for (unsigned seed = 0; seed < count; ++seed) {
    std::vector<int> draws(kDraws);
    std::iota(draws.begin(), draws.end(), 0);
    if (fault_of(drawn_scene(seed, draws)).empty()) continue;
    for (int draw = 0; draw < kDraws; ++draw) {
      std::vector<int> fewer = draws;
      std::erase(fewer, draw);
      if (!fault_of(drawn_scene(seed, fewer)).empty()) draws = fewer;
    }
    const Scene scene = drawn_scene(seed, draws);
    ADD_FAILURE() << "Seed " << seed << ": " << fault_of(scene) << '\n' << format_scene(scene);
  }
}

}  // namespace welkin::test
