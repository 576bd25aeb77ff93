#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL

// The lights and their shadows, gathered into one value for a ramp to read.

#include "inputs/surface.glsl"

layout(constant_id = 7) const uint LIGHT_COUNT = 1;
// The first so many lights cast shadows.
layout(constant_id = 8) const uint SHADOW_COUNT = 0;

const uint MAX_LIGHTS = 32;

struct Lamp {
    // To texels of the shadow atlas, and depth.
    mat4 shadow_from_view;
    // The texels that belong to this light: least X and Y, then greatest.
    vec4 shadow_cell;
    vec3 to_light;
    float shadow_texel;
    vec3 color;
    float intensity;
};

uniform LampsBlock { Lamp lamps[MAX_LIGHTS]; };
uniform sampler2D shadow_atlas;

// How much of a light reaches the surface, with an edge about a pixel wide.
float visibility(Lamp lamp, Surface s, float softness) {
    float pixel = pixel_size(-s.position.z);
    vec3 lifted = s.position + s.normal * (1.5 * lamp.shadow_texel + s.lift * pixel);
    vec3 p = (lamp.shadow_from_view * vec4(lifted, 1.0)).xyz;
    p.xy = clamp(p.xy, lamp.shadow_cell.xy, lamp.shadow_cell.zw);

    // A cubic B-spline over 4x4 texels has smooth level lines, so its middle one makes a clean edge.
    vec2 corner = floor(p.xy - 0.5), t = p.xy - 0.5 - corner, u = 1.0 - t;
    vec2 w0 = u * u * u / 6.0, w3 = t * t * t / 6.0;
    vec2 w1 = 2.0 / 3.0 - t * t + 3.0 * w3, w2 = 1.0 - w0 - w1 - w3;
    vec4 wx = vec4(w0.x, w1.x, w2.x, w3.x), wy = vec4(w0.y, w1.y, w2.y, w3.y);
    vec2 texel = 1.0 / vec2(textureSize(shadow_atlas, 0));
    float open = 0.0;
    #define QUAD(dx, dy, x, y) open += dot( \
        step(textureGather(shadow_atlas, (corner + vec2(dx, dy)) * texel), vec4(p.z)), x.xyyx * y.yyxx)
    QUAD(0, 0, wx.xy, wy.xy);
    QUAD(2, 0, wx.zw, wy.xy);
    QUAD(0, 2, wx.xy, wy.zw);
    QUAD(2, 2, wx.zw, wy.zw);

    float foreshortening = max(abs(dot(s.normal, lamp.to_light)), 0.35);
    return soft_step(open - 0.5, clamp(0.8 * foreshortening * pixel / lamp.shadow_texel, softness, 1.0));
}

// All the lights, as if they were the one that shines strongest on a point.
struct Lighting {
    vec3 to_light;
    vec3 color;
    // The cosine between the normal and the light, -1..1, lowered for a dim light.
    float facing;
    // How much `facing` changes across a pixel.
    float width;
    // 0 in cast shadow, else 1.
    float reach;
};

Lighting gather_lights(Surface s, Shadow shadow) {
    Lighting best = Lighting(vec3(0.0, 0.0, 1.0), vec3(1.0), -1.0, 0.0, 0.0);
    float best_score = -3.0;
    vec4 tint = vec4(1e-4);
    for (uint i = 0; i < LIGHT_COUNT; i++) {
        Lamp lamp = lamps[i];
        float cosine = dot(s.normal, lamp.to_light);
        float facing = cosine > 0.0 ? min(cosine * lamp.intensity, 1.0) : cosine;
        float reach = 1.0;
        if (SHADOW_COUNT > 0u && i < SHADOW_COUNT) reach -= shadow.receive * (1.0 - visibility(lamp, s, shadow.softness));
        float score = facing > 0.0 ? facing * reach : facing;
        if (LIGHT_COUNT == 1u || score > best_score) {
            best_score = score;
            best = Lighting(lamp.to_light, lamp.color, facing, lamp.intensity * length(lamp.to_light * s.normal_slope), reach);
        }
        tint += vec4(lamp.color, 1.0) * max(score + 0.1, 0.0);
    }
    if (LIGHT_COUNT > 1u) best.color = tint.rgb / tint.a;
    return best;
}

#endif
