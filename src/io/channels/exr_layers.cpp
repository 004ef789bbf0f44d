#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfIntAttribute.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>

#include <algorithm>

#include "channels/graph.hpp"
#include "channels/set.hpp"
#include "core/format.hpp"
#include "core/image.hpp"
#include "core/text.hpp"
#include "io/channels/formats.hpp"
#include "io/picture_formats.hpp"
#include "welkin/error.hpp"

namespace welkin {
namespace {

constexpr const char* kVersionAttribute = "welkin:version";
constexpr const char* kShadingAttribute = "welkin:shading";

/// The full name of each of a layer's parts, by its last word in lower case.
using ExrLayer = std::map<std::string, std::string>;

std::string_view last_word(std::string_view name) { return name.substr(name.rfind('.') + 1); }

std::optional<Channel> channel_of_layer(std::string_view name) { return find_set_channel(last_word(name)); }

std::map<std::string, ExrLayer> layers_of(const Imf::Header& header) {
  std::map<std::string, ExrLayer> layers;
  for (auto part = header.channels().begin(); part != header.channels().end(); ++part) {
    const std::string name = part.name();
    const std::size_t dot = name.rfind('.');
    if (channel_of_layer(name)) {
      layers[name]["y"] = name;
    } else if (dot == std::string::npos) {
      layers[header.hasName() && channel_of_layer(header.name()) ? header.name() : ""][to_lower(name)] = name;
    } else {
      layers[name.substr(0, dot)][to_lower(last_word(name))] = name;
    }
  }
  return layers;
}

std::vector<std::string> components_of(ExrLayer layer) {
  for (const auto& [u, v, w] : {std::array{"r", "g", "b"}, {"x", "y", "z"}, {"red", "green", "blue"}}) {
    if (layer.contains(u) && layer.contains(v) && layer.contains(w)) return {layer[u], layer[v], layer[w]};
  }
  if (layer.size() > 1) layer.erase("a");
  if (layer.size() == 1) return {layer.begin()->second};
  throw InputError(formatted("the layer of {} must have one component, or R, G and B, or X, Y and Z",
                             quote(layer.begin()->second)));
}

Size size_of(const Imath::Box2i& window) {
  const std::int64_t width = std::int64_t{window.max.x} - window.min.x + 1;
  const std::int64_t height = std::int64_t{window.max.y} - window.min.y + 1;
  check_picture_size(width, height);
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// What the data window leaves of the display window is 0.
template <class Value>
std::vector<Value> in_display_window(std::vector<Value> data, const Imf::Header& header, int components) {
  const Imath::Box2i& from = header.dataWindow();
  const Imath::Box2i& to = header.displayWindow();
  if (from == to) return data;
  std::vector<Value> shown(pixel_count(size_of(to)) * components);
  const int left = std::max(from.min.x, to.min.x);
  const int right = std::min(from.max.x, to.max.x);
  for (int y = std::max(from.min.y, to.min.y); y <= std::min(from.max.y, to.max.y) && left <= right; ++y) {
    const auto start = [&](const Imath::Box2i& box) {
      return components * (static_cast<std::size_t>(y - box.min.y) * size_of(box).width + (left - box.min.x));
    };
    std::copy_n(&data[start(from)], components * (right - left + 1), &shown[start(to)]);
  }
  return shown;
}

/// Declares an image's components to a frame buffer. Integers are Q16.16.
void add_slices(Imf::FrameBuffer& frame, const std::vector<std::string>& names, const ChannelImage& image,
                const Imath::Box2i& window) {
  const auto* fixed = std::get_if<std::vector<terms::Fixed>>(&image.values);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const void* first =
        std::visit([&](const auto& values) -> const void* { return &values[i]; }, image.values);
    frame.insert(names[i], Imf::Slice::Make(fixed == nullptr ? Imf::FLOAT : Imf::UINT, first, window,
                                            names.size() * sizeof(float)));
  }
}

void read_part(Imf::InputPart part, const std::map<Channel, ExrLayer>& layers, ChannelFile& file) {
  const Imf::Header& header = part.header();
  if (!part.isComplete()) throw InputError("the EXR is damaged (it was cut short)");
  if (!file.channels.empty() && file.size != size_of(header.displayWindow()))
    throw InputError("its parts differ in size");
  file.size = size_of(header.displayWindow());
  const Imath::Box2i& window = header.dataWindow();
  Imf::FrameBuffer frame;
  for (const auto& [channel, layer] : layers) {
    const std::vector<std::string> names = components_of(layer);
    const std::size_t count = pixel_count(size_of(window)) * names.size();
    ChannelImage& image = file.channels[channel];
    image.components = static_cast<int>(names.size());
    if (header.channels()[names.front()].type == Imf::UINT) {
      image.values = std::vector<terms::Fixed>(count);
    } else {
      image.values = std::vector<float>(count);
    }
    add_slices(frame, names, image, window);
  }
  part.setFrameBuffer(frame);
  part.readPixels(window.min.y, window.max.y);
  for (const auto& [channel, layer] : layers) {
    ChannelImage& image = file.channels[channel];
    std::visit([&](auto& values) { values = in_display_window(std::move(values), header, image.components); },
               image.values);
  }
}

ChannelFile read_parts(Imf::MultiPartInputFile& exr, std::optional<Channel> bare) {
  ChannelFile file;
  if (const auto* version = exr.header(0).findTypedAttribute<Imf::IntAttribute>(kVersionAttribute)) {
    const auto* shading = exr.header(0).findTypedAttribute<Imf::StringAttribute>(kShadingAttribute);
    file.label = label_of(version->value(), shading == nullptr ? "" : shading->value());
  }
  for (int part = 0; part < exr.parts(); ++part) {
    std::map<Channel, ExrLayer> wanted;
    for (const auto& [name, layer] : layers_of(exr.header(part))) {
      const std::optional<Channel> channel = name.empty() ? bare : channel_of_layer(name);
      if (!channel) {
        file.passed_over.push_back(name.empty() ? "its main image" : "the layer " + quote(name));
      } else if (file.channels.contains(*channel) || !wanted.emplace(*channel, layer).second) {
        throw InputError(formatted("more than one layer is {}; keep one", name_of(*channel)));
      }
    }
    if (!wanted.empty()) read_part({exr, part}, wanted, file);
  }
  return file;
}

/// Floats, which every viewer shows, unless they would round a Q16.16 number.
ChannelImage as_stored(const ChannelImage& image, const Size& size) {
  std::vector<float> floats(pixel_count(size) * image.components);
  for (std::size_t i = 0; i < floats.size(); ++i) {
    const double value = image.at(i / image.components, static_cast<int>(i % image.components));
    floats[i] = static_cast<float>(value);
    if (floats[i] != value && !std::isnan(value)) return image;
  }
  return {image.components, std::move(floats)};
}

}  // namespace

ChannelFile read_exr_channels(const std::filesystem::path& path, std::optional<Channel> bare,
                              std::optional<Channel> fallback) {
  try {
    Imf::MultiPartInputFile exr(
        path.string().c_str(),
        Imf::ContextInitializer().setErrorHandler([](exr_const_context_t, exr_result_t, const char*) {}));
    ChannelFile file = read_parts(exr, bare);
    return file.channels.empty() && fallback ? read_parts(exr, fallback) : std::move(file);
  } catch (const Iex::BaseExc& error) {
    throw InputError(formatted("the EXR is damaged, or is not a flat image ({})", error.what()));
  }
}

void write_exr_channels(std::ofstream& stream, const ChannelSet& set, std::optional<Channel> only) {
  Imf::Header header(set.size.width, set.size.height);
  header.compression() = Imf::ZIP_COMPRESSION;
  header.insert(kVersionAttribute, Imf::IntAttribute(kChannelSetVersion));
  header.insert(kShadingAttribute, Imf::StringAttribute(std::string(shading_name(set.shading))));
  std::map<Channel, ChannelImage> stored;
  Imf::FrameBuffer frame;
  for (const Channel channel : only ? std::vector{*only} : channels_of(set)) {
    const ChannelImage& image = stored[channel] = as_stored(set.channels.at(channel), set.size);
    const std::string layer = only ? "" : formatted("{}.", name_of(channel));
    std::vector<std::string> names;
    for (const char letter : std::string_view(image.components == 1 ? "Y" : "RGB"))
      names.push_back(layer + letter);
    add_slices(frame, names, image, header.dataWindow());
    for (const std::string& name : names) header.channels().insert(name, Imf::Channel(frame[name].type));
  }
  Imf::StdOFStream output(stream, "channels");
  Imf::OutputFile file(output, header);
  file.setFrameBuffer(frame);
  file.writePixels(set.size.height);
}

}  // namespace welkin
