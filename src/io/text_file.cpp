#include "io/text_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/format.hpp"
#include "welkin/error.hpp"

namespace welkin {

std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const auto check_size = [&](std::uintmax_t size) {
    if (size <= max_bytes) return;
    throw InputError(
        formatted("{}: the file is larger than the limit of {} MB", path.string(), max_bytes / 1'000'000));
  };
  std::error_code no_size;
  std::string text;
  if (const std::uintmax_t size = std::filesystem::file_size(path, no_size); !no_size) {
    check_size(size);
    text.reserve(size);
  }

  std::ifstream file(path, std::ios::binary);
  // In blocks, because a pipe has no size to ask for.
  std::array<char, 65536> block{};
  while (file) {
    file.read(block.data(), block.size());
    text.append(block.data(), static_cast<std::size_t>(file.gcount()));
    check_size(text.size());
  }
  if (!file.eof())
    throw InputError(formatted("cannot read {}: {}", path.string(), std::generic_category().message(errno)));
  return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\uFEFF";
  while (text.starts_with(kMark)) text.remove_prefix(kMark.size());
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = {text.begin(),
                                 std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; })};
  text.remove_prefix(line.size());
  for (const char end : {'\r', '\n'}) {
    if (text.starts_with(end)) text.remove_prefix(1);
  }
  return line;
}

std::vector<std::string_view> split_words(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  std::vector<std::string_view> words;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const bool is_wide = text.substr(i).starts_with(kNoBreakSpace);
    if (i < text.size() && !is_wide && text[i] != ' ' && (text[i] < '\t' || text[i] > '\r')) continue;
    if (i > start) words.push_back(text.substr(start, i - start));
    start = i + (is_wide ? kNoBreakSpace.size() : 1);
  }
  return words;
}

}  // namespace welkin
