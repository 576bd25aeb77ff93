#version 460

// Solves laplacian(h) = -1 inside one group's mask, with h = 0 outside: a workgroup a group, coarse to fine.

#include "inputs/field_layout.glsl"
#include "lib/math.glsl"

layout(local_size_x = 256) in;

// Whether to measure the distance to the silhouette too.
layout(constant_id = 26) const bool DISTANCES = false;

uniform sampler2D mask_atlas;
layout(rgba16f) writeonly uniform image2D field_atlas;
// The levels lie side by side, each half the size of the last, and these planes of them one under another.
layout(r32f) coherent uniform image2D levels;
// The last two are how far along its row the edge is from a cell, and the coverage there.
const int COVERAGE = 0, HEIGHT = 1, EDGE_REACH = 2, EDGE_COVERAGE = 3;

const int COARSEST = 8;
const float OVER_RELAXATION = 1.6;

Field field;
int atlas_height;

ivec2 texel(int plane, int side, ivec2 cell) {
    return field.place * ivec2(2, 1) + ivec2(2 * (field.side - side), plane * atlas_height) + clamp(cell, 0, side - 1);
}

float level(int plane, int side, ivec2 cell) {
    return imageLoad(levels, texel(plane, side, cell)).r;
}

void put(int plane, int side, ivec2 cell, float value) {
    imageStore(levels, texel(plane, side, cell), vec4(value));
}

#define EACH(index, count) for (int index = int(gl_LocalInvocationIndex); index < (count); index += int(gl_WorkGroupSize.x))

ivec2 nth(int index, int across) {
    return ivec2(index & across - 1, index >> findLSB(across));
}

void synchronize() {
    memoryBarrierImage();
    barrier();
}

// The mean of the mask over a square of 2x2 texels.
float mask(vec2 cell) {
    return textureLod(mask_atlas, (vec2(field.place) + clamp(cell, 0.25, float(field.side) - 0.25)) / vec2(imageSize(field_atlas)), 0.0).r;
}

float coverage(ivec2 cell) {
    vec2 middle = vec2(cell) + 0.5;
    return 0.25 * (mask(middle - 0.25) + mask(middle + 0.25) + mask(middle + vec2(0.25, -0.25)) + mask(middle - vec2(0.25, -0.25)));
}

// One pinhole would dent a whole torso, so a cell with shape nearly all round it counts as covered.
float closed_coverage(ivec2 cell) {
    float around = 0.0;
    for (int y = -2; y <= 2; y += 2) {
        for (int x = -2; x <= 2; x += 2) around += x != 0 || y != 0 ? level(HEIGHT, field.side, cell + ivec2(x, y)) : 0.0;
    }
    return max(level(HEIGHT, field.side, cell), smoothstep(0.75, 0.95, around / 8.0));
}

// Red-black order makes the result the same however the invocations are scheduled.
void relax(int side, int sweeps) {
    float source = float(field.side * field.side) / float(side * side);
    for (int pass = 0; pass < 2 * sweeps; pass++) {
        EACH(index, side * side / 2) {
            ivec2 cell = nth(index, side / 2);
            cell.x = 2 * cell.x + (cell.y + pass & 1);
            float covered = level(COVERAGE, side, cell);
            // The border of every level is outside the shape.
            if (covered == 0.0 || any(equal(cell, ivec2(0))) || any(equal(cell, ivec2(side - 1)))) continue;
            #define NEXT(x, y) level(HEIGHT, side, cell + ivec2(x, y))
            // Weighting by coverage pulls a part-covered cell towards zero, so the border moves without popping.
            float settled = covered * covered * 0.25 * (NEXT(-1, 0) + NEXT(1, 0) + NEXT(0, -1) + NEXT(0, 1) + source);
            put(HEIGHT, side, cell, mix(NEXT(0, 0), settled, OVER_RELAXATION));
        }
        synchronize();
    }
}

float finer_height(int side, ivec2 cell) {
    ivec2 near = cell / 2, far = near + (cell & 1) * 2 - 1;
    side /= 2;
    return (9.0 * level(HEIGHT, side, near) + 3.0 * (level(HEIGHT, side, ivec2(far.x, near.y)) + level(HEIGHT, side, ivec2(near.x, far.y))) + level(HEIGHT, side, far)) / 16.0;
}

// The nearest cell in this row that is not wholly covered: how far it is, and its coverage.
vec2 edge_in_row(ivec2 cell) {
    for (int reach = 0; reach < field.side; reach++) {
        float covered = min(level(COVERAGE, field.side, cell - ivec2(reach, 0)), level(COVERAGE, field.side, cell + ivec2(reach, 0)));
        if (covered < 1.0) return vec2(reach, covered);
    }
    return vec2(field.side, 0.0);
}

float distance_to_edge(ivec2 cell) {
    float best = 1e9;
    for (int row = 0; row < field.side; row++) {
        vec2 edge = vec2(level(EDGE_REACH, field.side, ivec2(cell.x, row)), level(EDGE_COVERAGE, field.side, ivec2(cell.x, row)));
        best = min(best, length(vec2(edge.x, row - cell.y)) + edge.y - 0.5);
    }
    return best;
}

void main() {
    field = nth_field(int(gl_WorkGroupID.x));
    atlas_height = imageSize(field_atlas).y;
    int finest = field.side;

    // Until there are heights, their plane holds the coverage with its pinholes.
    EACH(index, finest * finest) put(HEIGHT, finest, nth(index, finest), coverage(nth(index, finest)));
    synchronize();
    EACH(index, finest * finest) put(COVERAGE, finest, nth(index, finest), closed_coverage(nth(index, finest)));
    synchronize();
    if (DISTANCES) EACH(index, finest * finest) {
        vec2 edge = edge_in_row(nth(index, finest));
        put(EDGE_REACH, finest, nth(index, finest), edge.x);
        put(EDGE_COVERAGE, finest, nth(index, finest), edge.y);
    }
    for (int side = finest / 2; side >= COARSEST; side /= 2) {
        #define FINER(x, y) level(COVERAGE, 2 * side, 2 * nth(index, side) + ivec2(x, y))
        EACH(index, side * side) put(COVERAGE, side, nth(index, side), 0.25 * (FINER(0, 0) + FINER(1, 1) + FINER(1, 0) + FINER(0, 1)));
        synchronize();
    }

    for (int side = COARSEST; side <= finest; side *= 2) {
        EACH(index, side * side) {
            ivec2 cell = nth(index, side);
            put(HEIGHT, side, cell, side > COARSEST ? finer_height(side, cell) * level(COVERAGE, side, cell) : 0.0);
        }
        synchronize();
        relax(side, side == finest ? 10 : 20);
    }

    EACH(index, finest * finest) {
        ivec2 cell = nth(index, finest);
        #define BESIDE(x, y) level(HEIGHT, finest, cell + ivec2(x, y))
        vec2 slope = 0.5 * vec2(BESIDE(1, 0) - BESIDE(-1, 0), BESIDE(0, 1) - BESIDE(0, -1));
        imageStore(field_atlas, field.place + cell, vec4(slope, BESIDE(0, 0), DISTANCES ? distance_to_edge(cell) : 0.0));
    }
}
