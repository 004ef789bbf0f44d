// Scenes from JavaScript's objects, which are read as the tables of a scene file are.

#include <algorithm>
#include <map>
#include <memory>

#include "astronomy/place_text.hpp"
#include "bridge.hpp"
#include "core/format.hpp"
#include "geometry/stage.hpp"
#include "io/scene_entry.hpp"
#include "scene/key_error.hpp"
#include "scene/keys.hpp"
#include "scene/realtime/march_setup.hpp"
#include "welkin/channel.hpp"
#include "welkin/grade_file.hpp"
#include "welkin/image_file.hpp"
#include "welkin/model_file.hpp"

namespace welkin {
namespace web {
namespace {

/// By the names that stand for them in scenes.
std::map<std::string, Picture> given_pictures;

void give_image(const std::string& name, const val& image) {
  given_pictures[name] = Picture({image["width"].as<int>(), image["height"].as<int>()},
                                 emscripten::convertJSArrayToNumberVector<std::uint8_t>(image["data"]));
}

void forget_image(const std::string& name) { given_pictures.erase(name); }

bool is_table(const val& value) {
  return is_given(value) && !value.isArray() && text_of(value.typeOf()) == "object";
}

std::optional<Numbers> numbers_of(const val& list) {
  if (!list.isArray()) return std::nullopt;
  Numbers numbers;
  for (const val& item : emscripten::vecFromJSArray<val>(list)) {
    if (!item.isNumber()) return std::nullopt;
    numbers.push_back(item.as<double>());
  }
  return numbers;
}

TomlValue list_of(const val& list) {
  if (auto numbers = numbers_of(list)) return *numbers;
  const auto items = emscripten::vecFromJSArray<val>(list);
  if (std::ranges::all_of(items, is_table)) return TomlTables{items.size()};
  Rows rows;
  for (const val& item : items) {
    const auto row = numbers_of(item);
    if (!row) return TomlMixedList{};
    rows.push_back(*row);
  }
  return rows;
}

TomlValue value_of(const val& value) {
  if (value.isNumber()) return value.as<double>();
  if (value.isTrue() || value.isFalse()) return value.isTrue();
  if (value.isArray()) return list_of(value);
  return text_of(value);
}

void add_entries(const std::string& name, const val& value, int depth, std::vector<TomlEntry>& entries) {
  if (depth > kMaxTomlNesting) throw KeyError(name, "is nested too deeply");
  if (is_table(value)) {
    for (const val& key : emscripten::vecFromJSArray<val>(val::global("Object").call<val>("keys", value)))
      add_entries((name.empty() ? name : name + '.') + key.as<std::string>(), value[key], depth + 1, entries);
    return;
  }
  entries.push_back({.name = name, .value = value_of(value)});
  const auto* tables = std::get_if<TomlTables>(&entries.back().value);
  for (std::size_t i = 0, size = tables != nullptr ? tables->size : 0; i < size; ++i)
    add_entries(formatted("{}[{}]", name, i), value[i], depth + 1, entries);
}

bool is_of_stage(std::string_view key) {
  return std::ranges::any_of(std::array{"terrain", "model", "lamp", "raster", "classic", "shading"},
                             [&](std::string_view table) { return key.starts_with(table); });
}

bool is_offered(const Key& key) { return !is_of_stage(key.name) && key.type != KeyType::kGrade; }

std::shared_ptr<Scene> read_scene(const val& tables) {
  if (!is_table(tables))
    throw InputError("the scene must be an object, such as { weather: { preset: 'fair' } }");
  std::vector<TomlEntry> entries;
  if (!is_given(tables["version"]))
    entries.push_back({.name = "version", .value = double{kSceneFileVersion}});
  add_entries("", tables, 0, entries);
  std::ranges::stable_partition(
      entries, [](const TomlEntry& entry) { return entry.name == "version" || entry.name == "zone"; });
  for (const TomlEntry& entry : entries) {
    if (is_of_stage(entry.name))
      throw KeyError(entry.name, "is not for the web package, which leaves models and terrain to its host");
  }
  return std::make_shared<Scene>(scene_of(entries));
}

std::string typescript_of(const Key& key) {
  switch (key.type) {
    case KeyType::kFlag:
      return "boolean";
    case KeyType::kNumber:
    case KeyType::kInteger:
      return "number";
    case KeyType::kChoice: {
      std::string choices;
      for (const std::string_view choice : key.choices)
        choices += formatted("{}\"{}\"", choices.empty() ? "" : " | ", choice);
      return choices;
    }
    case KeyType::kTime:
      return "Date | string";
    case KeyType::kColor:
    case KeyType::kTriple:
      return "readonly [number, number, number]";
    case KeyType::kSize:
      return "readonly [number, number]";
    case KeyType::kList:
      return "readonly number[]";
    case KeyType::kSpectrum:
      return "number | readonly number[]";
    case KeyType::kRows:
      return "readonly number[] | readonly (readonly number[])[]";
    case KeyType::kPicture:
      return "ImageData";
    case KeyType::kText:
    case KeyType::kGrade:
    case KeyType::kModel:
    case KeyType::kHeights:
      break;
  }
  return "string";
}

/// For web/tools/scene-types.ts.
val describe_keys() {
  std::vector<Key> keys;
  std::ranges::copy_if(scene_keys(), std::back_inserter(keys), is_offered);
  return array_of(keys, [](const Key& key) {
    const bool has_range = key.range.low != key.range.high;
    return object(
        {{"name", key.name},
         {"type", typescript_of(key)},
         {"help", has_range ? formatted("{}: {}", key.help, accepted_by(key)) : std::string(key.help)}});
  });
}

/// Those that a view draws.
val describe_channels() {
  val names = val::array();
  for (const std::string_view name : channel_names()) {
    const Channel channel = parse_channel(name);
    if (!is_surface_term(channel) && !realtime::is_table(channel)) names.call<void>("push", to_js(name));
  }
  return names;
}

EMSCRIPTEN_BINDINGS(scene) {
  emscripten::class_<Scene>("Scene").smart_ptr<std::shared_ptr<Scene>>("SharedScene");
  offer<read_scene>("readScene");
  offer<give_image>("giveImage");
  offer<forget_image>("forgetImage");
  offer<describe_keys>("describeKeys");
  offer<describe_channels>("describeChannels");
}

[[noreturn]] void refuse_file() { throw InputError("the web package reads no files"); }

}  // namespace
}  // namespace web

Picture read_picture(const std::filesystem::path& path) {
  const auto found = web::given_pictures.find(path.string());
  if (found == web::given_pictures.end()) throw InputError("give an ImageData in place of a path");
  return found->second;
}

double read_coordinate(std::string_view /*text*/, Coordinate /*coordinate*/) {
  throw InputError("give it as a number of degrees");
}

Grade read_grade(const std::filesystem::path& /*path*/) { web::refuse_file(); }
Model read_model(const std::filesystem::path& /*path*/) { web::refuse_file(); }
HeightMap read_height_map(const std::filesystem::path& /*path*/) { web::refuse_file(); }
double standing_height_m(const Scene& /*scene*/) { web::refuse_file(); }

}  // namespace welkin
