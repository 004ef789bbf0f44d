#include "gpu/executor.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "gpu/error_scope.hpp"

namespace welkin::gpu {
namespace {

/// Hosts rotate among a few sets of textures; their bind groups are kept.
constexpr std::size_t kKeptTargets = 4;

/// Pictures are larger, and come once. The air's uploads are smaller, and may come in every frame.
constexpr std::size_t kMostStagedBytes = std::size_t{1} << 20;

Owned<WGPUBuffer> make_staging(WGPUDevice device, std::size_t bytes) {
  const WGPUBufferDescriptor descriptor = {.label = to_wgpu("welkin upload"),
                                           .usage = WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst,
                                           .size = bytes};
  return own(wgpuDeviceCreateBuffer(device, &descriptor));
}

WGPUExtent3D extent_of(const Extent& texels) {
  return {static_cast<std::uint32_t>(texels.x), static_cast<std::uint32_t>(texels.y),
          static_cast<std::uint32_t>(texels.z)};
}

Storage make_table(WGPUDevice device, const Extent& texels) {
  const WGPUTextureDescriptor descriptor = {
      .label = to_wgpu("welkin table"),
      .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding | WGPUTextureUsage_CopyDst,
      .dimension = texels.z > 1 ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
      .size = extent_of(texels),
      .format = WGPUTextureFormat_RGBA16Float,
      .mipLevelCount = 1,
      .sampleCount = 1};
  Storage table = {.texture = own(wgpuDeviceCreateTexture(device, &descriptor)), .texels = texels};
  table.view = own(wgpuTextureCreateView(table.texture.get(), nullptr));
  return table;
}

Owned<WGPUSampler> make_sampler(WGPUDevice device, WGPUAddressMode mode) {
  const WGPUSamplerDescriptor descriptor = {.addressModeU = mode,
                                            .addressModeV = mode,
                                            .addressModeW = mode,
                                            .magFilter = WGPUFilterMode_Linear,
                                            .minFilter = WGPUFilterMode_Linear,
                                            .mipmapFilter = WGPUMipmapFilterMode_Nearest,
                                            .maxAnisotropy = 1};
  return own(wgpuDeviceCreateSampler(device, &descriptor));
}

/// The reference that it takes keeps the handle from being reused for another texture.
Storage borrow(WGPUTexture texture) {
  const WGPUTextureFormat format = wgpuTextureGetFormat(texture);
  const bool stencil =
      format == WGPUTextureFormat_Depth24PlusStencil8 || format == WGPUTextureFormat_Depth32FloatStencil8;
  const WGPUTextureViewDescriptor descriptor = {
      .dimension = WGPUTextureViewDimension_2D,
      .mipLevelCount = 1,
      .arrayLayerCount = 1,
      .aspect = stencil ? WGPUTextureAspect_DepthOnly : WGPUTextureAspect_All};
  wgpuTextureAddRef(texture);
  return {.texture = own(texture), .view = own(wgpuTextureCreateView(texture, &descriptor))};
}

bool same_size(const HostTextures& first, const HostTextures& second) {
  WGPUTexture a = first.output != nullptr ? first.output : first.color;
  WGPUTexture b = second.output != nullptr ? second.output : second.color;
  return a != nullptr && b != nullptr && wgpuTextureGetWidth(a) == wgpuTextureGetWidth(b) &&
         wgpuTextureGetHeight(a) == wgpuTextureGetHeight(b);
}

void encode_draw(WGPUCommandEncoder encoder, WGPURenderPipeline pipeline, WGPUBindGroup group,
                 WGPUTextureView output) {
  const WGPURenderPassColorAttachment attachment = {.view = output,
                                                    .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                    .loadOp = WGPULoadOp_Clear,
                                                    .storeOp = WGPUStoreOp_Store};
  const WGPURenderPassDescriptor descriptor = {
      .label = to_wgpu("welkin"), .colorAttachmentCount = 1, .colorAttachments = &attachment};
  const auto pass = own(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor));
  wgpuRenderPassEncoderSetPipeline(pass.get(), pipeline);
  wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, group, 0, nullptr);
  wgpuRenderPassEncoderDraw(pass.get(), 3, 1, 0, 0);
  wgpuRenderPassEncoderEnd(pass.get());
}

