#version 330

// One texel for each of the art's pixels. Places are in tiles, from the corner of `ground`.

#define MAX_LAMPS 1

uniform vec2 corner;
uniform sampler2D ground;  // Red is open floor.
uniform sampler2D sight;  // Seen and visible a moment ago, and seen and visible now.
uniform float revealed;  // How far the first pair has given way to the second.
uniform vec3 ambient;
uniform int lamp_count;
uniform vec4 lamps[MAX_LAMPS];  // The place, the radius, and which flicker it follows.
uniform vec4 flickers;
uniform vec3 lamp_colours[MAX_LAMPS];
uniform vec2 hero;
uniform vec3 torch_colour;
uniform float music_beat;
uniform vec3 pulse_colours[2];  // For even and odd tiles.

out vec4 texel;

const float PIXELS = 16.0;
const float LIGHT_BANDS = 20.0;
const float DARK_BANDS = 5.0;
const float BRIGHTEST = 1.5;
const float TORCH_TILES = 8.0;
const float REMEMBERED = 0.52;
const float RIPPLE_BEATS_A_TILE = 0.014;

float dither() {
    ivec2 cell = ivec2(gl_FragCoord.xy) % 2;
    return 0.32 + 0.12 * float((2 * cell.x + 3 * cell.y) % 4);
}

float glow(vec2 away, float radius) {
    float near = max(1.0 - dot(away, away) / (radius * radius), 0.0);
    return near * near * near;
}

vec3 lamplight(vec2 place) {
    vec3 sum = torch_colour * glow(place - hero, TORCH_TILES);
    for (int at = 0; at < lamp_count; at++) {
        vec4 lamp = lamps[at];
        sum += lamp_colours[at] * glow(place - lamp.xy, lamp.z * flickers[int(lamp.w)]);
    }
    float strength = max(max(sum.r, sum.g), max(sum.b, 0.001));
    float eased = strength / (1.0 + 1.1 * strength);  // Many lamps do not bleach the floor.
    return sum / strength * floor(eased * LIGHT_BANDS + dither()) / LIGHT_BANDS;
}

// The two colours of a chequerboard take turns, in a ripple that starts from the hero.
vec3 pulse(vec2 place) {
    ivec2 tile = ivec2(place);
    float beat = music_beat - RIPPLE_BEATS_A_TILE * distance(vec2(tile) + 0.5, hero);
    int colour = (tile.x + tile.y) % 2;
    float lit = colour == int(mod(beat, 2.0)) ? mix(0.3, 1.0, pow(1.0 - fract(beat), 2.0)) : 0.0;
    vec2 from_middle = abs(fract(place) - 0.5) * PIXELS;
    float out_pixels = max(from_middle.x, from_middle.y);
    float shape = out_pixels > 7.0 ? 0.0 : out_pixels > 6.0 ? 1.5 : 1.0;
    return pulse_colours[colour] * lit * shape * texelFetch(ground, tile, 0).r;
}

// Light fades within the tile that has it, so nothing unseen shows through.
float through_the_dark(vec2 place) {
    vec4 inward = clamp(2.0 * texture(sight, place / textureSize(sight, 0)) - 1.0, 0.0, 1.0);
    inward *= texelFetch(sight, ivec2(place), 0);
    vec2 both = mix(inward.xy, inward.zw, revealed);
    both = floor(both * DARK_BANDS + dither()) / DARK_BANDS;
    return dot(both, vec2(REMEMBERED, 1.0 - REMEMBERED));
}

void main() {
    vec2 place = corner + gl_FragCoord.xy / PIXELS;
    float through = through_the_dark(place);
    float in_view = clamp((through - REMEMBERED) / (1.0 - REMEMBERED), 0.0, 1.0);
    vec3 light = ambient + lamplight(place) * (0.4 + 0.6 * in_view) + pulse(place) * in_view;
    texel = vec4(min(light, BRIGHTEST) / 2.0, through);
}
