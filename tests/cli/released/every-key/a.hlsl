#include "/Engine/last.h"
cbuffer B : register(b1) {
  FIRST a[COUNT];
#ifdef EXTRA
  half extra;
#endif
  LAST z;
};
RWBuffer<float> o : register(u0);
[numthreads(1, 1, 1)] void run() { o[0] = z.x; }
