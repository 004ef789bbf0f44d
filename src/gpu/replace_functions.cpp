#include "gpu/replace_functions.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <vector>

#include "core/format.hpp"
#include "welkin/error.hpp"

namespace welkin::gpu {
namespace {

constexpr std::string_view kTermPrefix = "term_";

/// Of the comment, word or other character that begins the text. WGSL's block comments nest.
std::size_t token_length(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
  std::size_t length = 0;
  if (!text.starts_with("/*")) {
    while (length < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[length])) != 0 || text[length] == '_'))
      ++length;
    return std::max<std::size_t>(length, 1);
  }
  int depth = 0;
  do {
    const std::string_view pair = text.substr(length, 2);
    const int step = static_cast<int>(pair == "/*") - static_cast<int>(pair == "*/");
    depth += step;
    length += step == 0 ? 1 : 2;
  } while (depth > 0 && length < text.size());
  return length;
}

/// As parts of `code`.
std::vector<std::string_view> function_names(std::string_view code) {
  std::vector<std::string_view> names;
  std::string_view previous;
  while (!code.empty()) {
    const std::string_view token = code.substr(0, token_length(code));
    code.remove_prefix(token.size());
    if (token.starts_with('/') || std::isspace(static_cast<unsigned char>(token.front())) != 0) continue;
    if (previous == "fn") names.push_back(token);
    previous = token;
  }
  return names;
}

[[noreturn]] void refuse_functions(std::string_view fault, const std::vector<std::string_view>& known) {
  std::string terms;
  for (const std::string_view name : known) {
    if (name.starts_with(kTermPrefix)) terms.append(terms.empty() ? "" : ", ").append(name);
  }
  throw InputError(formatted("the WGSL terms: {}; define some of {}", fault, terms));
}

}  // namespace

std::string replace_functions(std::string_view code, std::string_view own) {
  if (own.empty()) return std::string(code);
  const std::vector<std::string_view> known = function_names(code);
  const std::vector<std::string_view> given = function_names(own);
  for (const std::string_view name : given) {
    if (name.starts_with(kTermPrefix) && std::ranges::count(known, name) == 0)
      refuse_functions(formatted("{} is not a term", name), known);
  }
  std::string result;
  std::size_t copied = 0;
  for (const std::string_view name : known) {
    if (std::ranges::count(given, name) == 0) continue;
    const auto start = static_cast<std::size_t>(name.data() - code.data());
    result.append(code.substr(copied, start - copied)).append("default_");
    copied = start;
  }
  if (result.empty()) refuse_functions("they replace no function", known);
  return result.append(code.substr(copied)).append("\n").append(own);
}

void blame_own_functions(std::string_view message, std::string_view before, std::string_view own) {
  // naga writes "error: FAULT ┌─ NAME:LINE:COLUMN", then a drawing of the source, then perhaps "│ = DETAIL".
  constexpr std::string_view kFault = "error: ";
  constexpr std::string_view kDetail = "│ = ";
  const std::size_t place = message.find(" ┌─ ");
  if (own.empty() || place == std::string_view::npos) return;
  const std::size_t start = message.substr(0, place).rfind(kFault);
  std::string fault(
      message.substr(0, place).substr(start == std::string_view::npos ? 0 : start + kFault.size()));
  if (const std::size_t detail = message.rfind(kDetail); detail != std::string_view::npos)
    fault.append(": ").append(message.substr(detail + kDetail.size()));

  const std::string_view digits = message.substr(message.find(':', place) + 1);
  std::ptrdiff_t line = 0;
  std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), line);
  line -= std::ranges::count(before, '\n') + 1;
  if (line >= 1 && line <= std::ranges::count(own, '\n') + 1)
    throw InputError(formatted("the WGSL terms, line {}: {}", line, fault));
  throw InputError(
      formatted("the WGSL terms: a name is taken, or a signature is not that of shaders/terms ({})", fault));
}

}  // namespace welkin::gpu