bool binds_only_shared(const ShaderSource& source) {
  return std::ranges::all_of(
      source.bindings, [](const Binding& binding) { return owner_of(binding.resource) == Owner::kShared; });
}

bool has_element(const ShaderSource& source) {
  return std::ranges::find(source.bindings, BindingKind::kUniformElement, &Binding::kind) !=
         source.bindings.end();
}

}  // namespace

WGPUBuffer Executor::buffer(Resource resource, const ViewResources& view) const {
  return (owner_of(resource) == Owner::kShared ? shared_ : view.storage_).at(resource).buffer.get();
}

std::size_t Executor::bytes(const ViewResources& view) const {
  constexpr std::size_t kTexelBytes = 8;
  std::size_t sum = view.staging_.bytes;
  for (const auto* owned : {&shared_, &view.storage_}) {
    for (const auto& [resource, storage] : *owned)
      sum += storage.bytes + kTexelBytes * storage.texels.x * storage.texels.y * storage.texels.z;
  }
  return sum;
}

Executor::Executor(WGPUDevice device) : queue_(wgpuDeviceGetQueue(device)) {
  wgpuDeviceAddRef(device);
  device_ = own(device);
  checked(device, "set up the sky", [&] {
    sampler_ = make_sampler(device, WGPUAddressMode_ClampToEdge);
    wrapping_ = make_sampler(device, WGPUAddressMode_Repeat);
    blank_ = make_table(device, {});
  });
}

Storage& Executor::storage_of(Resource resource, ViewResources& view) {
  return (owner_of(resource) == Owner::kShared ? shared_ : view.storage_)[resource];
}

void Executor::forget_shared_groups() {
  shared_groups_.clear();
  ++shared_allocations_;
}

void Executor::note_allocation(Resource resource, ViewResources& view) {
  if (owner_of(resource) == Owner::kShared) forget_shared_groups();
  view.targets_.clear();
}

Storage& Executor::reserve(const ReserveBuffer& command, ViewResources& view) {
  Storage& storage = storage_of(command.resource, view);
  if (storage.bytes == command.bytes) return storage;
  const WGPUBufferDescriptor descriptor = {.label = to_wgpu("welkin table"),
                                           .usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_Storage |
                                                    WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst,
                                           .size = command.bytes};
  storage = {.buffer = own(wgpuDeviceCreateBuffer(device_.get(), &descriptor)), .bytes = command.bytes};
  note_allocation(command.resource, view);
  return storage;
}

