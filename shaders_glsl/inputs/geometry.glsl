// The body of the G-buffer's fragment shaders. There is one for each number of `TARGETS`, as each output needs one.

#include "inputs/fragment.glsl"

layout(constant_id = 11) const bool CUTOUT = false;

// Where the triangles being drawn start in their part.
layout(push_constant) uniform RunBlock { uint run_triangle; };

layout(location = 0) out uvec4 out_targets[TARGETS];

void main() {
    float alpha;
    Surface s = fragment_surface(alpha);
    s.triangle += run_triangle;
    if (CUTOUT || has_texture(REGIONS)) {
        float margin = CUTOUT ? alpha - (GLASS ? 0.5 * material.base.a : material.cutoff) : 1.0;
        if (has_texture(REGIONS)) margin = min(margin, region_margin(moved(in_uvs)));
        vec2 slope = vec2(dFdx(margin), dFdy(margin));
        if (margin < 0.0) discard;
        if (length(slope) > 1e-4) s.cutout = vec2(0.5 + atan(slope.y, slope.x) / TAU, margin / length(slope));
    }
    if (DETAILS) out_targets[TARGETS - 1] = pack_details(s);
    if (EXTRAS) out_targets[min(1, TARGETS - 1)] = pack_extras(s);
    out_targets[0] = pack_surface(s);
}
