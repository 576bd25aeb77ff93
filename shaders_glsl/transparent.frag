#version 460

// Paints the see-through texels of blended materials. Their opaque texels are in the G-buffer.

#include "inputs/fields.glsl"
#include "inputs/fragment.glsl"
#include "paint/paint.glsl"

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_nearest;

void main() {
    float alpha;
    Surface s = fragment_surface(alpha);
    s.shading_normal = blob_normal(s);
    s.normal_slope = mat2x3(dFdx(s.shading_normal), dFdy(s.shading_normal));
    if (has_texture(REGIONS) && region_margin(moved(in_uvs)) < 0.0) discard;
    if (alpha < 0.5 / 255.0 || alpha >= material.cutoff) discard;
    out_color = vec4(paint(s), 1.0) * alpha;
    out_nearest = vec4(gl_FragCoord.z);
}
