#include "io/scene_entry.hpp"

#include <algorithm>

#include "astronomy/place_text.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "scene/key_error.hpp"
#include "scene/keys.hpp"
#include "welkin/grade_file.hpp"
#include "welkin/image_file.hpp"
#include "welkin/model_file.hpp"

namespace welkin {
namespace {

/// An empty path takes what the file gave away.
KeyValue contents_of(const std::filesystem::path& path, KeyType type) {
  if (type == KeyType::kGrade) return path.empty() ? Grade{} : read_grade(path);
  if (type == KeyType::kModel) return path.empty() ? Model{} : read_model(path);
  if (type == KeyType::kHeights) return path.empty() ? HeightMap{} : read_height_map(path);
  return path.empty() ? Picture{} : read_picture(path);
}

bool is_empty_list(const TomlValue& value) {
  const auto* numbers = std::get_if<Numbers>(&value);
  return numbers != nullptr && numbers->empty();
}

std::string described(const TomlValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return formatted("{}", *flag);
  if (const auto* number = std::get_if<double>(&value)) return formatted("{}", *number);
  if (const auto* text = std::get_if<std::string>(&value)) return "the text " + quote(*text);
  if (const auto* numbers = std::get_if<Numbers>(&value)) return formatted("a list of {}", numbers->size());
  if (std::holds_alternative<Rows>(value)) return "a list of lists";
  if (std::holds_alternative<TomlMixedList>(value)) return "a list with something other than numbers";
  return "a table";
}

template <class T>
std::optional<KeyValue> as(const TomlValue& value) {
  const auto* held = std::get_if<T>(&value);
  return held != nullptr ? std::optional<KeyValue>(*held) : std::nullopt;
}

std::optional<KeyValue> as_numbers(const TomlValue& value) {
  if (const auto* number = std::get_if<double>(&value)) return Numbers{*number};
  return is_empty_list(value) ? std::nullopt : as<Numbers>(value);
}

std::optional<KeyValue> as_rows(const TomlValue& value) {
  const auto* column = std::get_if<Numbers>(&value);
  if (column == nullptr) return as<Rows>(value);
  Rows rows;
  for (const double number : *column) rows.push_back({number});
  return rows;
}

/// "Desert dust" is desert_dust.
std::optional<KeyValue> as_choice(const TomlValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) return std::nullopt;
  std::string name = to_lower(trim(*text));
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

std::optional<KeyValue> as_time(const TomlValue& value, const std::string& zone) {
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) return std::nullopt;
  try {
    return parse_time(*text, zone);
  } catch (const InputError& error) {
    throw KeyError("time", error.what());
  }
}

/// A latitude or longitude may be text.
std::optional<KeyValue> as_number(const TomlEntry& entry) {
  const auto* text = std::get_if<std::string>(&entry.value);
  const bool is_latitude = entry.name.ends_with(".latitude_deg");
  if (text == nullptr || (!is_latitude && !entry.name.ends_with(".longitude_deg")))
    return as<double>(entry.value);
  try {
    return read_coordinate(*text, is_latitude ? Coordinate::kLatitude : Coordinate::kLongitude);
  } catch (const InputError& error) {
    throw KeyError(entry.name, formatted("is {}; {}", described(entry.value), error.what()));
  }
}

std::optional<KeyValue> as_file(const TomlEntry& entry, KeyType type, SceneFiles& files) {
  const auto* path = std::get_if<std::string>(&entry.value);
  if (path == nullptr) return std::nullopt;
  try {
    return files.read(*path, type);
  } catch (const InputError& error) {
    throw KeyError(entry.name, formatted("cannot be used: {}", error.what()));
  }
}

/// Nothing if the value is of another kind than the key's.
std::optional<KeyValue> converted(const TomlEntry& entry, KeyType type, const std::string& zone) {
  const TomlValue& value = entry.value;
  using enum KeyType;
  if (type == kFlag) return as<bool>(value);
  if (type == kNumber || type == kInteger) return as_number(entry);
  if (type == kText) return as<std::string>(value);
  if (type == kChoice) return as_choice(value);
  if (type == kTime) return as_time(value, zone);
  return type == kRows ? as_rows(value) : as_numbers(value);
}

/// Here rather than in `validate`, which runs where there may be no database of zones.
void check_zone(const Scene& scene) {
  try {
    static_cast<void>(format_time(scene.time, scene.zone));
  } catch (const InputError& error) {
    throw KeyError("zone", formatted("is an {}", error.what()));
  }
}

/// Whether the entry was a list of layers or curves.
bool open_list(Scene& scene, const TomlEntry& entry) {
  for (const KeyList& list : key_lists()) {
    const std::string name(list.name);
    if (entry.name != name && !entry.name.starts_with(name + '.')) continue;
    const auto* tables = std::get_if<TomlTables>(&entry.value);
    if (entry.name != name || (tables == nullptr && !is_empty_list(entry.value))) {
      throw KeyError(name, formatted("is a list of tables; head each with [[{}]]", name));
    }
    const std::size_t size = tables != nullptr ? tables->size : 0;
    check_list_size(list, size);
    list.resize(scene, 0);
    list.resize(scene, size);
    return true;
  }
  return false;
}

bool is_empty_known_table(const Scene& scene, const TomlEntry& entry) {
  return std::holds_alternative<TomlEmptyTable>(entry.value) &&
         std::ranges::any_of(keys_of(scene),
                             [&](const KeyRef& ref) { return ref.name().starts_with(entry.name + '.'); });
}

}  // namespace

KeyValue SceneFiles::read(const std::string& path, KeyType type) {
  if (const auto known = read_.find({path, type}); known != read_.end()) return known->second;
  KeyValue value = contents_of(path.empty() ? "" : folder_ / path, type);
  if (const auto* model = std::get_if<Model>(&value)) {
    add_load(load_, model->data());
    check_load(load_, "scene");
  }
  read_[{path, type}] = value;
  return value;
}

std::optional<KeyRef> apply_entry(Scene& scene, const TomlEntry& entry, SceneFiles& files) {
  if (entry.name == "terrain" && std::holds_alternative<TomlEmptyTable>(entry.value)) scene.terrain.emplace();
  if (open_list(scene, entry) || is_empty_known_table(scene, entry)) return std::nullopt;
  const KeyRef ref = find_key(scene, entry.name);
  const KeyType type = ref.key->type;
  const std::optional<KeyValue> value =
      names_file(type) ? as_file(entry, type, files) : converted(entry, type, scene.zone);
  if (!value) {
    throw KeyError(entry.name,
                   formatted("is {}; it must be {}", described(entry.value), accepted_by(*ref.key)));
  }
  ref.set(scene, *value);
  if (entry.name == "zone") check_zone(scene);
  return ref;
}

}  // namespace welkin
