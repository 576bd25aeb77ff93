#ifndef SURFACE_GLSL
#define SURFACE_GLSL

// A point on a surface, and how the G-buffer holds it.
//
//   gbuffer.x   base colour, sRGB (24 bits); lift (8)        extras.x   shade colour, sRGB (24); shift (8)
//   gbuffer.y   normal (32)                                  extras.y   emission, red and green (16 each)
//   gbuffer.z   triangle, which gives the face ID (32)       extras.z   emission, blue; occlusion (16 each)
//   gbuffer.w   draw, which gives the object and             extras.w   cut-out edge (16); line mask, detail (8 each)
//               material IDs (20); tangent and
//               the bitangent's sign (12)                    details     rest position (96); shading normal (32)

#include "inputs/frame.glsl"
#include "lib/color.glsl"
#include "lib/packing.glsl"

// Whether it is glass that is being drawn into the G-buffer, to find its edges.
layout(constant_id = 35) const bool GLASS = false;
// Whether the optional targets are present.
layout(constant_id = 1) const bool EXTRAS = false;
layout(constant_id = 18) const bool DETAILS = false;

// How far from a pixel the edge of a cut-out can be recorded.
const float CUTOUT_RANGE = 2.0;
const float MAX_LIFT = 256.0;

struct Surface {
    uint draw;
    uint triangle;
    vec2 pixel;
    vec3 position;
    vec3 base;
    // The same as display values, where it comes from the G-buffer.
    vec3 shown_base;
    vec3 normal;
    // W is the sign of the bitangent.
    vec4 tangent;
    // The normal that the lights see.
    vec3 shading_normal;
    vec3 rest;
    // How the position, the shading normal and the rest position change to the next pixel across and down.
    mat2x3 position_slope;
    mat2x3 normal_slope;
    mat2x3 rest_slope;
    // How many pixels the smooth surface that the normals describe lies above the flat triangle.
    float lift;
    vec3 shade;
    float shift;
    vec3 emission;
    float occlusion;
    float line_mask;
    // How much of the pixel is a painted detail, to be inked.
    float detail;
    // The angle on the picture at which the edge of a cut-out lies, in turns, and its distance in pixels.
    vec2 cutout;
};

vec3 bitangent(Surface s) {
    return cross(s.normal, s.tangent.xyz) * s.tangent.w;
}

uvec4 pack_surface(Surface s) {
    uint base = pack_color(s.base, sqrt(max(s.lift, 0.0) / MAX_LIFT));
    return uvec4(base, pack_unit(s.normal), s.triangle, s.draw << 12 | pack_tangent(s.tangent, s.normal));
}

uvec4 pack_extras(Surface s) {
    uint marks = packUnorm4x8(vec4(s.cutout.x, s.cutout.y / CUTOUT_RANGE, s.line_mask, s.detail));
    uint shade = pack_color(s.shade, (128.0 + 63.0 * s.shift) / 255.0);
    return uvec4(shade, pack_halves(vec4(s.emission, s.occlusion)), marks);
}

uvec4 pack_details(Surface s) {
    return uvec4(floatBitsToUint(s.rest), pack_unit(s.shading_normal));
}

Surface unpack_surface(vec2 pixel, float depth, uvec4 bits, uvec4 extras, uvec4 details) {
    Surface s;
    vec4 base = unpack_color(bits.x);
    s.draw = bits.w >> 12;
    s.triangle = bits.z;
    s.pixel = pixel;
    s.position = view_position(pixel, depth);
    s.base = base.rgb;
    s.shown_base = unpackUnorm4x8(bits.x).rgb;
    s.normal = unpack_unit(bits.y);
    s.tangent = unpack_tangent(bits.w, s.normal);
    s.shading_normal = DETAILS ? unpack_unit(details.w) : s.normal;
    s.rest = uintBitsToFloat(details.xyz);
    s.position_slope = s.normal_slope = s.rest_slope = mat2x3(0.0);
    s.lift = base.a * base.a * MAX_LIFT;

    vec4 shade = EXTRAS ? unpack_color(extras.x) : vec4(s.base, 128.0 / 255.0);
    vec4 glow = EXTRAS ? unpack_halves(extras.yz) : vec4(0.0, 0.0, 0.0, 1.0);
    vec4 marks = EXTRAS ? unpackUnorm4x8(extras.w) : vec4(0.0, 1.0, 1.0, 0.0);
    s.shade = shade.rgb;
    s.shift = (255.0 * shade.a - 128.0) / 63.0;
    s.emission = glow.rgb;
    s.occlusion = glow.a;
    s.cutout = marks.xy * vec2(1.0, CUTOUT_RANGE);
    s.line_mask = marks.z;
    s.detail = marks.w;
    return s;
}

#endif
