#include <algorithm>
#include <charconv>

#include "core/format.hpp"
#include "scene/key_error.hpp"
#include "scene/keys.hpp"
#include "scene/spelling.hpp"

namespace welkin {
namespace {

/// Null for a key of the scene itself.
const KeyList* list_of(const Key& key) {
  for (const KeyList& list : key_lists()) {
    if (key.name.starts_with(list.name)) return &list;
  }
  return nullptr;
}

[[noreturn]] void refuse_unknown(const Scene& scene, std::string_view name) {
  // With an item in each list, so that their keys can be suggested too.
  Scene full = scene;
  for (const KeyList& list : key_lists()) list.resize(full, std::max<std::size_t>(list.size(full), 1));
  std::vector<std::string> known;
  for (const KeyRef& ref : keys_of(full)) known.push_back(ref.name());
  const std::string nearest = nearest_name(name, known);
  const std::string typed(name);
  if (nearest == name) throw KeyError(typed, "belongs to an entry of a list that the scene does not have");
  if (nearest.starts_with(typed + '.')) throw KeyError(typed, "is a table; set its keys, such as " + nearest);
  const bool misplaced = typed.ends_with('.' + nearest);
  throw KeyError(
      typed, formatted("is not a key; did you mean {}{}?", nearest, misplaced ? ", outside that table" : ""));
}

}  // namespace

void check_list_size(const KeyList& list, std::size_t size) {
  if (size <= list.max_size) return;
  throw KeyError(std::string(list.name),
                 formatted("has {} entries; at most {} are accepted", size, list.max_size));
}

void check_spectrum_length(const Scene& scene, const KeyRef& ref, const KeyValue& value) {
  if (ref.key->type != KeyType::kSpectrum) return;
  const std::size_t length = std::get<Numbers>(value).size();
  const std::size_t wavelengths = scene.atmosphere.wavelengths_nm.size();
  if (length <= 1 || length == wavelengths) return;
  throw KeyError(ref.name(), formatted("has {} values; it must have one, or one for each of the {} in "
                                       "atmosphere.wavelengths_nm",
                                       length, wavelengths));
}

std::span<const KeyGroup> key_groups() {
  static const std::vector<KeyGroup> groups = [] {
    const std::span<const Key> keys = scene_keys();
    std::vector<KeyGroup> found;
    for (auto first = keys.begin(); first != keys.end();) {
      const KeyList* list = list_of(*first);
      const auto last = std::find_if(first, keys.end(), [&](const Key& key) { return list_of(key) != list; });
      found.push_back({{first, last}, list});
      first = last;
    }
    return found;
  }();
  return groups;
}

std::vector<KeyRef> keys_of(const Scene& scene) {
  std::vector<KeyRef> refs;
  refs.reserve(scene_keys().size());
  for (const KeyGroup& group : key_groups()) {
    for (std::size_t item = 0; item < group.items(scene); ++item) {
      for (const Key& key : group.keys) refs.push_back({&key, item});
    }
  }
  return refs;
}

KeyRef find_key(const Scene& scene, std::string_view name) {
  std::string any_item(name);
  std::size_t item = 0;
  if (const std::size_t close = name.find(']'), first = name.find('[') + 1;
      first <= close && close < name.size()) {
    std::from_chars(&name[first], &name[close], item);
    any_item.erase(first, close - first);
  }
  for (const KeyGroup& group : key_groups()) {
    const auto key = std::ranges::find(group.keys, any_item, &Key::name);
    if (key == group.keys.end() || item >= group.items(scene)) continue;
    if (const KeyRef ref = {&*key, item}; ref.name() == name) return ref;
  }
  refuse_unknown(scene, name);
}

}  // namespace welkin
