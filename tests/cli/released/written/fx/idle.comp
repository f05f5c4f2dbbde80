#version 450
#include "shared.h"
layout(binding = 0) uniform Idle { float a; };
void main() {}
