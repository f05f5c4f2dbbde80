#version 450
#include "gone.h"
void main() {}
