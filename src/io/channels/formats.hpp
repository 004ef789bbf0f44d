#pragma once

// The files of a channel set. docs/channel-files.md defines them.

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "welkin/channel_set.hpp"

namespace welkin {

/// It rises when an older Welkin would misread a newer set.
inline constexpr int kChannelSetVersion = 1;
inline constexpr std::string_view kManifestName = "manifest.json";

/// What a set's files say of it.
struct SetLabel {
  std::optional<Shading> shading;
  std::optional<std::vector<Channel>> channels;  ///< Each is in NAME.exr, and other files do not count.
};

/// What one file holds.
struct ChannelFile {
  Size size = {0, 0};
  std::map<Channel, ChannelImage> channels;
  std::vector<std::string> passed_over;  ///< Layers that are no channel.
  SetLabel label;
};

[[nodiscard]] std::string_view shading_name(Shading shading);

// These throw InputError with a clause that follows the file's name.

/// Checks the version, and reads the name of a shading, which may be empty.
[[nodiscard]] SetLabel label_of(int version, std::string_view shading);
/// Empty for another program's manifest.
[[nodiscard]] SetLabel read_manifest(std::string_view text);
/// What is in no layer is `bare`. Without that it is passed over, or is `fallback` if nothing else is found.
[[nodiscard]] ChannelFile read_exr_channels(const std::filesystem::path& path, std::optional<Channel> bare,
                                            std::optional<Channel> fallback);
[[nodiscard]] ChannelFile read_pfm_channel(std::string_view bytes, Channel channel);
[[nodiscard]] ChannelFile read_png_channel(std::string_view bytes, Channel channel);

[[nodiscard]] std::string manifest_text(const ChannelSet& set);
/// The samples, as `welkin channels --points` reads them in exact mode.
[[nodiscard]] std::string samples_csv(const ChannelSetup& setup);
/// One channel as a plain image, or all as layers.
void write_exr_channels(std::ofstream& stream, const ChannelSet& set, std::optional<Channel> only);

}  // namespace welkin
