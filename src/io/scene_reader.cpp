#include <algorithm>
#include <map>
#include <set>

#include "core/format.hpp"
#include "core/text.hpp"
#include "geometry/stage.hpp"
#include "io/scene_entry.hpp"
#include "io/text_file.hpp"
#include "scene/frame.hpp"
#include "scene/key_error.hpp"
#include "scene/keys.hpp"
#include "welkin/scene_file.hpp"

namespace welkin {
namespace {

using Entries = std::vector<TomlEntry>;
/// By the number of their entry in its list, since only those of one entry bear on each other.
using GivenKeys = std::map<std::size_t, std::vector<KeyRef>>;

std::string_view table_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : name.substr(0, dot);
}

bool has_entry(const Entries& entries, std::string_view name) {
  return std::ranges::find(entries, name, &TomlEntry::name) != entries.end();
}

/// The line of a key or, if the file leaves it out, of the nearest table round it; else 0.
std::size_t line_of(const Entries& entries, std::string_view key) {
  const auto exact = std::ranges::find(entries, key, &TomlEntry::name);
  if (exact != entries.end()) return exact->line;
  for (std::string_view table = key; !table.empty(); table = table_of(table)) {
    const auto inside = std::ranges::find_if(entries, [&](const TomlEntry& entry) {
      return entry.name == table || entry.name.starts_with(std::string(table) + '.');
    });
    if (inside != entries.end()) return inside->line;
  }
  return 0;
}

/// " (in the layer 'NAME')" for a key of a layer that has a name.
std::string layer_note(const Entries& entries, std::string_view key) {
  const std::string name_key = formatted("{}].name", key.substr(0, key.find(']')));
  const auto entry = std::ranges::find(entries, name_key, &TomlEntry::name);
  const auto* name = entry == entries.end() ? nullptr : std::get_if<std::string>(&entry->value);
  return name == nullptr ? "" : formatted(" (in the layer {})", quote(*name));
}

void check_version(const TomlEntry& entry) {
  const auto* version = std::get_if<double>(&entry.value);
  if (version != nullptr && *version == kSceneFileVersion) return;
  if (std::holds_alternative<std::string>(entry.value)) {
    throw KeyError("version", formatted("must be {}, without quotes", kSceneFileVersion));
  }
  throw KeyError("version", formatted("must be {}, the only one that this Welkin reads", kSceneFileVersion));
}

/// `given` are the keys that held a value before `latest` was set. One that no longer does is of another
/// alternative, as sun.day is to sun.ecef.
void check_no_rival(const Scene& scene, const std::vector<KeyRef>& given, const KeyRef& latest) {
  const auto rival = std::ranges::find_if(given, [&](const KeyRef& ref) { return !ref.get(scene); });
  if (rival == given.end()) return;
  throw KeyError(latest.name(), formatted("cannot be given with {}; keep one of them", rival->name()));
}

/// A default longitude under a given latitude, say, would be a silent mistake.
void check_complete(const Scene& scene, GivenKeys all_given) {
  const Scene defaults;
  const std::vector<KeyRef> default_keys = keys_of(defaults);
  for (const KeyRef& ref : keys_of(scene)) {
    const std::vector<KeyRef>& given = all_given[ref.item];
    if (!ref.key->required || !ref.get(scene) || std::ranges::find(given, ref) != given.end()) continue;
    const bool has_default = std::ranges::find(default_keys, ref) != default_keys.end() && ref.get(defaults);
    const bool partner_given = std::ranges::any_of(given, [&](const KeyRef& other) {
      return other.key->required && table_of(other.key->name) == table_of(ref.key->name);
    });
    if (has_default && !partner_given) continue;
    throw KeyError(ref.name(), "is missing; it must be " + accepted_by(*ref.key));
  }
}

}  // namespace

Scene scene_of(const Entries& entries, const std::filesystem::path& folder) {
  Scene scene;
  SceneFiles files(folder);
  GivenKeys given;
  std::set<std::string_view> names;
  for (const TomlEntry& entry : entries) {
    if (!names.insert(entry.name).second)
      throw KeyError(entry.name, "is there twice, in other letter case; keep one");
    if (entry.name == "version") {
      check_version(entry);
    } else if (const std::optional<KeyRef> ref = apply_entry(scene, entry, files)) {
      check_no_rival(scene, given[ref->item], *ref);
      if (ref->get(scene)) given[ref->item].push_back(*ref);
    }
  }
  check_complete(scene, std::move(given));
  if (!has_entry(entries, "place.height_m")) scene.place.height_m = default_height_m(scene.planet);
  if (!has_entry(entries, "camera.size")) scene.camera.size = default_size(scene.camera.projection);
  validate(scene);
  if (scene.terrain && !has_entry(entries, "place.height_m"))
    scene.place.height_m = standing_height_m(scene) + kEyeHeightM;
  if (!has_entry(entries, "version")) {
    throw KeyError("version", formatted("is missing; start the file with version = {}", kSceneFileVersion));
  }
  return scene;
}

Scene parse_scene(std::string_view toml, std::string_view name, const std::filesystem::path& folder) {
  Entries entries = read_toml(toml, name);
  // The version says what the other keys mean, and the zone what the time means.
  for (const std::string_view first : {"zone", "version"}) {
    std::ranges::stable_partition(entries, [&](const TomlEntry& entry) { return entry.name == first; });
  }
  try {
    return scene_of(entries, folder);
  } catch (const KeyError& error) {
    const std::size_t line = line_of(entries, error.key());
    const std::string where = line == 0 ? std::string(name) : formatted("{}, line {}", name, line);
    throw InputError(formatted("{}: {}{}", where, error.what(), layer_note(entries, error.key())));
  }
}

Scene load_scene(const std::filesystem::path& path) {
  return parse_scene(read_text_file(path, kMaxSceneFileBytes), path.string(), path.parent_path());
}

}  // namespace welkin
