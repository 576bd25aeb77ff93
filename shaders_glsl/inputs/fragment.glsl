#ifndef FRAGMENT_GLSL
#define FRAGMENT_GLSL

// The surface at a fragment of `surface.vert`.

#include "inputs/maps.glsl"
#include "inputs/surface.glsl"
#include "lib/shading.glsl"

layout(constant_id = 5) const bool MTOON = false;
layout(constant_id = 6) const bool ANISOTROPIC = false;
layout(constant_id = 33) const bool INKED_DETAIL = false;
// `auto` here means that the part has a face.
layout(constant_id = 19) const uint NORMALS = Normals_mesh;

layout(location = 0) flat in uint in_draw;
// W is the dot product of the vertex's position and normal.
layout(location = 1) in vec4 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec4 in_uvs;
layout(location = 4) in vec4 in_color;
// W is how much the vertex belongs to the head.
layout(location = 5) in vec4 in_rest;
layout(location = 6) in vec3 in_blurred;

// Bends the shading normal towards the kind that the style asks for. Blobs come later, from the whole shape.
void choose_normal(inout Surface s, float side) {
    Shading shading = style_of(s.draw).shading;
    vec3 wanted = s.normal;
    float amount = shading.blend;
    if (NORMALS == Normals_blurred) wanted = side * unit_or(in_blurred, side * s.normal);
    if (NORMALS == Normals_faceted) wanted = unit_or(cross(s.position_slope[1], s.position_slope[0]), s.normal);
    if (NORMALS == Normals_sphere || NORMALS == Normals_auto) {
        vec4 sphere = draw_of(s.draw).sphere;
        wanted = unit_or(s.position - sphere.xyz, s.normal);
        if (NORMALS == Normals_auto) amount = max(shading.face, MTOON ? style_of(s.draw).mtoon.face : 0.0) * in_rest.w;
        // A face shaded as a ball should not catch the shadow of its own nose.
        s.lift += amount * 0.3 * sphere.w / pixel_size(-s.position.z);
    }
    s.shading_normal = unit_or(mix(s.normal, wanted, amount), wanted);
}

// Adds what MToon draws from textures, since later passes cannot read them.
void add_mtoon(inout Surface s, vec4 uvs) {
    s.shade = material.shade * SAMPLE(SHADE, shade_texture, uvs).rgb;
    s.shift = material.shift + material.shift_scale * SAMPLE(SHIFT, shift_texture, uvs).r;
    vec3 to_eye = towards_eye(s.position);
    vec3 rim = material.rim * pow(max(saturate(1.0 - dot(s.normal, to_eye) + material.rim_lift), 1e-6), material.rim_power);
    if (has_texture(MATCAP)) {
        rim += material.matcap * texture(matcap_texture, matcap_uv(s.normal, to_eye, world_up())).rgb;
    }
    s.emission += rim * SAMPLE(RIM, rim_texture, uvs).rgb;
}

// A mark is darker than the paint on both sides of it, across or down. A border between colours, or a seam, is not.
float painted_detail(vec2 uv, Detail style) {
    mat2 arms = mat2(dFdx(uv), dFdy(uv)) * 0.5 * style.size * frame.scale;
    float level = round(textureQueryLod(base_texture, uv).y + log2(0.25 * style.size * frame.scale));
    #define BESIDE(arm) luminance(textureLod(base_texture, uv + arm, level).rgb)
    float around = sqrt(max(min(BESIDE(arms[0]), BESIDE(-arms[0])), min(BESIDE(arms[1]), BESIDE(-arms[1]))));
    float darker = (around - sqrt(luminance(texture(base_texture, uv).rgb))) / (around + 0.25);
    return soft_step(darker - style.contrast, max(fwidth(darker), 0.5 * style.contrast));
}

Surface fragment_surface(out float alpha) {
    vec4 uvs = moved(in_uvs);
    vec4 base = base_color(uvs, in_color);
    alpha = base.a;

    Surface s;
    s.draw = in_draw;
    s.triangle = material.part_triangle + gl_PrimitiveID;
    s.pixel = gl_FragCoord.xy;
    s.position = view_position(s.pixel, view_depth(gl_FragCoord.z));
    s.base = s.shade = base.rgb;
    s.detail = INKED_DETAIL ? painted_detail(mapped(BASE, uvs), style_of(s.draw).detail) : 0.0;
    s.shift = has_texture(HAIR_SHIFT_MAP) ? 2.0 * signed_value(map_value(HAIR_SHIFT_MAP, uvs)) : 0.0;
    s.emission = material.emissive * SAMPLE(EMISSIVE, emissive_texture, uvs).rgb;
    s.occlusion = mix(1.0, SAMPLE(OCCLUSION, occlusion_texture, uvs).r, material.occlusion_strength);
    s.line_mask = SAMPLE(LINE_MASK, line_mask_texture, uvs).g;
    if (has_texture(LINE_MAP)) {
        vec4 mask = map_value(LINE_MAP, uvs);
        s.line_mask *= mix(1.0, mask.g, mask.a);
    }
    if (VERTEX_COLORS) s.line_mask *= 1.0 - dot(1.0 - in_color, material.line_mask_channel);

    // The weighted height of this point under its corners' tangent planes.
    // Source: Hanika, "Hacking the Shadow Terminator", 2021.
    float side = gl_FrontFacing ? 1.0 : -1.0;
    s.lift = side * (in_normal.w - dot(s.position, in_normal.xyz)) / pixel_size(-s.position.z);

    vec3 normal = unit_or(in_normal.xyz, vec3(0.0, 0.0, 1.0));
    vec3 tangent = in_tangent.xyz;
    if (has_texture(NORMAL) || ANISOTROPIC) {
        tangent = unit_or(tangent - normal * dot(tangent, normal), vec3(1.0, 0.0, 0.0));
        mat3 basis = mat3(tangent, cross(normal, tangent) * sign(in_tangent.w), normal);
        if (has_texture(NORMAL)) {
            vec3 bump = 2.0 * texture(normal_texture, mapped(NORMAL, uvs)).rgb - 1.0;
            normal = unit_or(basis * vec3(bump.xy * material.normal_scale, bump.z), normal);
        }
        if (ANISOTROPIC) {
            vec2 turn = has_texture(ANISOTROPY) ? 2.0 * SAMPLE(ANISOTROPY, anisotropy_texture, uvs).rg - 1.0 : vec2(1.0, 0.0);
            tangent = basis * vec3(mat2(material.anisotropy, perpendicular(material.anisotropy)) * turn, 0.0);
        }
    }
    s.normal = side * normal;
    s.tangent = vec4(unit_or(tangent - normal * dot(tangent, normal), vec3(1.0, 0.0, 0.0)), in_tangent.w * side < 0.0 ? -1.0 : 1.0);
    s.rest = in_rest.xyz;
    s.position_slope = mat2x3(dFdx(s.position), dFdy(s.position));
    s.rest_slope = mat2x3(dFdx(s.rest), dFdy(s.rest));
    s.shading_normal = s.normal;
    if (NORMALS != Normals_mesh && NORMALS != Normals_silhouette) choose_normal(s, side);
    if (has_texture(BIAS_MAP) || has_texture(FACE_MAP)) s.shading_normal = painted_normal(s.shading_normal, s.position, uvs);
    s.cutout = vec2(0.0, CUTOUT_RANGE);
    if (MTOON) add_mtoon(s, uvs);
    return s;
}

#endif
