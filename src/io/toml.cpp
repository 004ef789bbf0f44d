#include "io/toml.hpp"

// toml++ is configured by macros. The first admits times without seconds and inline tables over several
// lines.
#define TOML_ENABLE_UNRELEASED_FEATURES 1
#define TOML_MAX_NESTED_VALUES ::welkin::kMaxTomlNesting
// Bad input breaks some of its assertions just before it is refused. With NDEBUG they would be assumed true.
#define TOML_ASSERT(condition) static_assert(true)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include <algorithm>
#include <sstream>
#include <utility>

#include "core/format.hpp"
#include "core/text.hpp"
#include "io/text_file.hpp"
#include "welkin/error.hpp"

namespace welkin {
namespace {

bool is_one_of(char c, std::string_view these) { return these.find(c) != std::string_view::npos; }

bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) > 0x7F; }

/// Of the comment or string that begins the text, up to any such character that follows a backslash.
std::size_t skipped_length(std::string_view text) {
  if (text.front() == '#') return std::min(text.find('\n'), text.size());
  const std::string triple(3, text.front());
  const std::string_view closer = text.substr(0, text.starts_with(triple) ? 3 : 1);
  std::size_t length = closer.size();
  for (; length < text.size() && !text.substr(length).starts_with(closer); ++length) {
    if (text[length] != '\\' || text.front() != '"') continue;
    const std::size_t next = text.find_first_not_of(" \t\r\n", ++length);
    if (next < text.size() && is_beyond_ascii(text[next])) return next;
  }
  // A long string may end with quotes of its own.
  return std::min(text.find_first_not_of(text.front(), length), text.size());
}

/// What toml++ 3.3 must not meet. It recurses over the parts of a key without a limit, searches all earlier
/// tables for each part, and has undefined behaviour where it asks whether a letter such as é is a space.
void check_before_parsing(std::string_view text, std::string_view file) {
  const auto refuse = [&](std::size_t at, std::string_view fault) {
    throw InputError(
        formatted("{}, line {}: {}", file, std::ranges::count(text.substr(0, at), '\n') + 1, fault));
  };
  int dots = 0;
  int parts = 0;
  int brackets = 0;
  bool in_value = false;
  bool in_number = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const std::string_view token = text.substr(i, is_one_of(c, "\"'#") ? skipped_length(text.substr(i)) : 1);
    // To toml++, a quote within a number opens no string.
    in_number = in_number ? !is_one_of(c, " \t\n,]}#")
                          : is_one_of(c, "0123456789+-") && i > 0 && is_one_of(text[i - 1], " \t\n=,[");
    if ((token.size() == 1 || in_number) && std::ranges::any_of(token, is_beyond_ascii))
      refuse(i,
             "a curly quote, no-break space, ° or the like may only stand between straight quotes, with no "
             "backslash before it");
    i += token.size() - 1;
    brackets += static_cast<int>(c == '[') - static_cast<int>(c == ']');
    if (c == '=' || (c == ']' && brackets == 0 && !in_value)) parts += dots + 1;
    if (c == '=' || (c == '\n' && brackets == 0)) in_value = c == '=';
    dots = is_one_of(c, "=,\n") ? 0 : dots + static_cast<int>(c == '.');
    if (dots >= kMaxTomlNesting)
      refuse(i, formatted("a key may have at most {} dotted parts", kMaxTomlNesting));
    if (parts > kMaxTomlKeyParts)
      refuse(i, formatted("all keys together may have at most {} dotted parts", kMaxTomlKeyParts));
  }
}

toml::table parse(std::string_view text, std::string_view file) {
  check_before_parsing(without_byte_order_mark(text), file);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    std::string fault(error.description());
    std::ranges::replace_if(fault, [](unsigned char c) { return c < ' '; }, ' ');
    if (fault.ends_with("saw ','")) fault += "; a number has a decimal point, and a list brackets";
    throw InputError(formatted("{}, line {}: this is not valid TOML at column {}: {}", file,
                               error.source().begin.line, error.source().begin.column, fault));
  }
}

double number_of(const toml::node& node) {
  return node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
}

bool is_numbers(const toml::node& node) {
  const toml::array* list = node.as_array();
  return list != nullptr &&
         std::ranges::all_of(*list, [](const toml::node& item) { return item.is_number(); });
}

std::vector<double> numbers_of(const toml::node& list) {
  std::vector<double> numbers;
  for (const toml::node& item : *list.as_array()) numbers.push_back(number_of(item));
  return numbers;
}

TomlValue list_of(const toml::array& list) {
  if (is_numbers(list)) return numbers_of(list);
  if (list.is_array_of_tables()) return TomlTables{list.size()};
  if (!std::ranges::all_of(list, is_numbers)) return TomlMixedList{};
  std::vector<std::vector<double>> rows;
  for (const toml::node& row : list) rows.push_back(numbers_of(row));
  return rows;
}

TomlValue value_of(const toml::node& node) {
  if (node.is_table()) return TomlEmptyTable{};
  if (node.is_array()) return list_of(*node.as_array());
  if (node.is_boolean()) return node.as_boolean()->get();
  if (node.is_number()) return number_of(node);
  if (node.is_string()) return node.as_string()->get();
  std::ostringstream time;
  time << toml::toml_formatter(node);
  return time.str();
}

/// A part that is not a short plain word is quoted, so that it equals no key and fits in a message.
std::string dotted(const std::string& table, std::string_view part) {
  const auto plain = [](char c) { return c > ' ' && c != '.' && c != '['; };
  const bool bare = !part.empty() && part.size() <= 40 && std::ranges::all_of(part, plain);
  return (table.empty() ? "" : table + '.') + (bare ? to_lower(part) : quote(part));
}

std::vector<TomlEntry> flatten(const toml::node& root, const std::string& root_name) {
  std::vector<TomlEntry> entries;
  std::vector<std::pair<const toml::node*, std::string>> pending = {{&root, root_name}};
  while (!pending.empty()) {
    const auto [node, name] = std::move(pending.back());
    pending.pop_back();
    if (const toml::table* table = node->as_table(); table != nullptr && !table->empty()) {
      for (const auto& [key, child] : *table) pending.emplace_back(&child, dotted(name, key.str()));
      continue;
    }
    if (!name.empty()) entries.push_back({name, node->source().begin.line, value_of(*node)});
    if (!node->is_array_of_tables()) continue;
    for (std::size_t i = 0; const toml::node& item : *node->as_array()) {
      pending.emplace_back(&item, formatted("{}[{}]", name, i++));
    }
  }
  // Stable, so that a list still comes before its items.
  std::ranges::stable_sort(entries, {}, &TomlEntry::line);
  return entries;
}

}  // namespace

std::vector<TomlEntry> read_toml(std::string_view text, std::string_view file) {
  return flatten(parse(text, file), "");
}

std::optional<std::vector<TomlEntry>> read_toml_value(const std::string& name, std::string_view text) {
  try {
    const toml::table document = parse(formatted("value = {}", text), name);
    if (document.size() != 1) return std::nullopt;
    return flatten(document.at("value"), name);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string toml_string(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

}  // namespace welkin
