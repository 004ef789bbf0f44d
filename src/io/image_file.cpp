#include "welkin/image_file.hpp"

#include <string>

#include "core/format.hpp"
#include "core/image.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"
#include "io/image_formats.hpp"
#include "welkin/error.hpp"

namespace welkin {

ImageFormat image_format_of(const std::filesystem::path& path) {
  const std::string extension = to_lower(path.extension().string());
  if (extension == ".png") return ImageFormat::kPng;
  if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::kJpeg;
  if (extension == ".exr") return ImageFormat::kExr;
  if (extension == ".hdr") return ImageFormat::kHdr;
  if (extension == ".pfm") return ImageFormat::kPfm;
  throw InputError(formatted(
      "cannot write '{}': the name of an image must end in .png, .jpg, .exr, .hdr or .pfm", path.string()));
}

void check_image_path(const std::filesystem::path& path) {
  static_cast<void>(image_format_of(path));
  check_writable(path);
}

void write_strips(std::ofstream& stream, ImageFormat format, const Strips& strips,
                  const std::optional<ImageTags>& tags) {
  // A full disk ends a long render at once. The stream keeps the failure.
  const Strips checked = {strips.size, [&](const StripSink& sink) {
                            strips.produce([&](const Image& strip) {
                              sink(strip);
                              if (!stream) throw MachineError("cannot write an image");
                            });
                          }};
  if (format == ImageFormat::kExr) write_exr(stream, checked, tags);
  if (format == ImageFormat::kHdr) write_hdr(stream, checked, tags);
  if (format == ImageFormat::kPfm) write_pfm(stream, checked);
}

void write_image(const std::filesystem::path& path, const Image& image) {
  const ImageFormat format = image_format_of(path);
  if (!is_float_format(format)) {
    throw InputError(formatted(
        "cannot write '{}': a float image needs .exr, .hdr or .pfm, or to pass through Renderer::display",
        path.string()));
  }
  check_values(image.size, image.rgb.size());
  write_atomically(path, [&](std::ofstream& stream) {
    write_strips(stream, format, {image.size, [&](const StripSink& sink) { sink(image); }});
  });
}

void write_image(const std::filesystem::path& path, const DisplayImage& image,
                 const ImageFileOptions& options) {
  const ImageFormat format = image_format_of(path);
  if (is_float_format(format)) {
    throw InputError(formatted("cannot write '{}': an 8-bit image needs .png or .jpg", path.string()));
  }
  if (options.jpeg_quality < 1 || options.jpeg_quality > 100) {
    throw InputError(formatted("jpeg_quality is {}; it must be 1 to 100", options.jpeg_quality));
  }
  check_values(image.size, image.rgb.size());
  write_atomically(path, [&](std::ofstream& stream) {
    if (format == ImageFormat::kPng) write_png(stream, image);
    if (format == ImageFormat::kJpeg) write_jpeg(stream, image, options.jpeg_quality);
  });
}

}  // namespace welkin
