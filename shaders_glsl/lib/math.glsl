#ifndef MATH_GLSL
#define MATH_GLSL

const float PI = 3.14159265;
const float TAU = 2.0 * PI;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// How much of a pixel lies where x > 0, when x changes by `width` across it.
float soft_step(float x, float width) {
    return saturate(0.5 + x / max(width, 1e-5));
}

// How much of a square pixel lies inside a straight edge with this normal, when its centre is `depth` inside.
float edge_coverage(float depth, vec2 normal) {
    float wide = max(abs(normal.x), abs(normal.y)), narrow = max(min(abs(normal.x), abs(normal.y)), 1e-3);
    // The area grows as a square while the edge crosses a corner, and evenly after that.
    float from_corner = max(0.5 * (wide + narrow) - abs(depth), 0.0), in_corner = min(from_corner, narrow);
    float lesser = (in_corner * in_corner * (0.5 / narrow) + from_corner - in_corner) * (1.0 / wide);
    return depth > 0.0 ? 1.0 - lesser : lesser;
}

vec3 unit_or(vec3 v, vec3 fallback) {
    float squared = dot(v, v);
    return squared > 1e-30 ? v * inversesqrt(squared) : fallback;
}

vec2 unit_or(vec2 v, vec2 fallback) {
    return unit_or(vec3(v, 0.0), vec3(fallback, 0.0)).xy;
}

vec2 perpendicular(vec2 v) {
    return vec2(-v.y, v.x);
}

vec2 direction(float radians) {
    return vec2(cos(radians), sin(radians));
}

// Carries normals as `m` carries points, up to a positive scale, with no inverse to overflow.
mat3 normal_matrix(mat3 m) {
    m *= inversesqrt(max(dot(m[0], m[0]) + dot(m[1], m[1]) + dot(m[2], m[2]), 1e-37));
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return dot(m[0], cofactors[0]) < 0.0 ? -cofactors : cofactors;
}

#endif
