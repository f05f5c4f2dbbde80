#version 450
#define BROKEN
#include "shared.h"
void main() {}
