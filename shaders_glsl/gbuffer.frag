#version 460

#include "inputs/fragment.glsl"

layout(constant_id = 11) const bool CUTOUT = false;

layout(location = 0) out uvec4 out_gbuffer;
// The optional targets that are present, in order.
layout(location = 1) out uvec4 out_second;
layout(location = 2) out uvec4 out_third;

void main() {
    float alpha;
    Surface s = fragment_surface(alpha);
    if (CUTOUT || has_texture(REGIONS)) {
        float margin = CUTOUT ? alpha - material.cutoff : 1.0;
        if (has_texture(REGIONS)) margin = min(margin, region_margin(moved(in_uvs)));
        vec2 slope = vec2(dFdx(margin), dFdy(margin));
        if (margin < 0.0) discard;
        if (length(slope) > 1e-4) s.cutout = vec2(0.5 + atan(slope.y, slope.x) / TAU, margin / length(slope));
    }
    out_gbuffer = pack_surface(s);
    if (EXTRAS || DETAILS) out_second = EXTRAS ? pack_extras(s) : pack_details(s);
    if (EXTRAS && DETAILS) out_third = pack_details(s);
}
