#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL

// The lights and their shadows, gathered into one value for a ramp to read.

#include "inputs/shadows.glsl"
#include "inputs/surface.glsl"

layout(constant_id = 7) const uint LIGHT_COUNT = 1;
// The first so many lights cast shadows.
layout(constant_id = 8) const uint SHADOW_COUNT = 0;
// Whether any light has a position, or shines on only some objects.
layout(constant_id = 28) const bool LOCAL_LIGHTS = false;

const uint MAX_LIGHTS = 32, MAX_SHADOW_MAPS = 96;

struct Lamp {
    // A position with W = 1, or the direction to a distant light with W = 0.
    vec4 place;
    vec3 color;
    float intensity;
    vec3 aim;
    // The cosines from the aim at which a spot starts to fade, and is gone.
    vec2 cone;
    float range;
    // One map, or six round a point: +X, -X, +Y, -Y, +Z and -Z of the world.
    uint first_map;
    uint maps;
};

struct ShadowMap {
    // To texels of the atlas, and depth, after division by W.
    mat4 from_view;
    // The texels that belong to this map: least X and Y, then greatest.
    vec4 cell;
    // The size of a texel in world units, where W is 1.
    float texel;
};

uniform LightsBlock {
    Lamp lamps[MAX_LIGHTS];
    ShadowMap shadow_maps[MAX_SHADOW_MAPS];
};

vec3 direction_to(Lamp lamp, vec3 position) {
    return LOCAL_LIGHTS ? unit_or(lamp.place.xyz - position * lamp.place.w, lamp.aim) : lamp.place.xyz;
}

// 0 at the light, 1 at the end of its range; 0 for a distant light.
float remoteness(Lamp lamp, vec3 position) {
    return LOCAL_LIGHTS ? lamp.place.w * saturate(distance(lamp.place.xyz, position) / lamp.range) : 0.0;
}

bool shines_on(uint light, uint draw) {
    return !LOCAL_LIGHTS || (draw_of(draw).lights >> light & 1u) != 0u;
}

// The cosine between the normal and the light, -1..1, lowered where the light is dim.
float facing(Lamp lamp, vec3 position, vec3 normal) {
    vec3 to_light = direction_to(lamp, position);
    float cosine = dot(normal, to_light);
    cosine = cosine > 0.0 ? min(cosine * lamp.intensity, 1.0) : cosine;
    if (!LOCAL_LIGHTS) return cosine;
    float far = remoteness(lamp, position);
    float strength = (1.0 - far * far * far * far) * smoothstep(lamp.cone.y, lamp.cone.x, -dot(to_light, lamp.aim));
    return mix(min(cosine, -0.25), cosine, strength);
}

uint cube_face(vec3 v) {
    vec3 size = abs(v);
    return size.x >= max(size.y, size.z) ? uint(v.x < 0.0) : size.y >= size.z ? 2u + uint(v.y < 0.0) : 4u + uint(v.z < 0.0);
}

