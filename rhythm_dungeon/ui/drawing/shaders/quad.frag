#version 330

#define LIT 0

uniform sampler2D atlas;

in vec2 atlas_place;
in vec2 window_place;
flat in vec4 tint;
flat in float wash;

out vec4 pixel;

#if LIT
uniform sampler2D light_map;  // Half of the light, and in alpha how much the dark lets through.
uniform vec4 light_box;
uniform vec3 dark;
#endif

void main() {
    vec4 paint = texture(atlas, atlas_place);
    pixel = vec4(mix(paint.rgb, vec3(1.0), wash), paint.a) * tint;
#if LIT
    vec4 light = texture(light_map, (window_place - light_box.xy) / light_box.zw);
    // Past full strength it also adds its own colour, or firelight on a blue floor would be grey.
    vec3 excess = max(light.rgb * 2.0 - 1.0, 0.0);
    float brightness = max(pixel.r, max(pixel.g, pixel.b));
    vec3 glow = 0.8 * brightness * (1.0 - pixel.rgb);
    excess *= min(2.5 * (1.0 - brightness), 1.0);  // A pale floor is not bleached.
    vec3 lit = pixel.rgb * (min(light.rgb * 2.0, 1.0) + 0.4 * excess) + excess * glow;
    pixel.rgb = mix(dark, lit, light.a);
#endif
}
