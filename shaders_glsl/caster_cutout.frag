#version 460

#include "inputs/maps.glsl"

layout(location = 0) in vec4 in_uvs;
layout(location = 1) in vec4 in_color;

layout(location = 0) out vec4 out_mask;

void main() {
    vec4 uvs = moved(in_uvs);
    float margin = base_color(uvs, in_color).a - material.cutoff;
    if (has_texture(REGIONS)) margin = min(margin, region_margin(uvs));
    if (margin < 0.0) discard;
    out_mask = vec4(1.0);
}
