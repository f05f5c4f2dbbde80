#version 460
#ifdef HIGH
#define LIGHTS 4
#else
#define LIGHTS 2
#endif

layout(std140, set = 0, binding = 0) uniform Scene {
    float exposure;
    vec3 ambient;
    float power[LIGHTS];
    vec2 jitter;
} scene;
layout(set = 0, binding = 0) uniform sampler2D albedo;
layout(set = 1, binding = 0) uniform sampler2D shadows;
layout(set = 1, binding = 1) uniform sampler2D spare;

layout(location = 0) out vec4 colour;

void main() {
    colour = texture(albedo, scene.jitter) * texture(shadows, scene.jitter);
    colour.rgb += scene.ambient * scene.power[1] * scene.exposure;
}
