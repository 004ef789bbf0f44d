#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <vector>

#include "gpu/command.hpp"
#include "gpu/pipeline.hpp"

namespace welkin::gpu {

/// What the host puts into its slots. Any may be null unless a shader writes to it.
struct HostTextures {
  WGPUTexture output = nullptr;
  WGPUTexture color = nullptr;
  WGPUTexture depth = nullptr;
  bool operator==(const HostTextures&) const = default;
};

/// A buffer or a texture.
struct Storage {
  Owned<WGPUBuffer> buffer;
  std::size_t bytes = 0;
  Owned<WGPUTexture> texture;
  Owned<WGPUTextureView> view;
  Extent texels = {0, 0, 0};
};

/// By shader and Dispatch::draft.
using BindGroups = std::map<std::pair<Shader, bool>, Owned<WGPUBindGroup>>;

/// The GPU objects of one view. Only an Executor looks inside.
class ViewResources {
  friend class Executor;

  /// One set of the host's textures, and the bind groups made while it was in use.
  struct Target {
    HostTextures textures;
    std::map<Resource, Storage> slots;
    BindGroups groups;
  };

  std::map<Resource, Storage> storage_;
  Storage staging_;              ///< For its uploads to shared buffers.
  std::vector<Target> targets_;  ///< The latest is last.
  std::uint64_t shared_allocations_ = 0;
};

/// Replays plans on webgpu.h. It never submits, waits or reads back, and makes an object only the first
/// time that it is needed. The exception is the view of a drawn output that may be a canvas's.
class Executor {
 public:
  explicit Executor(WGPUDevice device);

  /// Records the commands as one compute pass and, if they draw, a render pass. If it throws MachineError it
  /// has recorded nothing, and the tables' contents are lost.
  ///
  /// A view's own uploads go through the queue, so a view can be recorded once for each submit. Shared ones
  /// go through the encoder, so views with different air may follow each other.
  void record(WGPUCommandEncoder encoder, const Commands& commands, ViewResources& view,
              const HostTextures& textures, const WGPUComputePassTimestampWrites* timestamps = nullptr);

  /// A plan must have reserved it.
  [[nodiscard]] WGPUBuffer buffer(Resource resource, const ViewResources& view) const;

  /// For a binding that is not the host's, and that a plan has reserved. Its number is left at 0.
  [[nodiscard]] WGPUBindGroupEntry group_entry(const Binding& binding, const ViewResources& view) const;

  [[nodiscard]] WGPUDevice device() const { return device_.get(); }

  /// The size of the shared buffers and textures, and of a view's.
  [[nodiscard]] std::size_t bytes(const ViewResources& view) const;

  /// What the last `record` spent inside WebGPU to upload and encode. Checks and look-ups are not in it.
  [[nodiscard]] std::chrono::nanoseconds time_in_webgpu() const { return time_in_webgpu_; }

 private:
  using Target = ViewResources::Target;

  /// Through the queue. With a `copy_to`, the encoder then carries it on to there.
  struct Write {
    WGPUBuffer buffer;
    std::size_t offset;
    std::span<const std::byte> bytes;
    WGPUBuffer copy_to = nullptr;
    Owned<WGPUBuffer> owned;  ///< `buffer`, if it is too large to keep.
  };

  struct Step {
    WGPUComputePipeline pipeline;
    WGPUBindGroup group;
    std::optional<std::uint32_t> offset;
    Extent workgroups;
  };

  struct Draw {
    WGPURenderPipeline pipeline = nullptr;
    WGPUBindGroup group = nullptr;
    WGPUTextureView output = nullptr;
    Storage canvas;  ///< A surface's texture must not be kept past its frame.
  };

  Storage& storage_of(Resource resource, ViewResources& view);
  void forget_shared_groups();
  void note_allocation(Resource resource, ViewResources& view);
  Storage& reserve(const ReserveBuffer& command, ViewResources& view);
  void reserve(const ReserveTexture& command, ViewResources& view);
  void prepare_writes(const Commands& commands, ViewResources& view);
  Target& prepare_target(const HostTextures& textures, ViewResources& view) const;
  [[nodiscard]] WGPUBindGroupEntry host_entry(Resource resource, const Target& target) const;
  const Pipeline& prepare_pipeline(Shader shader, bool by_day);
  WGPUBindGroup prepare_group(Shader shader, bool draft, const Pipeline& pipeline, Target& target,
                              const ViewResources& view);
  Draw prepare_draw(Shader shader, WGPUTexture output, Target& target, const ViewResources& view);
  Draw prepare(const Commands& commands, ViewResources& view, const HostTextures& textures);
  void encode(WGPUCommandEncoder encoder, const Draw& draw,
              const WGPUComputePassTimestampWrites* timestamps) const;

  Owned<WGPUDevice> device_;
  Owned<WGPUQueue> queue_;
  Owned<WGPUSampler> sampler_;
  Owned<WGPUSampler> wrapping_;
  Storage blank_;  ///< Stands in for a texture that the host left out.
  std::map<std::pair<Shader, bool>, Pipeline> pipelines_;  ///< By Commands::by_day.
  std::map<std::pair<Shader, Attachment>, Owned<WGPURenderPipeline>> render_pipelines_;
  std::map<Resource, Storage> shared_;
  BindGroups shared_groups_;  ///< Those that bind nothing of a view's, which any view may come to run.
  std::uint64_t shared_allocations_ = 0;
  std::size_t most_staged_bytes_ = 0;
  std::vector<Write> writes_;  ///< Of the frame in hand, like `steps_`. They are members for their memory.
  std::vector<Step> steps_;
  std::chrono::nanoseconds time_in_webgpu_{};
};

}  // namespace welkin::gpu
