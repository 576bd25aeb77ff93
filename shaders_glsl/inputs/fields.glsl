#ifndef FIELDS_GLSL
#define FIELDS_GLSL

// Reading a group's own shape: its mask, its inflated height, and the distance to its silhouette.

#include "inputs/field_layout.glsl"
#include "inputs/surface.glsl"

layout(constant_id = 25) const bool BLOBS = false;

// The height's slope across and down, the height, and the distance, all in cells.
uniform sampler2D field_atlas;
uniform sampler2D mask_atlas;

vec2 field_uv(Field field, vec2 pixel) {
    vec2 cell = clamp((pixel + vec2(frame.origin) - field.corner) / field.cell_size, 0.5, float(field.side) - 0.5);
    return (vec2(field.place) + cell) / vec2(textureSize(field_atlas, 0));
}

Field field_of(uint draw) {
    return nth_field(max(draw_of(draw).field, 0));
}

// The direction of the silhouette on the picture, with Y up, and how many pixels away it is.
vec3 silhouette_field(Surface s) {
    Field field = field_of(s.draw);
    vec4 value = textureLod(field_atlas, field_uv(field, s.pixel), 0.0);
    return vec3(unit_or(vec2(-value.x, value.y), vec2(0.0)), max(value.w, 0.0) * field.cell_size);
}

// How much of this pixel the draw's group covers, or would if nothing hid it.
float group_mask(uint draw, vec2 pixel) {
    return textureLod(mask_atlas, field_uv(field_of(draw), pixel), 0.0).r;
}

// The shading normal, bent towards that of the group's inflated silhouette if the style asks.
// With laplacian(h) = -1 inside the shape, (-grad h, sqrt h) makes a disc an exact sphere.
vec3 blob_normal(Surface s) {
    if (!BLOBS) return s.shading_normal;
    vec3 value = textureLod(field_atlas, field_uv(field_of(s.draw), s.pixel), 0.0).xyz;
    vec3 to_eye = towards_eye(s.position);
    vec3 blob = axes_around(to_eye) * vec2(-value.x, value.y) + to_eye * sqrt(max(value.z, 0.0));
    // Parts too thin for the field keep their own normals.
    blob = normalize(blob + s.normal * 0.3 * saturate(1.0 - 2.0 * length(blob)));
    float amount = draw_of(s.draw).normals == Normals_silhouette ? style_of(s.draw).shading.blend : 0.0;
    return unit_or(mix(s.shading_normal, blob, amount), blob);
}

#endif
