#version 460

// Unpacks one quantity from the G-buffer.

#include "inputs/fields.glsl"
#include "inputs/gbuffer.glsl"
#include "inputs/output.glsl"
#include "inputs/tiled.glsl"
#include "lib/noise.glsl"

// For each triangle of each mesh.
uniform utextureBuffer face_ids, island_ids;
// For each draw, how many IDs the objects before its own have taken.
readonly buffer FirstFacesBlock { uint first_faces[]; };

vec3 vector_value(vec3 view) {
    vec3 world = mat3(frame.world_from_view) * view;
    return DISPLAY ? 0.5 + 0.5 * world : world;
}

vec3 id_value(uint index) {
    return DISPLAY ? 0.15 + 0.85 * unpackUnorm4x8(scramble(index + 0x51ed27u)).rgb : vec3(index + 1u, 0.0, 0.0);
}

vec3 field_value(vec3 field) {
    return DISPLAY ? vec3(0.5 + 0.5 * field.xy, 0.5 + 0.5 * cos(0.25 * field.z / frame.scale)) : field;
}

vec3 value(Surface s) {
    int triangle = draw_of(s.draw).first_triangle + int(s.triangle);
    switch (AOV) {
    case ALBEDO: return DISPLAY ? srgb_from_linear(s.base) : s.base;
    case NORMAL: return vector_value(s.normal);
    case SHADING_NORMAL: return vector_value(blob_normal(s));
    case SILHOUETTE_FIELD: return field_value(silhouette_field(s));
    case TANGENT: return vector_value(s.tangent.xyz);
    case BITANGENT: return vector_value(bitangent(s));
    case DEPTH: return DISPLAY ? vec3((frame.far + s.position.z) / (frame.far - frame.near)) : vec3(-s.position.z, 0.0, 0.0);
    case FACE_ID: return id_value(first_faces[s.draw] + texelFetch(face_ids, triangle).r);
    case ISLAND_ID: return id_value(texelFetch(island_ids, triangle).r - 1u);
    case OBJECT_ID: return id_value(draw_of(s.draw).object);
    default: return id_value(draw_of(s.draw).material);
    }
}

void main() {
    ivec2 pixel;
    Surface s;
    if (tile_pixel(pixel) && load_surface(pixel, s)) store(pixel, vec4(value(s), DISPLAY));
}
