#version 460

// Paints the see-through texels of blended materials. Their opaque texels are in the G-buffer.

#include "inputs/fragment.glsl"
#include "inputs/paint.glsl"

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_nearest;

void main() {
    float alpha;
    Surface s = fragment_surface(alpha);
    if (alpha < 0.5 / 255.0 || alpha >= material.cutoff) discard;
    out_color = vec4(paint(s), 1.0) * alpha;
    out_nearest = vec4(gl_FragCoord.z);
}
