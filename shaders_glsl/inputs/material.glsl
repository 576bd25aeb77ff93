#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

// A glTF material and its textures, for fragment shaders.

#include "inputs/frame.glsl"

const uint BASE = 0, NORMAL = 1, EMISSIVE = 2, OCCLUSION = 3, ANISOTROPY = 4, SHADE = 5, SHIFT = 6, MATCAP = 7,
    RIM = 8, LINE_MASK = 9, MOTION_MASK = 10, TEXTURE_SLOTS = 11;
// The rig adds these, which `inputs/maps.glsl` reads.
const uint REGIONS = 11, HAIR_SHIFT_MAP = 12, LINE_MAP = 13, BIAS_MAP = 14, FACE_MAP = 15;

// A bit for each slot that has a texture.
layout(constant_id = 2) const uint TEXTURES = 0;
layout(constant_id = 3) const bool MOVING_UVS = false;
// Whether any texture is transformed, or uses the second set of UVs.
layout(constant_id = 32) const bool MAPPED_UVS = false;
layout(constant_id = 4) const bool VERTEX_COLORS = false;
layout(constant_id = 36) const bool EVEN_ALPHA = false;

struct UvMap {
    mat3x2 transform;
    uint set;
};

struct Maps {
    // A bit for each region that the part has, and the one being drawn: -1 for what they leave.
    uint regions;
    int region;
    // Where the triangles being drawn start in the index buffer.
    int first_triangle;
    uint images[4];
    // As `Lamp.place`.
    vec4 key_light;
    vec3 face_left;
    vec3 face_forward;
};

uniform MaterialBlock {
    vec4 base;
    vec3 emissive;
    float cutoff;
    vec3 shade;
    float shift;
    vec3 matcap;
    float shift_scale;
    vec3 rim;
    float rim_power;
    float rim_lift;
    float normal_scale;
    float occlusion_strength;
    float uv_spin;
    vec2 uv_scroll;
    // Where the tangent is turned to, in terms of itself and the bitangent.
    vec2 anisotropy;
    // Picks the channel of the vertex colour that scales line widths; all zero for none.
    vec4 line_mask_channel;
    // Where the triangles being drawn start in their mesh.
    uint part_triangle;
    UvMap maps[TEXTURE_SLOTS];
    Maps painted;
} material;

uniform sampler2D base_texture, normal_texture, emissive_texture, occlusion_texture, anisotropy_texture;
uniform sampler2D shade_texture, shift_texture, matcap_texture, rim_texture, line_mask_texture, motion_mask_texture;

bool has_texture(uint slot) {
    return (TEXTURES >> slot & 1u) != 0u;
}

vec2 mapped(uint slot, vec4 uvs) {
    if (!MAPPED_UVS) return uvs.xy;
    return material.maps[slot].transform * vec3(material.maps[slot].set == 0u ? uvs.xy : uvs.zw, 1.0);
}

// White where the material has no such texture.
#define SAMPLE(slot, image, uvs) (has_texture(slot) ? texture(image, mapped(slot, uvs)) : vec4(1.0))

// Source: VRMC_materials_mtoon 1.0, "UV Animation".
vec4 moved(vec4 uvs) {
    if (!MOVING_UVS) return uvs;
    float seconds = frame.seconds * SAMPLE(MOTION_MASK, motion_mask_texture, uvs).b;
    float c = cos(material.uv_spin * seconds), s = sin(material.uv_spin * seconds);
    mat2 spin = mat2(c, -s, s, c);
    return vec4(spin * (uvs.xy - 0.5), spin * (uvs.zw - 0.5)) + 0.5 + material.uv_scroll.xyxy * seconds;
}

vec4 base_color(vec4 uvs, vec4 vertex_color) {
    bool tinted = VERTEX_COLORS && material.line_mask_channel == vec4(0.0);
    vec4 paint = SAMPLE(BASE, base_texture, uvs) * (tinted ? vertex_color : vec4(1.0));
    return material.base * vec4(paint.rgb, EVEN_ALPHA ? 1.0 : paint.a);
}

#endif
