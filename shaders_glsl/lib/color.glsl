#ifndef COLOR_GLSL
#define COLOR_GLSL

// The curves of IEC 61966-2-1. Their powers are minimax polynomials, as `pow` is slow on a CPU. Both are within
// a fiftieth of an 8-bit step.
vec3 srgb_from_linear(vec3 c) {
    c = clamp(c, 0.0, 1.0);
    vec3 t = sqrt(sqrt(c));
    vec3 curve = -0.064800761 + t * (0.19781197 + t * (1.1175514 + t * (-0.32903808 + t * 0.078475454)));
    return mix(curve, 12.92 * c, lessThanEqual(c, vec3(0.0031308)));
}

vec3 linear_from_srgb(vec3 c) {
    vec3 high = 0.80599202 + c * (-0.61852576 + c * (0.40187406 - c * 0.11663181));
    vec3 curve = 0.00085809006 + c * (0.035039032 + c * 0.49139437) + c * c * c * high;
    return mix(curve, c * (1.0 / 12.92), lessThanEqual(c, vec3(0.04045)));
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

vec4 unpremultiply(vec4 c) {
    return vec4(c.rgb * (1.0 / max(c.a, 1e-6)), c.a);
}

// sRGB with straight alpha, from linear and premultiplied.
vec4 display_color(vec4 color) {
    return vec4(srgb_from_linear(unpremultiply(color).rgb), color.a);
}

// Both colours are premultiplied.
vec4 over(vec4 top, vec4 bottom) {
    return top + bottom * (1.0 - top.a);
}

#endif
