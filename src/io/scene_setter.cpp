#include <algorithm>
#include <ranges>

#include "core/format.hpp"
#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/scene_entry.hpp"
#include "scene/key_error.hpp"
#include "scene/keyframes.hpp"
#include "scene/keys.hpp"
#include "welkin/scene_file.hpp"

namespace welkin {
namespace {

/// Turns `atmosphere.layer.NAME.…` into `atmosphere.layer[NUMBER].…`.
std::string with_layer_number(const Scene& scene, std::string_view key) {
  constexpr std::string_view kLayers = "atmosphere.layer";
  if (!key.starts_with(formatted("{}.", kLayers))) return std::string(key);
  const std::string_view rest = key.substr(kLayers.size() + 1);
  std::string names;
  for (std::size_t i = 0; const Layer& layer : scene.atmosphere.layers) {
    if (rest == layer.name || rest.starts_with(layer.name + '.')) {
      return formatted("{}[{}]{}", kLayers, i, rest.substr(layer.name.size()));
    }
    names += (i++ == 0 ? "" : ", ") + quote(layer.name);
  }
  throw KeyError(std::string(key), names.empty() ? "names a layer, but the scene has none"
                                                 : "names no layer; the scene has " + names);
}

void add_item_if_next(Scene& scene, std::string_view key) {
  for (const KeyList& list : key_lists()) {
    const std::size_t size = list.size(scene);
    if (!key.starts_with(formatted("{}[{}]", list.name, size))) continue;
    check_list_size(list, size + 1);
    list.resize(scene, size + 1);
  }
}

/// Numbers as people type them, which TOML may not accept: `.5`, `046.5,7.9`, `640x480`.
std::optional<TomlValue> bare_numbers(std::string_view text, KeyType type) {
  const char separator = type == KeyType::kSize && text.find('x') != std::string_view::npos ? 'x' : ',';
  Numbers numbers;
  for (const auto part : std::views::split(text, separator)) {
    const std::optional<CsvNumber> number = read_csv_number(trim({part.begin(), part.end()}));
    if (!number) return std::nullopt;
    numbers.push_back(number->value);
  }
  if (numbers.size() == 1 && type != KeyType::kRows) return numbers.front();
  return numbers.empty() ? std::nullopt : std::optional<TomlValue>(numbers);
}

std::vector<TomlEntry> entries_of(const Scene& scene, const std::string& key, std::string_view text) {
  const bool is_marked_up = text.find_first_of("\"'[{") == 0;
  if (!is_marked_up) {
    const KeyType type = find_key(scene, key).key->type;
    const bool is_words =
        type == KeyType::kText || type == KeyType::kChoice || type == KeyType::kTime || names_file(type);
    if (is_words) return {{.name = key, .value = std::string(text)}};
    if (const auto numbers = bare_numbers(to_lower(text), type)) return {{.name = key, .value = *numbers}};
  }
  return read_toml_value(key, text).value_or(
      std::vector<TomlEntry>{{.name = key, .value = std::string(text)}});
}

}  // namespace

void set_key(Scene& scene, std::string_view key, std::string_view value) {
  Scene changed = scene;
  const std::string name = to_lower(with_layer_number(changed, trim(key)));
  add_item_if_next(changed, name);
  SceneFiles files({});
  for (const TomlEntry& entry : entries_of(changed, name, trim(value))) {
    apply_entry(changed, entry, files);
    std::erase_if(changed.curves, [&](const Curve& curve) { return curve.key == entry.name; });
    stop_moving(changed, entry.name);
  }
  scene = std::move(changed);
}

}  // namespace welkin
