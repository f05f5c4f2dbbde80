#version 460
#extension GL_GOOGLE_include_directive : require
#define SAMPLES 1
#include "common.h"

layout(std430, binding = 0) buffer Lights { Light lights[]; };

void main() { lights[0].reach = 1; }
