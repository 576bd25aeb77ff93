#ifndef COLOR_GLSL
#define COLOR_GLSL

// Source: IEC 61966-2-1.
vec3 srgb_from_linear(vec3 c) {
    c = clamp(c, 0.0, 1.0);
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThanEqual(c, vec3(0.0031308)));
}

vec3 linear_from_srgb(vec3 c) {
    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
}

// A linear colour as three sRGB bytes, with `extra` (0..1) in the top byte.
uint pack_color(vec3 color, float extra) {
    return packUnorm4x8(vec4(srgb_from_linear(color), extra));
}

vec4 unpack_color(uint bits) {
    vec4 bytes = unpackUnorm4x8(bits);
    return vec4(linear_from_srgb(bytes.rgb), bytes.a);
}

// Source: ITU-R BT.709.
float luminance(vec3 c) {
    return dot(c, vec3(0.2126, 0.7152, 0.0722));
}

float brightest(vec3 c) {
    return max(c.r, max(c.g, c.b));
}

// What more pigment of the same hue would give: as bright in its strongest channel, and more saturated.
vec3 deepen(vec3 c, float amount) {
    return c * mix(vec3(1.0), c / max(brightest(c), 1e-5), amount);
}

// Turns a colour about the grey axis.
vec3 turn_hue(vec3 c, float radians) {
    vec3 grey = vec3(0.57735027);
    return max(mix(grey * dot(grey, c), c, cos(radians)) + cross(grey, c) * sin(radians), 0.0);
}

// A display colour under `density` times the pigment.
// Source: Bousseau, Kaplan, Thollot and Sillion, "Interactive watercolor rendering with temporal coherence and
// abstraction", 2006.
vec3 pigment(vec3 c, float density) {
    return c - (c - c * c) * (clamp(density, 0.0, 2.0) - 1.0);
}

vec4 premultiply(vec4 c) {
    return vec4(c.rgb * c.a, c.a);
}

// Both colours are premultiplied.
vec4 over(vec4 top, vec4 bottom) {
    return top + bottom * (1.0 - top.a);
}

#endif