void Executor::reserve(const ReserveTexture& command, ViewResources& view) {
  Storage& storage = storage_of(command.resource, view);
  if (storage.texels != command.texels) {
    storage = make_table(device_.get(), command.texels);
    note_allocation(command.resource, view);
  }
  if (command.halves.empty()) return;
  const WGPUExtent3D extent = extent_of(command.texels);
  const WGPUTexelCopyTextureInfo destination = {.texture = storage.texture.get(),
                                                .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout = {.bytesPerRow = 8 * extent.width, .rowsPerImage = extent.height};
  wgpuQueueWriteTexture(queue_.get(), &destination, command.halves.data(), 2 * command.halves.size(), &layout,
                        &extent);
}

void Executor::prepare_writes(const Commands& commands, ViewResources& view) {
  std::size_t staged_bytes = 0;
  for (const Upload& upload : commands.uploads) {
    const bool shared = owner_of(upload.resource) == Owner::kShared;
    // The solver's lists change their lengths with the air. No shader asks for them.
    const bool roomy = shared && upload.bytes <= kMostStagedBytes;
    const Storage& storage = storage_of(upload.resource, view);
    if (!upload.partial && (!roomy || storage.bytes < upload.bytes))
      reserve(ReserveBuffer{upload.resource, std::max(upload.bytes, upload.room)}, view);

    Write& write = writes_.emplace_back(Write{storage.buffer.get(), 0, commands.bytes_of(upload)});
    if (shared) write.copy_to = std::exchange(write.buffer, nullptr);
    if (roomy) {
      write.offset = staged_bytes;
      staged_bytes += upload.bytes;
    } else if (shared) {
      write.owned = make_staging(device_.get(), upload.bytes);
      write.buffer = write.owned.get();
    }
  }
  most_staged_bytes_ = std::max(most_staged_bytes_, staged_bytes);
  if (view.staging_.bytes < staged_bytes) {
    // Any view may be the one to start a solution, so each has room for that.
    const std::size_t bytes = std::bit_ceil(most_staged_bytes_ + most_staged_bytes_ / 4);
    view.staging_ = {.buffer = make_staging(device_.get(), bytes), .bytes = bytes};
  }
  for (Write& write : writes_) {
    if (write.buffer == nullptr) write.buffer = view.staging_.buffer.get();
  }
}

Executor::Target& Executor::prepare_target(const HostTextures& textures, ViewResources& view) const {
  std::vector<Target>& targets = view.targets_;
  if (view.shared_allocations_ != shared_allocations_) targets.clear();
  view.shared_allocations_ = shared_allocations_;

  const auto known = std::ranges::find(targets, textures, &Target::textures);
  if (known != targets.end()) {
    std::rotate(known, known + 1, targets.end());
    return targets.back();
  }
  // After a resize the old textures will not come back, and must not be kept alive.
  std::erase_if(targets, [&](const Target& old) { return !same_size(old.textures, textures); });
  if (targets.size() == kKeptTargets) targets.erase(targets.begin());
  Target& target = targets.emplace_back(Target{.textures = textures});
  if (textures.output != nullptr) target.slots[Resource::kOutput] = borrow(textures.output);
  if (textures.color != nullptr) target.slots[Resource::kHostColor] = borrow(textures.color);
  if (textures.depth != nullptr) target.slots[Resource::kHostDepth] = borrow(textures.depth);
  return target;
}

WGPUBindGroupEntry Executor::host_entry(Resource resource, const Target& target) const {
  const auto slot = target.slots.find(resource);
  return {.textureView = (slot == target.slots.end() ? blank_ : slot->second).view.get()};
}

WGPUBindGroupEntry Executor::group_entry(const Binding& binding, const ViewResources& view) const {
  if (binding.kind == BindingKind::kSampler)
    return {.sampler = (binding.resource == Resource::kWrapping ? wrapping_ : sampler_).get()};
  const auto& owned = owner_of(binding.resource) == Owner::kShared ? shared_ : view.storage_;
  const Storage& storage = owned.at(binding.resource);
  return {.buffer = storage.buffer.get(),
          .size = binding.kind == BindingKind::kUniformElement ? kElementBytes : storage.bytes,
          .textureView = storage.view.get()};
}

const Pipeline& Executor::prepare_pipeline(Shader shader, bool by_day) {
  const ShaderSource& source = source_of(shader);
  const std::pair key(shader, by_day && source.has_night);
  const auto known = pipelines_.find(key);
  if (known != pipelines_.end()) return known->second;
  return pipelines_.emplace(key, make_pipeline(device_.get(), source, key.second)).first->second;
}

WGPUBindGroup Executor::prepare_group(Shader shader, bool draft, const Pipeline& pipeline, Target& target,
                                      const ViewResources& view) {
  // A shader's pipelines have equal layouts, and so share its groups.
  const ShaderSource& source = source_of(shader);
  Owned<WGPUBindGroup>& group = (binds_only_shared(source) ? shared_groups_ : target.groups)[{shader, draft}];
  if (group) return group.get();
  std::vector<WGPUBindGroupEntry> entries;
  for (const Binding& binding : source.bindings) {
    WGPUBindGroupEntry entry = owner_of(binding.resource) == Owner::kHost
                                   ? host_entry(binding.resource, target)
                                   : group_entry({bound_for(binding.resource, draft), binding.kind}, view);
    entry.binding = static_cast<std::uint32_t>(entries.size());
    entries.push_back(entry);
  }
  const WGPUBindGroupDescriptor descriptor = {.label = to_wgpu(source.name),
                                              .layout = pipeline.layout.get(),
                                              .entryCount = entries.size(),
                                              .entries = entries.data()};
  group = own(wgpuDeviceCreateBindGroup(device_.get(), &descriptor));
  return group.get();
}

Executor::Draw Executor::prepare_draw(Shader shader, WGPUTexture output, Target& target,
                                      const ViewResources& view) {
  const Pipeline& shared = prepare_pipeline(shader, false);
  const Attachment attachment = {wgpuTextureGetFormat(output), wgpuTextureGetSampleCount(output)};
  Owned<WGPURenderPipeline>& pipeline = render_pipelines_[{shader, attachment}];
  if (!pipeline)
    pipeline = make_render_pipeline(device_.get(), source_of(shader), shared.layout.get(), attachment);
  Draw draw = {.pipeline = pipeline.get(), .group = prepare_group(shader, false, shared, target, view)};
  if (target.textures.output == nullptr) draw.canvas = borrow(output);
  draw.output = (draw.canvas.view ? draw.canvas : target.slots.at(Resource::kOutput)).view.get();
  return draw;
}

Executor::Draw Executor::prepare(const Commands& commands, ViewResources& view,
                                 const HostTextures& textures) {
  for (const ReserveBuffer& buffer : commands.buffers) reserve(buffer, view);
  for (const ReserveTexture& texture : commands.textures) reserve(texture, view);
  prepare_writes(commands, view);
  const bool may_be_canvas = commands.draw && wgpuTextureGetSampleCount(textures.output) == 1;
  Target& target =
      prepare_target({may_be_canvas ? nullptr : textures.output, textures.color, textures.depth}, view);
  for (const auto& [shader, workgroups, element, draft] : commands.dispatches) {
    const Pipeline& pipeline = prepare_pipeline(shader, commands.by_day);
    steps_.push_back({pipeline.pipeline.get(), prepare_group(shader, draft, pipeline, target, view),
                      has_element(source_of(shader)) ? std::optional(element * kElementBytes) : std::nullopt,
                      workgroups});
  }
  return commands.draw ? prepare_draw(*commands.draw, textures.output, target, view) : Draw{};
}

void Executor::encode(WGPUCommandEncoder encoder, const Draw& draw,
                      const WGPUComputePassTimestampWrites* timestamps) const {
  for (const Write& write : writes_) {
    if (write.copy_to != nullptr)
      wgpuCommandEncoderCopyBufferToBuffer(encoder, write.buffer, write.offset, write.copy_to, 0,
                                           write.bytes.size());
  }
  if (!steps_.empty() || timestamps != nullptr) {
    const WGPUComputePassDescriptor descriptor = {.label = to_wgpu("welkin"), .timestampWrites = timestamps};
    const auto pass = own(wgpuCommandEncoderBeginComputePass(encoder, &descriptor));
    for (const Step& step : steps_) {
      const std::uint32_t offset = step.offset.value_or(0);
      const auto [x, y, z] = step.workgroups;
      wgpuComputePassEncoderSetPipeline(pass.get(), step.pipeline);
      wgpuComputePassEncoderSetBindGroup(pass.get(), 0, step.group, step.offset ? 1 : 0, &offset);
      wgpuComputePassEncoderDispatchWorkgroups(pass.get(), x, y, z);
    }
    wgpuComputePassEncoderEnd(pass.get());
  }
  if (draw.pipeline != nullptr) encode_draw(encoder, draw.pipeline, draw.group, draw.output);
}

void Executor::record(WGPUCommandEncoder encoder, const Commands& commands, ViewResources& view,
                      const HostTextures& textures, const WGPUComputePassTimestampWrites* timestamps) {
  time_in_webgpu_ = {};
  const auto timed = [&](const auto& calls) {
    const auto start = std::chrono::steady_clock::now();
    calls();
    time_in_webgpu_ += std::chrono::steady_clock::now() - start;
  };
  steps_.clear();
  try {
    Draw draw;
    // A lost device refuses the writes, of which every frame has one.
    checked(device_.get(), "prepare the sky's passes", [&] {
      draw = prepare(commands, view, textures);
      timed([&] {
        for (const Write& write : writes_)
          wgpuQueueWriteBuffer(queue_.get(), write.buffer, write.offset, write.bytes.data(),
                               write.bytes.size());
      });
    });
    checked(device_.get(), "record into the encoder",
            [&] { timed([&] { encode(encoder, draw, timestamps); }); });
    writes_.clear();
  } catch (...) {
    // Any of the new objects may be invalid, and using one would spoil the host's whole encoder.
    writes_.clear();
    view = {};
    shared_.clear();
    forget_shared_groups();
    throw;
  }
}

}  // namespace welkin::gpu
