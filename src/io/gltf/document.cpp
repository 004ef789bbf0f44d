#include "io/gltf/document.hpp"

#include <algorithm>
#include <assimp/Base64.hpp>
#include <charconv>
#include <cstring>

#include "core/format.hpp"
#include "core/text.hpp"
#include "io/picture_formats.hpp"
#include "io/text_file.hpp"
#include "welkin/error.hpp"
#include "welkin/model_file.hpp"

namespace welkin::gltf {
namespace {

using Json = nlohmann::json;

struct Chunks {
  std::string_view text, binary;
};

std::size_t word_at(std::string_view bytes, std::size_t at) {
  std::size_t word = 0;
  for (std::size_t i = 4; i-- > 0;) word = 256 * word + static_cast<unsigned char>(bytes[at + i]);
  return word;
}

Chunks chunks_of(std::string_view file) {
  constexpr std::size_t kHeaderBytes = 12;
  if (!file.starts_with("glTF")) return {file, {}};
  if (file.size() < kHeaderBytes) throw InputError("the GLB is cut short, within its header");
  if (word_at(file, 4) != 2)
    throw InputError(formatted("it is GLB version {}; only 2 is read", word_at(file, 4)));
  if (word_at(file, 8) > file.size())
    throw InputError(
        formatted("the GLB is cut short: it has {} of its {} bytes", file.size(), word_at(file, 8)));
  Chunks chunks;
  for (std::size_t at = kHeaderBytes; at + 8 <= word_at(file, 8); at += 8 + word_at(file, at)) {
    const std::string_view data = file.substr(at + 8, word_at(file, at));
    if (data.size() < word_at(file, at)) throw InputError("the GLB is cut short, within a chunk");
    if (file.substr(at + 4, 4) == "JSON") chunks.text = data;
    if (file.substr(at + 4, 3) == "BIN") chunks.binary = data;
  }
  return chunks;
}

/// Before it is parsed: a value takes up to a hundred bytes, and the parser's own callback quadratic time.
void check_json_extent(std::string_view text) {
  constexpr int kDeepest = 64;
  constexpr int kMostValues = 8'000'000;
  int depth = 0;
  int values = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    const bool opens = c == '[' || c == '{';
    depth += static_cast<int>(opens) - static_cast<int>(c == ']' || c == '}');
    values += static_cast<int>(opens || c == ',');
    if (depth > kDeepest) throw InputError(formatted("its JSON is nested more than {} deep", kDeepest));
    if (values > kMostValues) throw InputError(formatted("its JSON has more than {} values", kMostValues));
  }
}

Json parsed(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    throw InputError("the file is saved as UTF-16; glTF must be UTF-8");
  const std::size_t start = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
  if (start == std::string_view::npos) throw InputError("the file is empty");
  if (text[start] != '{') throw InputError("the file is neither glTF nor GLB; convert it to one of them");
  check_json_extent(text);
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    if (error.byte >= text.size()) throw InputError("its JSON is cut short");
    const auto line = std::ranges::count(text.substr(0, error.byte - 1), '\n') + 1;
    throw InputError(formatted("its JSON is damaged on line {}", line));
  }
}

/// Exporters on Windows write backslashes too.
std::string path_of_uri(std::string_view uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const std::string digits(uri.substr(i + 1, 2));
    unsigned char code = 0;
    const bool escaped = uri[i] == '%' && digits.size() == 2 &&
                         std::from_chars(digits.data(), digits.data() + 2, code, 16).ptr == digits.data() + 2;
    path += escaped ? static_cast<char>(code) : uri[i];
    if (escaped) i += 2;
  }
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::string bytes_of_data_uri(const std::string& uri, std::string_view role) {
  constexpr std::string_view kMark = ";base64,";
  const std::size_t mark = uri.find(kMark);
  std::string digits = mark == std::string::npos ? "" : uri.substr(mark + kMark.size());
  const bool is_base64 = std::ranges::all_of(digits, [](char c) {
    return (c >= '/' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '+' || c == '=';
  });
  if (digits.empty() || !is_base64) throw InputError(formatted("an embedded {} is not in base64", role));
  digits.append((4 - digits.size() % 4) % 4, '=');
  const std::vector<std::uint8_t> bytes = Assimp::Base64::Decode(digits);
  return {bytes.begin(), bytes.end()};
}

}  // namespace

