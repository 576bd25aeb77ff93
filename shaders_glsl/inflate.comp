#version 460

// Solves laplacian(h) = -1 inside one group's mask, with h = 0 outside: a workgroup a group, coarse to fine.

#include "inputs/field_layout.glsl"
#include "lib/math.glsl"

layout(local_size_x = 256) in;

// Whether to measure the distance to the silhouette too.
layout(constant_id = 26) const bool DISTANCES = false;

uniform sampler2D mask_atlas;
layout(rgba16f) writeonly uniform image2D field_atlas;
// For each cell of each level: its coverage and height, then how far along its row the edge is, and the coverage there.
// Levels lie side by side, each half the size of the last.
coherent buffer LevelsBlock { vec4 levels[]; };

const int COARSEST = 8;
const float OVER_RELAXATION = 1.6;

Field field;
int atlas_width;

// The border of every level is outside the shape, so a neighbour of an inner cell always exists.
int cell_index(int side, ivec2 cell) {
    ivec2 place = field.place * ivec2(2, 1) + ivec2(2 * (field.side - side), 0) + cell;
    return place.y * 2 * atlas_width + place.x;
}

#define EACH(index, count) for (int index = int(gl_LocalInvocationIndex); index < (count); index += int(gl_WorkGroupSize.x))

ivec2 nth(int index, int across) {
    return ivec2(index & across - 1, index >> findLSB(across));
}

void synchronize() {
    memoryBarrierBuffer();
    barrier();
}

vec4 level(int side, ivec2 cell) {
    return levels[cell_index(side, clamp(cell, 0, side - 1))];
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
        for (int x = -2; x <= 2; x += 2) around += x != 0 || y != 0 ? level(field.side, cell + ivec2(x, y)).y : 0.0;
    }
    return max(level(field.side, cell).y, smoothstep(0.75, 0.95, around / 8.0));
}

// Red-black order makes the result the same however the invocations are scheduled.
void relax(int side, int sweeps) {
    float source = float(field.side * field.side) / float(side * side);
    for (int pass = 0; pass < 2 * sweeps; pass++) {
        EACH(index, side * side / 2) {
            ivec2 cell = nth(index, side / 2);
            cell.x = 2 * cell.x + (cell.y + pass & 1);
            if (any(equal(cell, ivec2(0))) || any(equal(cell, ivec2(side - 1)))) continue;
            int at = cell_index(side, cell), row = 2 * atlas_width;
            vec2 own = levels[at].xy;
            if (own.x == 0.0) continue;
            // Weighting by coverage pulls a part-covered cell towards zero, so the border moves without popping.
            float settled = own.x * own.x * 0.25 * (levels[at - 1].y + levels[at + 1].y + levels[at - row].y + levels[at + row].y + source);
            levels[at].y = mix(own.y, settled, OVER_RELAXATION);
        }
        synchronize();
    }
}

float finer_height(int side, ivec2 cell) {
    ivec2 near = cell / 2, far = near + (cell & 1) * 2 - 1;
    side /= 2;
    return (9.0 * level(side, near).y + 3.0 * (level(side, ivec2(far.x, near.y)).y + level(side, ivec2(near.x, far.y)).y) + level(side, far).y) / 16.0;
}

// The nearest cell in this row that is not wholly covered: how far it is, and its coverage.
vec2 edge_in_row(ivec2 cell) {
    for (int reach = 0; reach < field.side; reach++) {
        float covered = min(level(field.side, cell - ivec2(reach, 0)).x, level(field.side, cell + ivec2(reach, 0)).x);
        if (covered < 1.0) return vec2(reach, covered);
    }
    return vec2(field.side, 0.0);
}

float distance_to_edge(ivec2 cell) {
    float best = 1e9;
    for (int row = 0; row < field.side; row++) {
        vec2 edge = level(field.side, ivec2(cell.x, row)).zw;
        best = min(best, length(vec2(edge.x, row - cell.y)) + edge.y - 0.5);
    }
    return best;
}

void main() {
    field = fields[gl_WorkGroupID.x];
    atlas_width = imageSize(field_atlas).x;
    int finest = field.side;

    EACH(index, finest * finest) levels[cell_index(finest, nth(index, finest))].y = coverage(nth(index, finest));
    synchronize();
    EACH(index, finest * finest) levels[cell_index(finest, nth(index, finest))].x = closed_coverage(nth(index, finest));
    synchronize();
    if (DISTANCES) EACH(index, finest * finest) levels[cell_index(finest, nth(index, finest))].zw = edge_in_row(nth(index, finest));
    for (int side = finest / 2; side >= COARSEST; side /= 2) {
        EACH(index, side * side) {
            ivec2 fine = 2 * nth(index, side);
            float sum = level(2 * side, fine).x + level(2 * side, fine + 1).x + level(2 * side, fine + ivec2(1, 0)).x + level(2 * side, fine + ivec2(0, 1)).x;
            levels[cell_index(side, nth(index, side))].x = 0.25 * sum;
        }
        synchronize();
    }

    for (int side = COARSEST; side <= finest; side *= 2) {
        EACH(index, side * side) {
            ivec2 cell = nth(index, side);
            levels[cell_index(side, cell)].y = side > COARSEST ? finer_height(side, cell) * level(side, cell).x : 0.0;
        }
        synchronize();
        relax(side, side == finest ? 10 : 20);
    }

    EACH(index, finest * finest) {
        ivec2 cell = nth(index, finest), x = ivec2(1, 0);
        vec2 slope = 0.5 * vec2(level(finest, cell + x).y - level(finest, cell - x).y, level(finest, cell + x.yx).y - level(finest, cell - x.yx).y);
        imageStore(field_atlas, field.place + cell, vec4(slope, level(finest, cell).y, DISTANCES ? distance_to_edge(cell) : 0.0));
    }
}