// How much of a light reaches a point, with an edge a pixel wide, or softer.
// `slope` is how the point moves to the next pixel across and down, and `lift` how many pixels above it to look from.
float visibility(uint light, vec3 position, mat2x3 slope, vec3 normal, float lift, float softness) {
    Lamp lamp = lamps[light];
    uint index = LOCAL_LIGHTS ? lamp.first_map : light;
    if (LOCAL_LIGHTS && lamp.maps > 1u) index += cube_face(mat3(frame.world_from_view) * (position - lamp.place.xyz));
    ShadowMap map = shadow_maps[index];
    float pixel = pixel_size(-position.z), texel = map.texel;
    if (LOCAL_LIGHTS) texel *= abs((map.from_view * vec4(position, 1.0)).w);
    // Near the terminator a surface grazes its own shadow. There the ramp is to decide, so look from further along the ray.
    vec3 to_light = direction_to(lamp, position);
    float cosine = dot(normal, to_light), grazing = cosine > -0.8 ? max(1.0 - 5.0 * cosine, 0.0) : 0.0;
    float along = min(50.0 * texel * grazing * grazing * grazing, lamp.place.w > 0.0 ? 0.5 * distance(lamp.place.xyz, position) : 1e30);
    // The back of a sheet must be well behind its front for all the texels round it.
    float clearance = (0.8 + 3.0 * max(-cosine, 0.0)) * texel + lift * pixel;
    vec4 p = map.from_view * vec4(position + normal * clearance + to_light * along, 1.0);

    // How the place in the map and its depth change with the position.
    mat4x3 rows = mat4x3(transpose(map.from_view));
    mat3 change = mat3(rows);
    if (LOCAL_LIGHTS) {
        // What is behind the light reads the map's empty corner.
        if (p.w < 1e-8) p = vec4(0.0, 0.0, 1.0, 1.0);
        p.xyz /= p.w;
        change = (change - outerProduct(rows[3], p.xyz)) / p.w;
    }
    change *= texel;
    // Texels are tested against the surface's own plane, as far as that faces the light.
    vec3 upright = normal + to_light * max(0.15 - cosine, 0.0);
    vec3 mapped = upright * mat3(cross(change[1], change[2]), cross(change[2], change[0]), cross(change[0], change[1]));
    vec3 plane = vec3(clamp(p.xy, map.cell.xy, map.cell.zw), max(p.z, 0.0));
    vec3 open = openness(plane, -mapped.xy / mapped.z * saturate(1.0 + 5.0 * cosine), softness > 0.0);
    float width = length(mat2x3(change) * open.yz * slope) / texel;
    return soft_step(open.x - 0.5, max(min(1.2 * width, 0.6), softness));
}

// All the lights, as if they were the one that faces a point best. So more lights never add bands.
struct Lighting {
    vec3 to_light;
    vec3 color;
    // `facing` of that light, and of the best that is left where it is shadowed.
    vec2 facing;
    // How much the first changes across a pixel.
    float width;
    // 0 in its cast shadow, else 1.
    float reach;
};

// `tint` sums the lights' colours, and their weights.
void add_light(inout Lighting best, inout vec4 tint, Surface s, uint light, float reach) {
    Lamp lamp = lamps[light];
    float here = shines_on(light, s.draw) ? facing(lamp, s.position, s.shading_normal) : -1.0;
    if (LIGHT_COUNT == 1u || here > best.facing.x) {
        vec2 next = vec2(
            facing(lamp, s.position + s.position_slope[0], s.shading_normal + s.normal_slope[0]),
            facing(lamp, s.position + s.position_slope[1], s.shading_normal + s.normal_slope[1]));
        float runner_up = max(best.facing.y, mix(-1.0, best.facing.x, best.reach));
        float width = here > -1.0 ? length(next - here) : 0.0;
        best = Lighting(direction_to(lamp, s.position), lamp.color, vec2(here, runner_up), width, reach);
    } else {
        best.facing.y = max(best.facing.y, mix(-1.0, here, reach));
    }
    tint += vec4(lamp.color, 1.0) * max(here + 0.1, 0.0) * reach;
}

Lighting gather_lights(Surface s, Shadow shadow) {
    Lighting best = Lighting(vec3(0.0, 0.0, 1.0), vec3(1.0), vec2(-1.0), 0.0, 0.0);
    vec4 tint = vec4(1e-4);
    // Two loops, as a CPU would look up a shadow for every light of one.
    for (uint i = 0; i < SHADOW_COUNT; i++) {
        float seen = visibility(i, s.position, s.position_slope, s.normal, s.lift, shadow.softness);
        add_light(best, tint, s, i, 1.0 - shadow.receive * (1.0 - seen));
    }
    for (uint i = SHADOW_COUNT; i < LIGHT_COUNT; i++) add_light(best, tint, s, i, 1.0);
    if (LIGHT_COUNT > 1u) best.color = tint.rgb / tint.a;
    return best;
}

// A function of `facing`, with cast shadows laid in. Blending after the function keeps their edges clean.
#define SHADOWED(light, function) mix(function(light.facing.y), function(light.facing.x), light.reach)

// For smooth shading: `facing`, with a cast shadow taken to be just past the terminator.
float smooth_facing(Lighting light) {
    return mix(max(light.facing.y, min(light.facing.x, -0.1)), light.facing.x, light.reach);
}

#endif
