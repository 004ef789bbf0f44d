#include "io/channels/set_writer.hpp"

#include "channels/pictures.hpp"
#include "channels/set.hpp"
#include "core/format.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"
#include "io/channels/formats.hpp"
#include "io/image_formats.hpp"

namespace welkin {
namespace {

bool is_layered_path(const std::filesystem::path& path) {
  return to_lower(path.extension().string()) == ".exr";
}

}  // namespace

void check_channels_path(const std::filesystem::path& path) {
  if (is_layered_path(path)) {
    check_writable(path);
    return;
  }
  std::error_code ignored;
  std::filesystem::path missing = path / kManifestName;
  while (missing.has_parent_path() && missing.has_relative_path() &&
         !std::filesystem::exists(missing.parent_path(), ignored))
    missing = missing.parent_path();
  check_writable(missing);
}

void write_channels(const std::filesystem::path& path, const ChannelSet& set, int threads) {
  check_set(set);
  if (is_layered_path(path)) {
    write_atomically(path, [&](std::ofstream& stream) { write_exr_channels(stream, set, {}); });
    return;
  }
  make_folder(path);
  const std::vector<Channel> channels = channels_of(set);
  std::vector<DisplayImage> pictures(channels.size());
  // Some files of this set among those of an earlier one would pass for a whole set.
  FileBatch batch;
  Workers(threads).parallel_for(static_cast<int>(channels.size()), [&](int i) {
    batch.add(path / formatted("{}.exr", name_of(channels[i])),
              [&](std::ofstream& stream) { write_exr_channels(stream, set, channels[i]); });
    pictures[i] = channel_picture(set, channels[i]);
    batch.add(path / formatted("{}.png", name_of(channels[i])),
              [&](std::ofstream& stream) { write_png(stream, pictures[i]); });
  });
  batch.add(path / "contact-sheet.png",
            [&](std::ofstream& stream) { write_png(stream, contact_sheet(set, pictures)); });
  if (set.setup)
    batch.add(path / "samples.csv", [&](std::ofstream& stream) { stream << samples_csv(*set.setup); });
  batch.add(path / kManifestName, [&](std::ofstream& stream) { stream << manifest_text(set); });
  batch.commit();
}

}  // namespace welkin
