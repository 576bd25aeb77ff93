#ifndef SHADOWS_GLSL
#define SHADOWS_GLSL

// Filters the shadow maps.

uniform sampler2D shadow_atlas;

const vec4 TEXEL_MIDDLES = vec4(0.5, 1.5, 2.5, 3.5);

// Which of 4x4 texels from `corner` let the light through to a plane: a column for each row of the map.
// `plane` is a place in the map and its depth. `tilt` is how much nearer the light it gets across and down.
mat4 open_texels(vec2 corner, vec3 plane, vec2 tilt) {
    vec2 to_uv = 1.0 / vec2(textureSize(shadow_atlas, 0));
    #define GATHER(x, y) textureGather(shadow_atlas, (corner + vec2(x, y)) * to_uv)
    vec4 a = GATHER(1, 1), b = GATHER(3, 1), c = GATHER(1, 3), d = GATHER(3, 3);
    mat4 depths = mat4(a.wz, b.wz, a.xy, b.xy, c.wz, d.wz, c.xy, d.xy);
    vec4 across = (corner.x - plane.x + TEXEL_MIDDLES) * tilt.x, down = (corner.y - plane.y + TEXEL_MIDDLES) * tilt.y;
    for (int row = 0; row < 4; row++) depths[row] = step(depths[row], plane.z + max(across + down[row], 0.0));
    return depths;
}

// The weights of four texels from `offset` in a bell 8 texels wide, and how they change as its middle moves.
mat2x4 bell(float offset) {
    vec4 x = (offset + TEXEL_MIDDLES) * 0.25, rest = 1.0 - x * x;
    return mat2x4(rest * rest * rest, 1.5 * x * rest * rest) * (35.0 / 128.0);
}

// The share of the texels round a place that are open, and how that changes across and down the map.
//
// A wide bell has level lines that smooth over the texels' steps, which a grazing light would stretch into teeth.
// Only a place near an edge pays for it: the first round looks at the middle texels alone.
vec3 openness(vec3 plane, vec2 tilt, bool soft) {
    vec2 middle = round(plane.xy);
    vec3 sum = vec3(0.0);
    bool going = true;
    for (int quarter = -1; going; quarter++) {
        vec2 corner = middle - (quarter < 0 ? vec2(2.0) : 4.0 * vec2(quarter & 1, quarter >> 1));
        mat4 open = open_texels(corner, plane, tilt);
        mat2 sums = transpose(bell(corner.x - plane.x)) * (open * bell(corner.y - plane.y));
        float count = dot(open * vec4(1.0), vec4(1.0));
        going = quarter < 0 ? soft || (count > 0.0 && count < 16.0) : quarter < 3;
        sum += quarter < 0 ? vec3(going ? 0.0 : count / 16.0, 0.0, 0.0) : vec3(sums[0], sums[1].x);
    }
    return sum;
}

#endif
