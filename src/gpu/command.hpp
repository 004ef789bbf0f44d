#pragma once

// What a plan asks of an executor. Plain data: nothing here knows a graphics API.

#include <cstddef>
#include <optional>
#include <vector>

#include "gpu/shaders.hpp"

namespace welkin::gpu {

/// Makes a resource a buffer of this size. One that has it already keeps its contents.
struct ReserveBuffer {
  Resource resource;
  std::size_t bytes;
};

/// The same for an rgba16float texture, which has three dimensions if `texels.z` is above 1.
struct ReserveTexture {
  Resource resource;
  Extent texels;
  std::vector<std::uint16_t> halves;  ///< If there are any, they fill it. It must be a view's own.
};

/// Reserves a buffer for some of Commands::data, and fills it. A shared one that is larger may stay so.
struct Upload {
  Resource resource;
  std::size_t first;
  std::size_t bytes;
  bool partial = false;  ///< They only begin a view's buffer, which is reserved already.
  std::size_t room = 0;  ///< The least size to give the buffer, if it has to be made.
};

/// The shader's source lists the resources that it binds.
struct Dispatch {
  Shader shader;
  Extent workgroups;
  int element = 0;     ///< For a kUniformElement binding.
  bool draft = false;  ///< For `bound_for`.
};

/// Carried out in this order.
struct Commands {
  std::vector<ReserveBuffer> buffers;
  std::vector<ReserveTexture> textures;
  std::vector<Upload> uploads;
  std::vector<std::byte> data;
  std::vector<Dispatch> dispatches;
  std::optional<Shader> draw;  ///< One triangle over the host's output, in a render pass of its own.
  bool by_day = false;         ///< The dispatches may have the override `with_night` off.

  /// Keeps the memory of a usual frame, for the next.
  void clear() {
    constexpr std::size_t kMostKeptBytes = std::size_t{1} << 20;
    buffers.clear();
    textures.clear();
    uploads.clear();
    data.clear();
    if (data.capacity() > kMostKeptBytes) data.shrink_to_fit();
    dispatches.clear();
    draw.reset();
    by_day = false;
  }

  [[nodiscard]] std::span<const std::byte> bytes_of(const Upload& upload) const {
    return std::span(data).subspan(upload.first, upload.bytes);
  }

  template <class T>
  void reserve(Resource resource, int count) {
    buffers.push_back({resource, count * sizeof(T)});
  }

  template <class T>
  void upload(Resource resource, const T& value) {
    upload_bytes(resource, std::as_bytes(std::span(&value, 1)));
  }

  /// WebGPU binds no empty buffer, so an empty array becomes one zero.
  template <class T>
  void upload(Resource resource, const std::vector<T>& values) {
    if (values.empty()) return upload(resource, T{});
    upload_bytes(resource, std::as_bytes(std::span(values)));
  }

  void upload_bytes(Resource resource, std::span<const std::byte> bytes) {
    uploads.push_back({resource, data.size(), bytes.size()});
    data.insert(data.end(), bytes.begin(), bytes.end());
  }

  /// With enough workgroups for so many threads.
  void run(Shader shader, const Extent& threads, int element = 0) {
    const Extent& size = source_of(shader).workgroup;
    const auto groups = [](int count, int each) { return (count + each - 1) / each; };
    dispatches.push_back(
        {shader, {groups(threads.x, size.x), groups(threads.y, size.y), groups(threads.z, size.z)}, element});
  }
};

}  // namespace welkin::gpu
