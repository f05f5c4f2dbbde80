#version 450
#include "shared.h"
void f() {
  typo;  // twice
  typo;
}
void main() {}
