#version 460

#include "inputs/fragment.glsl"

layout(constant_id = 11) const bool CUTOUT = false;

layout(location = 0) out uvec4 out_gbuffer;
layout(location = 1) out uvec4 out_extras;

void main() {
    float alpha;
    Surface s = fragment_surface(alpha);
    if (CUTOUT) {
        vec2 slope = vec2(dFdx(alpha), dFdy(alpha));
        if (alpha < material.cutoff) discard;
        if (length(slope) > 1e-4) s.cutout = vec2(0.5 + atan(slope.y, slope.x) / TAU, (alpha - material.cutoff) / length(slope));
    }
    out_gbuffer = pack_surface(s);
    if (EXTRAS) out_extras = pack_extras(s);
}
