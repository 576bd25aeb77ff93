#ifndef MAPS_GLSL
#define MAPS_GLSL

// What the rig paints on a material: its regions, and its maps.

#include "inputs/images.glsl"
#include "inputs/material.glsl"
#include "lib/color.glsl"
#include "lib/math.glsl"

// `Shot::MAX_REGIONS` in src/shot.rs.
const int MAX_REGIONS = 32;

// Each region's mask, then for each triangle a bit for each region that its island can be in.
uniform utextureBuffer region_words;

// The rig's images are laid out as the base colour is.
vec2 painted_uv(vec4 uvs) {
    return has_texture(BASE) ? mapped(BASE, uvs) : uvs.xy;
}

vec4 map_value(uint slot, vec4 uvs) {
    vec2 uv = painted_uv(uvs);
    return image_value(material.painted.images[slot - HAIR_SHIFT_MAP], uv, mat2(dFdx(uv), dFdy(uv)));
}

// Paint of any colour on black, or on nothing.
float coverage(vec4 value) {
    return brightest(value.rgb) * value.a;
}

// -1 for black and 1 for white. A grey of 128 is exactly 0, and so is a clear texel.
float signed_value(vec4 value) {
    return max((255.0 * value.g - 128.0) / 127.0, -1.0) * value.a;
}

// Negative where the fragment is another draw's: outside this one's region, or inside a later region.
float region_margin(vec4 uvs) {
    vec2 uv = painted_uv(uvs);
    // A hard mask is blurred over two pixels, so that its slope says where its border is.
    mat2 slope = 2.0 * mat2(dFdx(uv), dFdy(uv));
    int own = material.painted.region, triangle = material.painted.first_triangle + gl_PrimitiveID;
    uint bits = material.painted.regions & texelFetch(region_words, MAX_REGIONS + triangle).r;
    float margin = own < 0 || (bits >> own & 1u) != 0u ? 0.5 : -0.5;
    for (bits &= ~0u << max(own, 0); bits != 0u; bits &= bits - 1u) {
        int region = findLSB(bits);
        uint mask = texelFetch(region_words, region).r;
        float inside = mask == 0u ? 0.5 : coverage(image_value(mask, uv, slope)) - 0.5;
        margin = min(margin, region == own ? inside : -inside);
    }
    return margin;
}

// Red is for light from the face's left and green for its right. Blue gives way to `cosine`.
// Source: lilToon, lil_common_frag.hlsl, with the light's height left out.
float face_cosine(vec4 value, vec3 to_light, float cosine) {
    vec2 level = unit_or(to_light * mat2x3(material.painted.face_left, material.painted.face_forward), vec2(0.0));
    return mix(cosine, level.y + (level.x < 0.0 ? value.g : value.r) - 0.5, value.a * (1.0 - value.b));
}

// Turns a normal to or from the key light until their cosine is what the maps ask for. As a normal, the result
// reaches every shading model, and its edges are anti-aliased like any other shade's.
vec3 painted_normal(vec3 normal, vec3 position, vec4 uvs) {
    vec4 key = material.painted.key_light;
    vec3 to_light = unit_or(key.xyz - position * key.w, normal);
    float cosine = dot(normal, to_light), wanted = cosine;
    if (has_texture(FACE_MAP)) wanted = face_cosine(map_value(FACE_MAP, uvs), to_light, cosine);
    if (has_texture(BIAS_MAP)) wanted += 2.0 * signed_value(map_value(BIAS_MAP, uvs));
    wanted = clamp(wanted, -1.0, 1.0);
    vec3 across = cross(cross(to_light, normal), to_light);
    if (length(across) < 1e-4) across = cross(to_light, abs(to_light.x) < 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0));
    return wanted * to_light + sqrt(1.0 - wanted * wanted) * normalize(across);
}

#endif
