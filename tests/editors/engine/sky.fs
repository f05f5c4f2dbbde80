#version 460
layout(std140, binding = 1) uniform Look {
    float haze;
    vec4 zenith;
};
layout(location = 0) out vec4 result;
void main() { result = zenith * haze; }
