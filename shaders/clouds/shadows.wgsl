// Reads the map of the clouds' shadows, which lies across the key light and is finest in its middle.
#import clouds/means

@bind var<uniform> cloud_shadows: CloudShadows;
@bind var cloud_shadow_texture: texture_2d<f32>;

// From -1 to 1 across the map.
fn shadow_place(point: vec3f) -> vec2f {
  let offset = point - cloud_shadows.centre.xyz;
  let across = vec2f(dot(offset, cloud_shadows.across[0].xyz) * cloud_shadows.across[0].w,
                     dot(offset, cloud_shadows.across[1].xyz) * cloud_shadows.across[1].w);
  return sign(across) * log(abs(across) + sqrt(across * across + 1)) / kShadowReach;
}

// Two levels beyond which clouds cast shadows, and the second's weight.
struct Beyond {
  levels_km: vec2f,
  second: f32,
}

fn beyond_level(level_km: f32) -> Beyond {
  return Beyond(vec2f(level_km), 0);
}

// The share of the key light's beam that passes those clouds on its way to a point. `mean` stands in off the map.
fn beam_past(point: vec3f, beyond: Beyond, mean: f32) -> f32 {
  let place = shadow_place(point);
  let ahead = dot(point - cloud_shadows.centre.xyz, cloud_shadows.light.xyz) / cloud_shadows.light.w;
  let known = cloud_shadows.known * saturate(3 - 5 * ahead) * saturate(8 * (1 - max(abs(place.x), abs(place.y))));
  let texel = textureSampleLevel(cloud_shadow_texture, bilinear, 0.5 + 0.5 * place, 0);
  let stop = texel.yz / max(texel.x, 1e-4);
  let behind = smoothstep(vec2f(-1), vec2f(1), (stop.x - beyond.levels_km) / (1.5 * stop.y + 0.05));
  return mix(mean, 1 - texel.x * mix(behind.x, behind.y, beyond.second), known);
}

fn level_of(point: vec3f) -> f32 {
  let radius_km = cloud_shadows.means.radius_km;
  let height_km = cloud_height(radius_km, point);
  return select(height_km, -height_km, dot(point + vec3f(0, radius_km, 0), cloud_shadows.light.xyz) < 0);
}
