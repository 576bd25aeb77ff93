#ifndef WALK_GLSL
#define WALK_GLSL

// Follows the mesh from one pixel's centre to its neighbour's.
//
// The G-buffer says only that something changes between the two. The triangles say what, and exactly where.

#include "inputs/posed.glsl"
#include "inputs/surface.glsl"

uniform utextureBuffer indices;
// The neighbour across each of a triangle's edges, then a byte for each edge's crease angle, and a bit for
// each edge along which the vertices are split.
uniform utextureBuffer adjacency;

const uint OPEN = 0xffffffffu;
const int MAX_STEPS = 96;
// The rasteriser snaps vertices, so it may disagree with us by this much of a pixel.
const float SNAP = 0.01;

// A mesh edge that the path crosses.
struct Crossing {
    // How far along the path, 0..1.
    float t;
    // The edge's ends, as homogeneous pixels from the path's start.
    vec3 a, b;
    float crease_degrees;
};

// The surface joins the neighbour's, passes over or under its centre, turns away, stops, or is too fine to follow.
const uint JOINED = 0, PASSED = 1, TURNED = 2, STOPPED = 3, LOST = 4;

struct Walk {
    uint outcome;
    // The depth and the flat normal where the walk ended.
    float depth;
    vec3 normal;
    // Where it ended or, if it joined, the sharpest edge on the way, or else a seam.
    Crossing edge;
};

// `target` is the neighbour's triangle if it belongs to the same object, else OPEN.
Walk walk(Surface from, vec2 heading, uint target) {
    mat4x3 view_from_mesh = draw_of(from.draw).view_from_mesh;
    int first_vertex = draw_of(from.draw).first_vertex, first_triangle = draw_of(from.draw).first_triangle;
    float hull_width = draw_of(from.draw).hull_width;
    vec2 start_ray = from.pixel * frame.ray_scale + frame.ray_offset;

    Walk w = Walk(LOST, -from.position.z, from.normal, Crossing(0.5, vec3(0.0), vec3(0.0), 0.0));
    Crossing sharpest = w.edge;
    float sharpness = -1.0;
    uint triangle = from.triangle;
    float facing = 0.0;
    int steps_left = MAX_STEPS;
    do {
        int at = first_triangle + int(triangle);
        mat3 view, h;
        for (int i = 0; i < 3; i++) {
            int vertex = first_vertex + int(texelFetch(indices, 3 * at + i).r);
            view[i] = posed_position(view_from_mesh, hull_width, vertex);
            float scale = perspective_scale(-view[i].z);
            h[i] = vec3((view[i].xy - start_ray * scale) / frame.ray_scale, scale);
        }
        mat3 edges = mat3(cross(h[0], h[1]), cross(h[1], h[2]), cross(h[2], h[0]));
        float winding = dot(edges[0], h[2]);
        if (facing == 0.0) facing = winding < 0.0 ? -1.0 : 1.0;

        // Each edge's function is positive inside; the path leaves where the first of them falls to zero.
        vec3 start = facing * (vec3(0.0, 0.0, 1.0) * edges), slope = facing * (vec3(heading, 0.0) * edges);
        vec3 exits = mix(vec3(1e9), -start / slope, lessThan(slope, vec3(0.0)));
        float t = min(exits.x, min(exits.y, exits.z));
        bvec2 pick = equal(exits.xy, vec2(t));
        #define EXIT(first, second, third) (pick.x ? first : pick.y ? second : third)
        uvec4 across = texelFetch(adjacency, at);
        vec3 depths = -vec3(view[0].z, view[1].z, view[2].z);

        if (winding * facing < 0.0) {
            w.outcome = TURNED;
        } else {
            vec3 weights = max(start + min(t, 1.0) * slope, 1e-30).yzx;
            w.depth = dot(weights, depths) / (weights.x + weights.y + weights.z);
            w.normal = cross(view[1] - view[0], view[2] - view[0]);
            float degrees = float(across.w >> EXIT(0, 8, 16) & 255u);
            w.edge = Crossing(saturate(t), EXIT(h[0], h[1], h[2]), EXIT(h[1], h[2], h[0]), degrees);
            float mark = degrees + 0.5 * float(across.w >> EXIT(24, 25, 26) & 1u);
            if (mark > sharpness) sharpest = w.edge;
            sharpness = max(mark, sharpness);
            triangle = EXIT(across.x, across.y, across.z);
            w.outcome = t > 1.0 + SNAP ? PASSED : triangle == OPEN ? STOPPED : triangle == target ? JOINED : LOST;
        }
    } while (w.outcome == LOST && --steps_left > 0);

    if (w.outcome == JOINED) w.edge = sharpest;
    w.normal = unit_or(w.normal, from.normal);
    return w;
}

#endif
