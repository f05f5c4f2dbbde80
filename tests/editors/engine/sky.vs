#version 460
layout(std140, binding = 0) uniform View {
    float time;
    vec2 shift;
};
void main() { gl_Position = vec4(shift, time, 1); }
