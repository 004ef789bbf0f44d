// A small host. package.test.mjs calls its `steps`, which share one device and so its compiled shaders.

import * as welkin from "welkin";

const device = await (await navigator.gpu.requestAdapter()).requestDevice();
GPUAdapter.prototype.requestDevice = async () => device;

const SIDE = 16;
const NEAR_M = 1;
const canvas = document.querySelector("canvas");
const scene = { sun: { azimuth_deg: 100, elevation_deg: 30 }, quality: "low" };
const { TEXTURE_BINDING, STORAGE_BINDING, RENDER_ATTACHMENT, COPY_SRC } = GPUTextureUsage;
const texture = (format, usage, more) =>
  device.createTexture({ size: [SIDE, SIDE], format, usage: usage | TEXTURE_BINDING, ...more });
const [color, depth] = ["rgba16float", "depth32float"].map((format) => texture(format, RENDER_ATTACHMENT));
const hazy = texture("rgba32float", STORAGE_BINDING | COPY_SRC);
// It spans 90°, with reversed depth and no far plane.
const camera = { clip_from_view: new Float32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, NEAR_M, 0]) };

/** One flat wall across the whole picture. */
function drawWall(encoder, distance_m, clearValue) {
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: color.createView(), loadOp: "clear", storeOp: "store", clearValue }],
    depthStencilAttachment: {
      view: depth.createView(),
      depthLoadOp: "clear",
      depthStoreOp: "store",
      depthClearValue: NEAR_M / distance_m,
    },
  });
  pass.end();
}

/** Submits what `record` records, and returns the floats that it leaves in the buffer. */
async function floatsAfter(count, record) {
  const buffer = device.createBuffer({
    size: 4 * count,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  const encoder = device.createCommandEncoder();
  record(encoder, buffer);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  return [...new Float32Array(buffer.getMappedRange())];
}

/** The value of a WGSL expression, a vec3f, with this in group 1. */
function evaluate(expression, declarations, groupLayout, recordGroup) {
  const code = `${declarations}
    @group(0) @binding(0) var<storage, read_write> result: vec3f;
    @compute @workgroup_size(1) fn main() { result = ${expression}; }`;
  const buffer = device.createBuffer({ size: 16, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
  const own = device.createBindGroupLayout({
    entries: [{ binding: 0, visibility: GPUShaderStage.COMPUTE, buffer: { type: "storage" } }],
  });
  const layout = device.createPipelineLayout({ bindGroupLayouts: [own, groupLayout] });
  const pipeline = device.createComputePipeline({
    layout,
    compute: { module: device.createShaderModule({ code }) },
  });
  return floatsAfter(3, (encoder, readback) => {
    const group = recordGroup(encoder);
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(
      0,
      device.createBindGroup({ layout: own, entries: [{ binding: 0, resource: { buffer } }] }),
    );
    pass.setBindGroup(1, group);
    pass.dispatchWorkgroups(1);
    pass.end();
    encoder.copyBufferToBuffer(buffer, 0, readback, 0, 12);
  });
}

const own = await welkin.SkyCanvas.create(canvas, { device });
const sky = new welkin.GpuSky(device);

globalThis.steps = {
  async drawUntilFinal(view) {
    while (!(await own.draw(view))) await new Promise(requestAnimationFrame);
  },

  async snippets() {
    const context = new OffscreenCanvas(SIDE, SIDE).getContext("webgpu");
    context.configure({ device, format: "rgba8unorm" });
    const world_from_view = new DOMMatrix().toFloat64Array();
    const drawOpaque = (encoder) => drawWall(encoder, 100, [0, 0, 0, 1]);
    Object.assign(globalThis, {
      canvas,
      context,
      device,
      scene,
      color,
      depth,
      hazy,
      world_from_view,
      drawOpaque,
      ownWgsl: "",
      ...camera,
    });
    for (const load of Object.values(import.meta.glob("./snippet-*.ts"))) await load();
  },

  light: () => sky.light(scene),

  /** The middle pixel, for a wall of 1,000 cd/m² at each distance. */
  async haze(distances_m) {
    const view = new welkin.GpuView(sky);
    const pixels = [];
    for (const distance_m of distances_m) {
      const pixel = await floatsAfter(3 + 1, (encoder, buffer) => {
        drawWall(encoder, distance_m, [1000, 0, 0, 1]);
        view.record(encoder, scene, { output: hazy, color, depth, camera });
        encoder.copyTextureToBuffer({ texture: hazy, origin: [SIDE / 2, SIDE / 2 - 1] }, { buffer }, [1]);
      });
      pixels.push(pixel);
    }
    view.destroy();
    return pixels;
  },

  sunlight(isOrthographic) {
    const materials = new welkin.GpuMaterials(sky);
    const flat = { clip_from_view: [0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.001, 0, 0, 0, 0, 1] };
    return evaluate(
      "welkin_sun_illuminance(vec3f(0))",
      welkin.GpuMaterials.wgsl(1),
      materials.layout,
      (encoder) => materials.record(encoder, scene, isOrthographic ? flat : camera),
    );
  },

  /** What a probe's Lambert cube shows for a level surface. */
  async level(pre_exposure) {
    const probe = new welkin.GpuProbe(sky, { side: 16, levels: 2 });
    const entries = [{ texture: { viewDimension: "cube" } }, { sampler: {} }];
    const layout = device.createBindGroupLayout({
      entries: entries.map((entry, binding) => ({ ...entry, binding, visibility: GPUShaderStage.COMPUTE })),
    });
    const resources = [
      probe.lambert.createView({ dimension: "cube" }),
      device.createSampler({ magFilter: "linear" }),
    ];
    const declarations =
      "@group(1) @binding(0) var cube: texture_cube<f32>; @group(1) @binding(1) var blend: sampler;";
    return evaluate(
      "textureSampleLevel(cube, blend, vec3f(0, 1, 0), 0).rgb",
      declarations,
      layout,
      (encoder) => {
        probe.record(encoder, scene, {}, pre_exposure);
        return device.createBindGroup({
          layout,
          entries: resources.map((resource, binding) => ({ binding, resource })),
        });
      },
    );
  },

  /** Looks down on a planet of one colour. */
  async ownPicture(rgba) {
    const day_picture = new ImageData(new Uint8ClampedArray(Array(8).fill(rgba).flat()), 4, 2);
    await own.draw({ ...scene, surface: { day_picture }, camera: { elevation_deg: -90 } }, { cut: true });
  },

  mistakes() {
    const view = new welkin.GpuView(sky);
    const encoder = device.createCommandEncoder();
    const messages = [
      { output: depth },
      { output: hazy.createView() },
      { output: hazy, color: hazy, depth, camera },
      { output: hazy, color, depth: texture("depth32float", RENDER_ATTACHMENT, { sampleCount: 4 }), camera },
      { output: hazy, camera: { clip_from_view: [1] } },
      { output: hazy, pre_exposure: 0 },
      { output: hazy, channel: "sky-table" },
    ].map((target) => {
      try {
        return view.record(encoder, scene, target);
      } catch (error) {
        return error instanceof welkin.InputError && error.message;
      }
    });
    device.queue.submit([encoder.finish()]);
    return messages;
  },
};
