#version 460

// A ground that shows nothing but the shadows on it, in the transparent layer.

#include "inputs/lights.glsl"

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_nearest;

void main() {
    vec3 position = view_position(gl_FragCoord.xy, view_depth(gl_FragCoord.z));
    mat2x3 slope = mat2x3(dFdx(position), dFdy(position));
    float shadow = 0.0;
    for (uint i = 0; i < SHADOW_COUNT; i++) {
        float hidden = 1.0 - visibility(i, position, slope, world_up(), 0.0, 0.0);
        shadow = max(shadow, hidden * saturate(20.0 * facing(lamps[i], position, world_up())));
    }
    if (shadow < 1.0 / 255.0) discard;
    out_color = premultiply(settings.ground.shadow) * shadow;
    out_nearest = vec4(gl_FragCoord.z);
}
