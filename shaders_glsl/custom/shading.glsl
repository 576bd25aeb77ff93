// Where a rig has shading files of its own, src/custom.rs replaces this file with one that calls them.

vec3 run_custom_shade(Surface s, Lighting light, vec3 color) {
    return color;
}
