#version 460

layout(binding = 0) uniform Lamp {
    float reach;
    vec3 origin;
} lamp;

layout(location = 0) out vec3 result;

void main() {
    result = lamp.origin * lamp.reach;
}
