#version 330

uniform vec2 window_size;
uniform sampler2D slots;  // arcade's table of where each picture lies in its atlas.

in vec4 box;  // In window pixels from the top left.
in vec3 slot_degrees_wash;
in vec4 colour;

out vec2 atlas_place;
out vec2 window_place;
flat out vec4 tint;
flat out float wash;

void main() {
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2);
    vec4 snapped = floor(box + 0.5);  // Or seams would show between tiles.
    float turn = radians(slot_degrees_wash.y);
    vec2 from_middle = mat2(cos(turn), sin(turn), -sin(turn), cos(turn))
        * ((corner - 0.5) * snapped.zw);
    window_place = snapped.xy + snapped.zw / 2.0 + from_middle;
    gl_Position = vec4((window_place / window_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);

    int texel = 2 * int(slot_degrees_wash.x) + gl_VertexID / 2;
    int row_length = textureSize(slots, 0).x;
    vec4 edge = texelFetch(slots, ivec2(texel % row_length, texel / row_length), 0);
    atlas_place = mix(edge.xy, edge.zw, corner.x);
    tint = colour / 255.0;
    wash = slot_degrees_wash.z;
}
