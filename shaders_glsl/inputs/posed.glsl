#ifndef POSED_GLSL
#define POSED_GLSL

// The vertices as the skin pass leaves them.

#include "inputs/frame.glsl"
#include "lib/packing.glsl"

// W is how much the vertex belongs to the head.
uniform textureBuffer positions;
uniform utextureBuffer bases;

// A hull's vertices move across the picture along their welded normals, so that it neither splits nor thins.
vec3 posed_position(mat4x3 view_from_mesh, float hull_width, int vertex) {
    vec3 position = view_from_mesh * vec4(texelFetch(positions, vertex).xyz, 1.0);
    if (!HULLS) return position;
    vec3 normal = unit_or(normal_matrix(mat3(view_from_mesh)) * unpack_basis(texelFetch(bases, vertex)).welded, vec3(0.0));
    vec3 to_eye = towards_eye(position), across = normal - to_eye * dot(normal, to_eye);
    return position + across / max(length(across), 0.5) * hull_width * pixel_size(-position.z);
}

#endif
