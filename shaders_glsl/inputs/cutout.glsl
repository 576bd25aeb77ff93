#ifndef CUTOUT_GLSL
#define CUTOUT_GLSL

// For fragment shaders that follow `caster_cutout.vert`.

#include "inputs/maps.glsl"

layout(location = 0) in vec4 in_uvs;
layout(location = 1) in vec4 in_color;

void cut_out() {
    vec4 uvs = moved(in_uvs);
    float margin = base_color(uvs, in_color).a - material.cutoff;
    if (has_texture(REGIONS)) margin = min(margin, region_margin(uvs));
    if (margin < 0.0) discard;
}

#endif
