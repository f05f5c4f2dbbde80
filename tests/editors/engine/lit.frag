#version 460
#extension GL_GOOGLE_include_directive : require
#ifdef HIGH
#define SAMPLES 4
#else
#define SAMPLES 2
#endif
#include "common.h"
#include "common.inc"

layout(std140, binding = 0) uniform Scene {
    Light sun;
    Fog fog;
    float exposure;
} scene;

layout(location = 0) out vec4 result;

void main() {
    result.rgb = fogged(scene.sun.colour, scene.fog.density);
    result.a = scene.exposure;
}
