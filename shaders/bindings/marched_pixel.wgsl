// A marched pixel and its channels. The twin of the second half of MarchedPixels in src/cpu/march_kernels.cpp.
#import bindings/heavens
#import bindings/host
#import bindings/look
#pictured #import bindings/marched_ground

fn camera_ray_at(pixel: vec2f) -> vec3f {
  return camera_ray(view.composite.lens, plane_point(view.composite.lens, pixel));
}

// From an orthographic camera's middle to a pixel, in the air's frame.
fn offset_km(pixel: vec2f) -> vec3f {
  return to_air(view.composite.lens, vec3f(plane_point(view.composite.lens, pixel) * 1e-3, 0));
}

fn pixel_ray(pixel: vec2f) -> MarchRay {
  let lens = view.composite.lens;
  if lens.projection == kOrthographic { return parallel_ray(air.globe, lens, view.sun, offset_km(pixel)); }
  return central_ray(air.globe, lens, view.sun, normalize(to_air(lens, camera_ray_at(pixel))));
}

fn look_at(spot: Spot) -> Look {
  let pixel = pixel_of(spot);
  let ray = pixel_ray(pixel);
  let depth = depth_at(spot);
  let lens = view.composite.lens;
  let along = to_air(lens, camera_ray_at(pixel));
  let course = course_of(lens, select(vec3f(0), offset_km(pixel), lens.projection == kOrthographic), normalize(along));
  if depth == view.composite.depth.sky { return look_along(ray, course); }
  return look_to_surface(ray, course, decode_depth_km(view.composite.depth, depth) * length(along));
}

fn seen_at(pixel: vec2f, measure: f32) -> vec3f {
  let ray = pixel_ray(pixel);
  if ray.to_ground { return vec3f(0); }
  let depth = depth_to_space(ray.start.rho2, ray.start.z);
  return seen_through(depth.scaled + depth.peak);
}

fn heavens_light(pixel: vec2f, ray: MarchRay) -> vec3f {
  let direction = normalize(to_air(view.composite.lens, camera_ray_at(pixel)));
  return behind_the_air(pixel, direction, select(1.0, -1.0, ray.to_ground), vec3f(0));
}

fn geometry_of(pixel: vec2f, look: Look) -> vec3f {
  let lens = view.composite.lens;
  if march.show == kShowSunDirection { return march.sun_in_local.xyz; }
  let in_camera = normalize(camera_ray_at(pixel));
  if march.show == kShowViewSunAngle { return vec3f(degrees_between(in_camera, march.sun_in_camera.xyz)); }
  let in_air = to_air(lens, in_camera);
  if march.show == kShowDepth { return vec3f(select(1000 * look.distance_km / length(in_air), 0, look.end == kEndsInSpace)); }
  if look.end != kEndsOnGround { return vec3f(0); }
#pictured   let material = material_at(marched_landing(offset_km(pixel), normalize(in_air)), surface_view.sun.xyz);
#pictured   if march.show == kShowAlbedo { return material.albedo; }
#pictured   if surface_view.slopes.width > 0 { return local_normal(march, material.normal); }
  if march.show == kShowAlbedo { return sunlight_share(air.ground_albedo) * view.sun.ground; }
  var eye_km = vec3f(0, lens.eye_y_km, 0);
  if lens.projection == kOrthographic { eye_km += offset_km(pixel) + vec3f(lens.axis_offset.x, 0, lens.axis_offset.y); }
  return local_normal(march, eye_km + normalize(in_air) * look.distance_km);
}

fn shade(pixel: vec2f, look: Look, veil: Veil, surface: vec3f) -> vec3f {
  if march.show == kShowPicture || march.show == kShowBackground {
    if look.end == kEndsOnSurface { return veil.light + surface * seen_through(veil.depth); }
    var light = veil.light + light_from_end(look, veil) + heavens_light(pixel, look.ray);
#pictured     light += pictured_ground(look, veil, offset_km(pixel), normalize(to_air(view.composite.lens, camera_ray_at(pixel))));
    return light;
  }
  if march.show == kShowTransmittance { return seen_through(veil.depth); }
  if march.show > kShowTransmittance { return veil.light; }
  return geometry_of(pixel, look);
}

// Within the output's range, and black outside a fisheye's circle.
fn marched_color(spot: Spot, look: Look, veil: Veil) -> vec4f {
  let pixel = pixel_of(spot);
  var surface = vec4f(0, 0, 0, 1);
  if look.end == kEndsOnSurface { surface = surface_at(spot); }
  let least = select(0.0, -1.0, march.show == kShowSunDirection || march.show == kShowNormal);
  let color = clamp(shade(pixel, look, veil, surface.rgb), vec3f(least), vec3f(view.composite.scale.w));
  let inside = in_picture(view.composite.lens, plane_point(view.composite.lens, pixel));
  return vec4f(select(vec3f(0), color, inside), surface.a);
}
