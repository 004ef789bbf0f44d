#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace welkin {

/// The most parts in a dotted key, and the most lists and tables within one another in a value.
inline constexpr int kMaxTomlNesting = 16;
/// Of all keys together. A scene that gives every key of every entry of its lists has under half as many.
inline constexpr int kMaxTomlKeyParts = 200'000;

/// A list of `size` tables. Their own entries are named `name[0].…`, `name[1].…`.
struct TomlTables {
  std::size_t size = 0;
};
struct TomlEmptyTable {};
/// A list of anything but tables, numbers or lists of numbers.
struct TomlMixedList {};

/// Dates and times arrive as text.
using TomlValue = std::variant<bool, double, std::string, std::vector<double>,
                               std::vector<std::vector<double>>, TomlTables, TomlEmptyTable, TomlMixedList>;

struct TomlEntry {
  std::string name;  ///< Dotted, from the root, in lower case.
  std::size_t line = 0;
  TomlValue value;
};

/// The values of a document in the order of their lines. Throws InputError, starting with `file` and the
/// line, if it is not TOML.
[[nodiscard]] std::vector<TomlEntry> read_toml(std::string_view text, std::string_view file);

/// The entries of `name = text`, or nothing if `text` is not one TOML value.
[[nodiscard]] std::optional<std::vector<TomlEntry>> read_toml_value(const std::string& name,
                                                                    std::string_view text);

/// With quotes and escapes.
[[nodiscard]] std::string toml_string(std::string_view text);

}  // namespace welkin