Document::Document(std::string_view file, const std::filesystem::path& path)
    : folder_(std::filesystem::weakly_canonical(std::filesystem::absolute(path).parent_path())) {
  const Chunks chunks = chunks_of(file);
  json_ = parsed(chunks.text);
  const std::string version = json_.value(Json::json_pointer("/asset/version"), "");
  if (!version.starts_with('2'))
    throw InputError(version.empty() ? "it is JSON, but no glTF: it has no asset.version"
                                     : formatted("it is glTF {}; only 2.0 is read", quote(version)));
  std::size_t total = 0;
  for (const Json& buffer : list("buffers")) {
    const auto length = buffer.at("byteLength").get<std::size_t>();
    if (length > kMaxModelFileBytes - total)
      throw InputError(
          formatted("its buffers are larger than the limit of {} MB", kMaxModelFileBytes / 1'000'000));
    total += length;
    const std::string uri = buffer.value("uri", "");
    std::string_view bytes = chunks.binary;
    if (!uri.empty()) {
      std::string& own = fetched_.emplace_back(fetch(uri, "buffer"));
      own.resize(std::min(own.size(), length));
      own.shrink_to_fit();
      bytes = own;
    }
    if (bytes.size() < length) {
      throw InputError(formatted("the buffer {} is cut short: it has {} of its {} bytes",
                                 uri.empty() ? "within it" : quote(uri), bytes.size(), length));
    }
    buffers_.push_back(bytes.substr(0, length));
  }
}

const Json& Document::list(const std::string& name) const {
  static const Json none = Json::array();
  if (!json_.contains(name)) return none;
  if (!json_[name].is_array()) throw InputError(formatted("its {} are not a list", name));
  return json_[name];
}

const Json& Document::entry(const std::string& list_name, const Json& index) const {
  const Json& entries = list(list_name);
  if (index.is_number_unsigned() && index.get<std::size_t>() < entries.size())
    return entries[index.get<std::size_t>()];
  throw InputError(
      formatted("it names {}[{}], but has only {} of them", list_name, index.dump(), entries.size()));
}

std::string Document::fetch(const std::string& uri, std::string_view role) const {
  if (uri.starts_with("data:")) return bytes_of_data_uri(uri, role);
  const std::string relative = path_of_uri(uri);
  std::error_code failure;
  // Links are followed before the check.
  const std::filesystem::path path = std::filesystem::weakly_canonical(folder_ / relative, failure);
  const bool is_plain = relative.find_first_of(std::string_view(":\0", 2)) == std::string::npos;
  if (!is_plain || relative.starts_with('/') ||
      (!failure && std::ranges::mismatch(folder_, path).in1 != folder_.end())) {
    throw InputError(
        formatted("the {} {} is outside the model's folder; only local files beside or below it are opened",
                  role, quote(uri)));
  }
  if (!std::filesystem::is_regular_file(path, failure))
    throw InputError(
        formatted("the {} {} is missing; it must be at {}", role, quote(uri), (folder_ / relative).string()));
  return read_text_file(path, kMaxModelFileBytes);
}

std::string_view Document::view(const Json& index) const {
  const Json& view = entry("bufferViews", index);
  static_cast<void>(entry("buffers", view.at("buffer")));
  const std::string_view buffer = buffers_[view["buffer"].get<std::size_t>()];
  const auto offset = view.value("byteOffset", std::size_t{0});
  const auto length = view.at("byteLength").get<std::size_t>();
  if (offset > buffer.size() || length > buffer.size() - offset)
    throw InputError(formatted("bufferViews[{}] reaches past the end of its buffer", index.dump()));
  return buffer.substr(offset, length);
}

Picture Document::image(std::size_t index) const {
  const Json& image = entry("images", index);
  const std::string uri = image.value("uri", "");
  const std::string bytes = uri.empty() ? std::string(view(image.at("bufferView"))) : fetch(uri, "texture");
  try {
    DecodedPicture decoded = decode_picture(bytes);
    return {decoded.size, std::move(decoded.codes)};
  } catch (const InputError& error) {
    const bool is_embedded = uri.empty() || uri.starts_with("data:");
    throw InputError(formatted("the texture {} cannot be used: {}",
                               is_embedded ? formatted("images[{}]", index) : quote(uri), error.what()));
  }
}

std::vector<float> Document::floats(const Json& index, std::size_t components) const {
  const Json& accessor = entry("accessors", index);
  if (accessor.at("componentType") != kFloatType || accessor.contains("sparse"))
    throw InputError(formatted("accessors[{}] must hold plain floats", index.dump()));
  const std::string_view bytes = view(accessor.at("bufferView"));
  const std::size_t size = components * sizeof(float);
  const auto stride = std::max(entry("bufferViews", accessor["bufferView"]).value("byteStride", size), size);
  const auto offset = accessor.value("byteOffset", std::size_t{0});
  const auto count = accessor.at("count").get<std::size_t>();
  if (offset > bytes.size() || size > bytes.size() - offset ||
      count - 1 > (bytes.size() - offset - size) / stride)
    throw InputError(formatted("accessors[{}] reaches past the end of its buffer view", index.dump()));
  std::vector<float> values(count * components);
  for (std::size_t i = 0; i < count; ++i)
    std::memcpy(&values[i * components], &bytes[offset + i * stride], size);
  return values;
}

}  // namespace welkin::gltf
